import fc from 'fast-check';

/** Tables of keys, and under `''` the top-level keys, with each value as TOML. */
export type Tables = Record<string, Record<string, string>>;

/** The ways in which people write and save the same tables. */
export const styles = fc.record({
  forms: fc.array(fc.constantFrom('header', 'header', 'dotted', 'inline', 'multiline'), {
    minLength: 4,
    maxLength: 4,
  }),
  quote: fc.constantFrom('', '', '"', "'"),
  equals: fc.constantFrom(' = ', '=', '\t=  '),
  indent: fc.constantFrom('', '', '  ', '\t'),
  comments: fc.boolean(),
  ending: fc.constantFrom('\n', '\r\n'),
  lastEnding: fc.boolean(),
  bom: fc.boolean(),
});
export type Style = typeof styles extends fc.Arbitrary<infer T> ? T : never;

export function tomlText(tables: Tables, style: Style) {
  const { quote, equals, indent } = style;
  let notes = 0;
  const note = () => (style.comments ? ` # 注 ${++notes} [memories] x = 1` : '');
  const key = (name: string) => (/^[\w-]+$/.test(name) ? quote + name + quote : JSON.stringify(name));
  const top: string[] = [note().trim()];
  const sections: string[] = [];
  for (const [index, [name, keys]] of Object.entries(tables).entries()) {
    const pairs = Object.entries(keys).map(([each, value]) => key(each) + equals + value);
    const form = style.forms[index % 4];
    if (name === '') top.push(...pairs.map((pair) => pair + note()));
    else if (form === 'dotted') top.push(...pairs.map((pair) => `${key(name)}.${pair}${note()}`));
    else if (form === 'inline') top.push(`${key(name)}${equals}{ ${pairs.join(', ')} }${note()}`);
    else if (form === 'multiline')
      top.push(`${key(name)}${equals}{`, ...pairs.map((pair) => `  ${pair},${note()}`), '}');
    else
      sections.push(
        '',
        note().trim(),
        `[${key(name)}]${note()}`,
        ...pairs.map((pair) => indent + pair + note()),
      );
  }
  const text = [...top, ...sections].join(style.ending) + (style.lastEnding ? style.ending : '');
  return (style.bom ? '\uFEFF' : '') + text;
}
