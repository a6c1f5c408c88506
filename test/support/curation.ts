import { Host } from '../../host/core/host.ts';
import { contentOf } from '../../host/journal/contents.ts';
import { journal } from '../../host/journal/journal.ts';
import type { TestHome } from './index.ts';

/** The id of the first listed entry that has this text. */
export async function entryId(home: TestHome, text: string, file = 'memory_summary.md'): Promise<string> {
  const { memories } = await home.json('list');
  const entry = memories.find((memory: any) => memory.file === file && memory.text.includes(text));
  if (!entry) throw new Error(`${file} has no entry with "${text}".`);
  return entry.id;
}

/** All the text that the history keeps, unpacked. */
export async function historyText(home: TestHome) {
  const host = new Host({ home: home.path });
  const texts = journal(host).read((database) => [
    JSON.stringify(database.all('select * from changes')),
    ...database
      .all<{ hash: string }>('select hash from contents')
      .map(({ hash }) => String(contentOf(database, hash))),
  ]);
  await host.close();
  return texts?.join('\n') ?? '';
}
