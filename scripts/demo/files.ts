/** The demo's files that a person would have written, by their path under its home folder. */
export const demoFiles: Record<string, string> = {
  '.codex/AGENTS.md': '# How I work\n\n- Answer briefly.\n- Use British spelling.\n',
  '.codex/agents/reviewer.toml': `name = "reviewer"
description = "Reads a change and lists its risks."
developer_instructions = "Review the diff. Do not edit files."
`,
  '.codex/memories/extensions/ad_hoc/notes/2026-01-12T09-30-00-metric-units.md':
    'Give measurements in metric units.\n',
  '.codex/memories/skills/ferry-times-release/SKILL.md': `---
name: ferry-times-release
description: Prepare a release of ferry-times.
---

1. Run \`pnpm test\`.
2. Bump \`CACHE_VERSION\` in \`sw.ts\`.
3. Write the changelog, commit and tag. Do not push.
`,
  'code/ferry-times/README.md': `# ferry-times

An invented project, for the demo of Codex Memories. The real Codex wrote this home's threads and memories, talking to a scripted model.

- Open **Codex Memories** in the activity bar to see what is remembered, and from which thread.
- Click **Memories: On** in the status bar to choose what Codex may use and learn.
- One memory holds a made-up password. Find it, and remove it.
`,
  'code/ferry-times/AGENTS.md':
    '# ferry-times\n\n- Use pnpm.\n- Show times in the time zone of the harbour.\n',
  'code/ferry-times/src/timetable.ts': `const dayStartsAt = 4;

/** A sailing at 00:15 belongs to the evening before. */
export function serviceDay(departure: Temporal.ZonedDateTime): Temporal.PlainDate {
  return departure.toPlainDateTime().subtract({ hours: dayStartsAt }).toPlainDate();
}
`,
};
