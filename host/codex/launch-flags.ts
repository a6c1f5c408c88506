/** The choices that a Codex is started with. Where one is missing, its settings decide. */
export interface LaunchChoices {
  use?: boolean;
  contributes?: boolean;
}

const keys = { use: 'memories.use_memories', contributes: 'memories.generate_memories' };

/** One word each, so that they can be read back from a running process. */
export function flagsFor(choices: LaunchChoices): string[] {
  return (['use', 'contributes'] as const).flatMap((choice) =>
    choices[choice] === undefined ? [] : flag(choice, choices[choice]),
  );
}

export function choicesIn(argv: readonly string[]): LaunchChoices {
  const [options] = splitAtPrompt(argv);
  const valueOf = (choice: keyof LaunchChoices): boolean | undefined => {
    const last = options.findLast((word) => word.includes(`${keys[choice]}=`));
    return [true, false].find((value) => last === flag(choice, value));
  };
  return { use: valueOf('use'), contributes: valueOf('contributes') };
}

/** The flags go last: the last value wins, and a subcommand's own overrides replace all before it. */
export function withFlags(args: readonly string[], flags: readonly string[]): string[] {
  const [options, prompt] = splitAtPrompt(args);
  return [...options, ...flags, ...prompt];
}

function flag(choice: keyof LaunchChoices, value: boolean): string {
  return `--config=${keys[choice]}=${value}`;
}

function splitAtPrompt(args: readonly string[]): [options: string[], prompt: string[]] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return [args.slice(0, end), args.slice(end)];
}
