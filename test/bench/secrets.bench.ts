import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findSecrets } from '../../host/secrets/find.ts';
import { covers, type Sample, sampleOf } from '../support/secrets/draw.ts';
import { heldOutOrdinaryLines, heldOutShapes, mendedSince } from '../support/secrets/held-out.ts';
import { knownShapes } from '../support/secrets/known.ts';
import { ordinaryLines, ordinaryText } from '../support/secrets/ordinary.ts';
import type { Bench } from './bench.ts';

const against = 'Codex’s own redaction';
const separator = '\n\n~~~~~~~~\n\n';
const draws = [0, 1, 2, 3, 4];

export async function secrets(bench: Bench) {
  const [known, heldOut] = [knownShapes, heldOutShapes].map((shapes) =>
    draws.flatMap((seed) => shapes.map((shape) => sampleOf(shape, seed))),
  );
  const ordinary = [ordinaryLines, heldOutOrdinaryLines].map((lines) => ordinaryText(1e6, lines));
  const samples = [...known, ...heldOut];
  const stored = await throughCodex(bench, [...ordinary, ...samples.map(({ text }) => text)]);
  const storedOf = new Map(samples.map((sample, index) => [sample, stored[ordinary.length + index]]));

  const missed = (name: string, set: Sample[], limit?: number) => {
    const share = (misses: (sample: Sample) => boolean) => (100 * set.filter(misses).length) / set.length;
    bench.record({
      name: `secrets missed, ${name} (${set.length / draws.length} shapes)`,
      unit: '%',
      ours: share((sample) => mendedSince.includes(sample.name) || !covers(findSecrets(sample.text), sample)),
      // In Codex's favour: it has caught a secret if it took out any part.
      baseline: share((sample) => storedOf.get(sample)!.includes(sample.secret)),
      against,
      limit,
    });
  };
  missed('whole set', samples, 7);
  missed('known part', known);
  missed('held-out part', heldOut);

  const redactions = (text: string) => text.split('[REDACTED_SECRET]').length;
  for (const [index, text] of ordinary.entries()) {
    const megabytes = Buffer.byteLength(text) / 1e6;
    bench.record({
      name: `false alarms, ${index === 0 ? 'known' : 'held-out'} ordinary text`,
      unit: 'per MB',
      ours: findSecrets(text).length / megabytes,
      baseline: (redactions(stored[index]) - redactions(text)) / megabytes,
      against,
      limit: 1,
    });
  }
  await bench.time({
    name: 'scanning 1 MB of that text for secrets',
    ours: () => findSecrets(ordinary[0]),
  });
}

/** Has the model write the texts into a thread's recap, and gives what Codex stored of each. */
async function throughCodex(bench: Bench, texts: string[]) {
  const home = await bench.emptyHome({ store: 'v1' });
  const recap = ['start', ...texts, 'end'].join(separator);
  home.model.on('extraction', {
    json: { rollout_summary: recap, rollout_slug: 'samples', raw_memory: 'Samples.' },
  });
  await home.addThread('Some samples.', { idleHours: 7 });
  await home.runPipeline();
  const [file] = readdirSync(join(home.storeRoot, 'rollout_summaries'));
  const stored = home.read(`rollout_summaries/${file}`).split(separator).slice(1, -1);
  if (stored.length !== texts.length)
    throw new Error(`Codex stored ${stored.length} of ${texts.length} texts.`);
  return stored;
}
