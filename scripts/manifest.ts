// Writes the features' manifests into package.json, and their texts into package.nls.json and its translations.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { languages } from '../host/protocol/wording/language.ts';
import { type Manifest, when } from '../src/app/manifest.ts';
import { manifests } from '../src/manifests.ts';
import { readBundle } from './l10n/bundles.ts';

const product = 'Codex Memories';
const textFields = new Set([
  'title',
  'name',
  'label',
  'contents',
  'description',
  'markdownDescription',
  'altText',
]);

const hostDown = {
  when: 'codexMemories.problem == host-down',
  contents:
    'The host is not connected.\n[Try Now](command:codexMemories.reconnect)\nThe status bar and [the log](command:codexMemories.showLog) say why.',
};

function commandsOf(all: readonly Manifest[]): object {
  const declared = all.flatMap(({ commands }) =>
    Object.entries(commands).map(([name, rest]) => ({ command: `codexMemories.${name}`, ...rest })),
  );
  const menus: Record<string, object[]> = {};
  for (const { command, palette, menus: places = [] } of declared) {
    if (palette !== undefined) (menus['commandPalette'] ??= []).push({ command, when: String(palette) });
    for (const { menu, ...place } of places) (menus[menu] ??= []).push({ command, ...place });
  }
  return {
    commands: declared.map(({ command, title, icon }) => ({ command, title, category: product, icon })),
    menus,
  };
}

function viewsOf(all: readonly Manifest[]): object {
  const declared = all.flatMap(({ views = [] }) => views);
  const icon = 'media/memories.svg';
  const viewsIn = (container: string | undefined): object[] =>
    declared
      .filter((view) => view.container === container)
      .map(({ id, name, visibility }) => ({
        id,
        name,
        icon,
        visibility,
        // A collapsed view is given its share too, and the first view then takes all of that.
        initialSize: container ? undefined : visibility ? 1 : 20,
      }));
  return {
    viewsContainers: { activitybar: [{ id: 'codexMemories', title: product, icon }] },
    views: { explorer: viewsIn('explorer'), codexMemories: viewsIn(undefined) },
    viewsWelcome: declared.flatMap(({ id: view, welcome = [] }) => [
      { view, ...hostDown },
      ...welcome.map((entry) => ({
        view,
        ...entry,
        when: [when.connected, entry.when].filter(Boolean).join(' && '),
      })),
    ]),
  };
}

function contributesOf(all: readonly Manifest[]): object {
  const settings = all.flatMap((manifest) => Object.entries(manifest.settings ?? {}));
  const properties = Object.fromEntries(settings.map(([name, schema]) => [`codexMemories.${name}`, schema]));
  const others: Record<string, object> = {};
  for (const [point, value] of all.flatMap((manifest) => Object.entries(manifest.contributes ?? {}))) {
    others[point] = Array.isArray(value)
      ? [others[point] ?? [], value].flat()
      : { ...others[point], ...value };
  }
  return { ...commandsOf(all), ...viewsOf(all), configuration: { title: product, properties }, ...others };
}

/** A key follows from its text, so that a reworded text can't keep an old translation. */
function keyOf(text: string): string {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  return `${words.slice(0, 4).join('-')}.${createHash('sha256').update(text).digest('hex').slice(0, 4)}`;
}

function pathOf(file: string): string {
  return fileURLToPath(new URL(`../${file}`, import.meta.url));
}

function writeJson(file: string, value: unknown): void {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  if (!existsSync(pathOf(file)) || readFileSync(pathOf(file), 'utf8') !== text)
    writeFileSync(pathOf(file), text);
}

/** `contributes` with a `%key%` in place of each text, and the English of each key. */
export function localizedManifest(): { contributes: unknown; texts: Record<string, string> } {
  const texts: Record<string, string> = {};
  const contributes: unknown = JSON.parse(
    JSON.stringify(contributesOf(manifests)),
    (field, value: unknown) => {
      if (!textFields.has(field) || typeof value !== 'string' || !isWording(value)) return value;
      texts[keyOf(value)] = value;
      return `%${keyOf(value)}%`;
    },
  );
  return { contributes, texts };
}

/** The product's name and VS Code's `${templates}` are the same in every language. */
function isWording(text: string): boolean {
  return text !== product && !text.startsWith('${');
}

export function writeManifest(): void {
  const { contributes, texts } = localizedManifest();
  writeJson('package.json', {
    ...(JSON.parse(readFileSync(pathOf('package.json'), 'utf8')) as object),
    contributes,
  });
  writeJson('package.nls.json', texts);
  for (const language of languages) {
    const bundle = readBundle(language);
    const translated = Object.entries(texts).map(([key, text]) => [key, bundle[text] || text]);
    writeJson(`package.nls.${language}.json`, Object.fromEntries(translated));
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeManifest();
