import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import { activation } from './activation.bench.ts';
import { Bench } from './bench.ts';
import { diagnostics } from './diagnostics.bench.ts';
import { commands, requests } from './features.bench.ts';
import { idle, launch } from './launch.bench.ts';
import { layers } from './layers.bench.ts';
import { remote, silence } from './remote.bench.ts';
import { search } from './search.bench.ts';
import { secrets } from './secrets.bench.ts';
import { SeededHome } from './seeded-home.ts';
import { isMet, type Result, tablesOf } from './table.ts';
import { threads } from './threads.bench.ts';
import { transfer } from './transfer.bench.ts';
import { workbench } from './workbench.bench.ts';

/** Benchmarks by the section of the page that they fill. These run at each size. */
const sized = {
  'Beside a baseline': { launch, idle, threads, search, transfer },
  'In VS Code': { workbench },
  'On a running host': { requests },
  'From a shell, launch to exit': { commands },
  'Over ssh with 100 ms of delay': { remote },
};
const unsized = { 'At any size': { activation, diagnostics, layers, secrets, silence } };

const page = join(projectRoot, 'docs', 'performance.md');
const marked = /(?<=<!-- bench -->\n).*(?=<!-- \/bench -->)/s;

function chosen<Benchmark>(sections: Record<string, Record<string, Benchmark>>, names: string[]) {
  return Object.entries(sections)
    .flatMap(([section, all]) => Object.entries(all).map(([name, run]) => ({ section, name, run })))
    .filter(({ name }) => names.length === 0 || names.includes(name));
}

async function measure(label: string, benchmark: (bench: Bench) => Promise<void>) {
  const bench = new Bench();
  const start = Date.now();
  await benchmark(bench).catch((error: unknown) => {
    console.error(`${label} failed:`, error);
    process.exitCode = 1;
  });
  await bench.dispose();
  console.error(`${label}: ${Math.round((Date.now() - start) / 1000)} s`);
  return bench.figures;
}

async function measureAll(names: string[], sizes: number[]) {
  const results: Result[] = [];
  for (const size of chosen(sized, names).length > 0 ? sizes : []) {
    const home = await SeededHome.of(size);
    for (const { section, name, run } of chosen(sized, names)) {
      const figures = await measure(`${name} at ${size}`, (bench) => run(bench, home));
      results.push(...figures.map((figure) => ({ ...figure, section, size })));
      await home.restore();
    }
    await home.dispose();
  }
  for (const { section, name, run } of chosen(unsized, names))
    results.push(...(await measure(name, run)).map((figure) => ({ ...figure, section })));
  return results;
}

function reportOf(results: Result[]) {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  const software = `${process.platform} ${process.arch}, Node ${process.versions.node}, Codex ${codex.version}`;
  const missed = results.filter((result) => !isMet(result)).length;
  const minutes = Math.ceil(process.uptime() / 60);
  return `${machine}, ${software}. The run took ${minutes} min. Targets missed: ${missed}.\n\n${tablesOf(results)}`;
}

async function main() {
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { sizes: { type: 'string', default: '100,1000,10000' }, write: { type: 'boolean' } },
  });
  const known = [...chosen(sized, []), ...chosen(unsized, [])].map(({ name }) => name);
  if (names.some((name) => !known.includes(name)))
    throw new Error(`The benchmarks are: ${known.join(', ')}.`);

  const report = reportOf(await measureAll(names, values.sizes.split(',').map(Number)));
  console.log(report);
  if (!values.write) return;
  if (process.exitCode) console.error('A benchmark failed, so the page is left as it was.');
  else
    writeFileSync(
      page,
      readFileSync(page, 'utf8').replace(marked, () => `\n${report}\n`),
    );
}

void main();
