import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../scripts/lib/paths.ts';

/** A variable at the margin, or a collection that starts empty and so is there to be filled. */
const state = /^(?:export )?(?:let |const .* = (?:new (?:Weak)?(?:Map|Set)(?:<.*>)?\(\)|\[\]|\{\});)/m;

test('no module keeps state, but for the loader of modules', () => {
  const files = ['src', 'client', 'host'].flatMap((folder) =>
    readdirSync(join(projectRoot, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => join(folder, file)),
  );
  const stateful = files.filter((file) => state.test(readFileSync(join(projectRoot, file), 'utf8')));
  expect(stateful).toEqual([join('host', 'launcher.ts')]);
});
