/** What the scripted model learns from one thread. */
export interface Recap {
  title: string;
  preferences?: string[];
  knowledge?: string[];
  failures?: string[];
  keywords?: string[];
}

const labels = {
  preferences: 'Preference signals:',
  knowledge: 'Reusable knowledge:',
  failures: 'Failures and how to do differently:',
  keywords: 'References:',
} as const;

export interface Extraction {
  rollout_summary: string;
  rollout_slug: string;
  raw_memory: string;
}

export function extractionOf(recap: Recap, cwd: string): Extraction {
  const slug =
    recap.title
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.slice(0, 6)
      .join('_') ?? 'thread';
  const lists = (Object.keys(labels) as (keyof typeof labels)[])
    .filter((key) => recap[key]?.length)
    .map((key) => `${labels[key]}\n${bullets(recap[key] ?? [])}`)
    .join('\n\n');
  const frontMatter = `---\ndescription: ${recap.title}\ntask: ${slug}\ntask_outcome: success\ncwd: ${cwd}\n---`;
  return {
    rollout_slug: slug,
    rollout_summary: `# ${recap.title}\n\n## Task 1: ${recap.title}\n\nOutcome: success\n\n${lists}`,
    raw_memory: `${frontMatter}\n\n### Task 1: ${recap.title}\n\n${lists}`,
  };
}

/** Reads back what `extractionOf` wrote. Bullets under no known label count as knowledge. */
export function parseRecap(text: string): Required<Recap> {
  const lists: Record<keyof typeof labels, string[]> = {
    preferences: [],
    knowledge: [],
    failures: [],
    keywords: [],
  };
  let current = lists.knowledge;
  for (const line of text.split(/\r?\n/)) {
    const key = (Object.keys(labels) as (keyof typeof labels)[]).find((name) => labels[name] === line);
    if (key) current = lists[key];
    else if (line.startsWith('- ')) current.push(line.slice(2));
  }
  return { title: /^# (.+)$/m.exec(text)?.[1] ?? 'Untitled', ...lists };
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}
