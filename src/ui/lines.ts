import { Range } from 'vscode';

/** The host counts lines from 1, and VS Code from 0. */
export function startOfLine(line: number): Range {
  return new Range(line - 1, 0, line - 1, 0);
}
