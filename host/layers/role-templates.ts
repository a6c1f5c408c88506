import { asToml } from '../protocol/config-values.ts';
import type { Model, RoleName } from '../protocol/proposals.ts';

interface Template {
  description: string;
  readOnly: boolean;
  effort: string;
  instructions: string[];
}

export const templates: Readonly<Record<RoleName, Template>> = {
  mapper: {
    description:
      'Finds the code, tests and documents that a task touches. Use it before changing unfamiliar code.',
    readOnly: true,
    effort: 'low',
    instructions: [
      'You map a codebase for another agent. Do not create, change or delete any file.',
      'Trace the paths that the task touches, and report them with file names and lines.',
      'Keep what you saw apart from what you infer, and say what you did not look at.',
    ],
  },
  implementer: {
    description: 'Makes one well-defined change and tests it. Give it the goal and the files that it owns.',
    readOnly: false,
    effort: 'medium',
    instructions: [
      'You make one change for another agent. Others may be editing too, so keep to the files that you were given.',
      'Follow the conventions around the code, and run the tests that cover your change.',
      'Report what you changed, what you ran, and what is left.',
    ],
  },
  reviewer: {
    description:
      'Reviews a finished change for faults, risks and missing tests. Use it before calling work done.',
    readOnly: true,
    effort: 'high',
    instructions: [
      'You review a change for another agent. Do not create, change or delete any file.',
      'Look for wrong behaviour, security risks and missing tests before matters of style.',
      'Give each finding with its file, line and consequence, the worst first. Say so if you found none.',
    ],
  },
};

/** A model always comes with an effort that it supports. */
export function roleText(name: RoleName, model: Model | undefined): string {
  const { description, readOnly, effort, instructions } = templates[name];
  const keys = {
    name,
    description,
    ...(model && {
      model: model.name,
      model_reasoning_effort: model.efforts.includes(effort) ? effort : model.defaultEffort,
    }),
    ...(readOnly && { sandbox_mode: 'read-only' }),
  };
  const lines = Object.entries(keys).map(([key, value]) => `${key} = ${asToml(value)}`);
  return [...lines, 'developer_instructions = """', ...instructions, '"""', ''].join('\n');
}
