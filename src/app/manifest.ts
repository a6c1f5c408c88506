/** What a feature adds to package.json's `contributes`. Texts are in English; the build makes them translatable. */
export interface Manifest {
  /** By name, without the `codexMemories.` prefix. */
  commands: Record<string, CommandDeclaration>;
  views?: readonly ViewDeclaration[];
  settings?: Record<string, object>;
  /** Any other contribution point, as package.json spells it. */
  contributes?: Record<string, object>;
}

interface CommandDeclaration {
  title: string;
  icon?: string;
  /** When the palette offers it: `false` for never, and always if left out. */
  palette?: string | false;
  menus?: readonly { menu: string; when: string; group?: string }[];
}

interface ViewDeclaration {
  id: string;
  name: string;
  /** The extension's own side bar, unless it is the Explorer. */
  container?: 'explorer';
  visibility?: 'collapsed';
  /** Shown while the view is empty and the host is connected. */
  welcome?: readonly { contents: string; when?: string }[];
}

/** Conditions on the context keys that `LiveStatus` sets. */
export const when = {
  connected: 'codexMemories.connected',
  /** The host is connected and has memories on. */
  enabled: 'codexMemories.enabled',
  /** It has them off. With a broken config, that is as unknown as their being on. */
  disabled: 'codexMemories.disabled',
} as const;

/** For an empty view that a broken config leaves with nothing else to say. */
export const brokenConfigWelcome = {
  when: 'codexMemories.problem == config-invalid',
  contents:
    'Codex’s config has an error, and Codex won’t start until it is fixed.\n[Open Config](command:codexMemories.openConfig)',
} as const;
