import { notModelled } from './shell.ts';

/**
 * Flags, with a space between them, each as `long` or `s,long`. One that takes a value ends with `=`. `others` are those
 * that the real tool has too, and that are not modelled.
 */
export interface FlagSpec {
  readonly modelled: string;
  readonly others?: string;
}

export interface Flags {
  /** The words that are no flags. */
  readonly args: readonly string[];
  /** Those after `--`. */
  readonly rest: readonly string[];
  readonly has: (name: string) => boolean;
  readonly text: (name: string) => string | undefined;
  readonly all: (name: string) => readonly string[];
}

export function flagsIn(list = '') {
  return list
    .split(/\s+/)
    .filter(Boolean)
    .map((entry) => {
      const [long = '', short] = entry.replace('=', '').split(',').toReversed();
      return { long, short, takesValue: entry.endsWith('=') };
    });
}

const TRUTHS = new Map([
  ...['1', 't', 'T', 'true', 'TRUE', 'True'].map((text) => [text, true] as const),
  ...['0', 'f', 'F', 'false', 'FALSE', 'False'].map((text) => [text, false] as const),
]);

/**
 * Reads flags as Go's pflag does, and GNU's getopt much the same. `misuse` makes an error of pflag's words. Without it,
 * the real tool's flags are not all known, so one that is not modelled is never called wrong.
 */
export function parseFlags(
  tool: string,
  words: readonly string[],
  spec: FlagSpec,
  misuse?: (problem: string) => Error,
): Flags {
  const [modelled, others] = [flagsIn(spec.modelled), flagsIn(spec.others)];
  const given = new Map<string, string[]>();
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const waiting = words.slice(0, end);
  const args: string[] = [];

  function lookUp(form: 'long' | 'short', name: string, typed: string, problem: string) {
    const flag = modelled.find((each) => each[form] === name);
    if (flag) return flag;
    throw misuse && others.every((each) => each[form] !== name)
      ? misuse(problem)
      : notModelled(`${tool} ${typed}`);
  }

  function take(
    { long, takesValue }: (typeof modelled)[number],
    attached: string | undefined,
    named: string,
  ): void {
    const value = attached ?? (takesValue ? waiting.shift() : 'true');
    if (value === undefined)
      throw misuse?.(`flag needs an argument: ${named}`) ?? notModelled(`${tool} --${long} without a value`);
    if (!takesValue && !TRUTHS.has(value)) {
      const problem = `invalid argument "${value}" for "--${long}" flag: strconv.ParseBool: parsing "${value}": invalid syntax`;
      throw misuse?.(problem) ?? notModelled(`${tool} --${long} with a value`);
    }
    given.set(long, [...(given.get(long) ?? []), takesValue ? value : String(TRUTHS.get(value))]);
  }

  function takeShort(letters: string): void {
    const [letter = '', after] = [letters[0], letters.slice(1)];
    const flag = lookUp('short', letter, `-${letter}`, `unknown shorthand flag: '${letter}' in -${letters}`);
    const isValue = after.startsWith('=') || (flag.takesValue && after !== '');
    take(flag, isValue ? after.replace(/^=/, '') : undefined, `'${letter}' in -${letters}`);
    if (!isValue && after !== '') takeShort(after);
  }

  for (let word = waiting.shift(); word !== undefined; word = waiting.shift()) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name !== undefined)
      take(lookUp('long', name, `--${name}`, `unknown flag: --${name}`), value, `--${name}`);
    else if (/^-./.test(word)) takeShort(word.slice(1));
    else args.push(word);
  }
  const text = (name: string) => given.get(name)?.at(-1);
  return {
    args,
    rest: words.slice(end + 1),
    text,
    has: (name) => text(name) === 'true',
    all: (name) => given.get(name) ?? [],
  };
}
