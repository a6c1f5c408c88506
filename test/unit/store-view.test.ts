import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lookAtStores } from '../../host/changes/store-view.ts';
import { Host } from '../../host/core/host.ts';
import { scratchFolder } from '../support/scratch.ts';

test('a file that is written again as it was counts as unchanged, and one of the same size does not', () => {
  const home = scratchFolder();
  mkdirSync(join(home, 'memories'));
  const save = (text) => {
    writeFileSync(join(home, 'draft'), text);
    renameSync(join(home, 'draft'), join(home, 'memories', 'MEMORY.md'));
  };
  save('- Tabs.\n');
  const [view] = lookAtStores({ host: new Host({ home }), cwd: home });
  view.read('MEMORY.md');

  save('- Tabs.\n');
  expect(() => view.requireUnchanged('MEMORY.md')).not.toThrow();
  save('- Taps.\n');
  expect(() => view.requireUnchanged('MEMORY.md')).toThrow('has just written MEMORY.md');
});
