import type { Diagnostic } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { entryAt, nameSpans, type Outline, outlineOf, type Span } from '../toml/outline.ts';
import { pathId } from '../toml/parse.ts';
import { lineEnd } from '../toml/splice.ts';
import { effortFindings } from './effort-rules.ts';
import type { Finding } from './finding.ts';
import { nameFindings } from './name-rules.ts';
import { roleFindings } from './role-rules.ts';
import type { Subject } from './subject.ts';
import { syntaxFinding } from './syntax-rules.ts';
import { trustFindings } from './trust-rules.ts';
import { valueFindings } from './value-rules.ts';

export interface Diagnosis {
  finding: Finding;
  diagnostic: Diagnostic;
}

const mostFindings = 100;
const severities = { error: 1, warning: 2 } as const;
const deprecatedTag = 2;

export function diagnose(subject: Subject, document: TextDocument): Diagnosis[] {
  const { text } = subject.draft;
  // Positions take a second, slower parse, which a clean file never needs.
  let outline: Outline | undefined;
  const spanOf = ({ at }: Finding): Span | undefined => {
    if (!at || 'span' in at) return at?.span;
    outline ??= outlineOf(text);
    if ('name' in at) return nameSpans(outline, at.name)[0];
    return entryAt(outline, at.value)?.node.value.range ?? nameSpans(outline, at.value)[0];
  };
  return findingsOf(subject)
    .slice(0, mostFindings)
    .map((finding) => {
      const [start, end] = spanOf(finding) ?? [0, lineEnd(text, 0)];
      const diagnostic: Diagnostic = {
        source: 'Codex Memories',
        code: finding.code,
        severity: severities[finding.severity],
        message: finding.message,
        range: { start: document.positionAt(start), end: document.positionAt(end) },
        tags: finding.code === 'old-name' ? [deprecatedTag] : undefined,
      };
      return { finding, diagnostic };
    });
}

function findingsOf(subject: Subject): Finding[] {
  const syntax = syntaxFinding(subject.draft);
  if (syntax) return [...trustFindings(subject), syntax];
  const rules = [trustFindings, valueFindings, nameFindings, roleFindings, effortFindings];
  const findings = rules.flatMap((rule) => rule(subject));
  // The first rule to speak of a key's name says the most.
  const named = new Set<string>();
  return findings.filter(
    ({ at }) => !at || !('name' in at) || (!named.has(pathId(at.name)) && named.add(pathId(at.name))),
  );
}
