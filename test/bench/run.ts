import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import { Bench, type Result } from './bench.ts';

const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

function isMet({ ours, baseline = 0, ratio = 0, limit = Infinity }: Result) {
  return ours <= limit && baseline >= ours * ratio;
}

function tableRow(result: Result) {
  const { name, unit, ours, baseline, against, ratio, limit } = result;
  const targets = [ratio !== undefined && `${ratio}×`, limit !== undefined && `≤ ${limit} ${unit}`].filter(
    Boolean,
  );
  const cells = [
    name,
    `${figure.format(ours)} ${unit}`,
    baseline === undefined ? '' : `${figure.format(baseline)} ${unit}${against ? ` (${against})` : ''}`,
    baseline === undefined || ours === 0 ? '' : `${figure.format(baseline / ours)}×`,
    targets.length > 0 ? `${targets.join(', ')}: ${isMet(result) ? 'met' : '**missed**'}` : '',
  ];
  return `| ${cells.join(' | ')} |`;
}

async function runFile(file: string, sizes: number[]) {
  const bench = new Bench(sizes);
  try {
    const module = (await import(`./${file}`)) as { default: (bench: Bench) => Promise<void> };
    await module.default(bench);
  } catch (error) {
    console.error(`${file} failed:`, error);
    process.exitCode = 1;
  }
  await bench.dispose();
  for (const result of bench.results) console.log(tableRow(result));
}

async function main() {
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { sizes: { type: 'string', default: '100,1000,10000' } },
  });
  const all = readdirSync(import.meta.dirname).filter((file) => file.endsWith('.bench.ts'));
  const files = all.filter((file) => names.length === 0 || names.some((name) => file.includes(name)));
  if (files.length === 0) throw new Error(`No such benchmark. There are: ${all.join(', ')}`);

  const machine = `${availableParallelism()} × ${cpus()[0]?.model}, ${process.platform}`;
  console.log(`Medians on ${machine}, Node ${process.versions.node}, Codex ${codex.version}.\n`);
  console.log('| work | ours | baseline | ratio | target |\n|---|---|---|---|---|');
  for (const file of files) await runFile(file, values.sizes.split(',').map(Number));
}

void main();
