import { notModelled, ToolError, type Shell } from '../shell.ts';

// The words are those of AWS CLI 2.36, without the usage text that follows each of its own errors.

export interface Operation {
  /** With a space between them. A list ends with `...`, one value with `=`, and one that is required starts with `*`. */
  readonly options: string;
  /** Those that the real one has too, and that are not modelled. */
  readonly others?: string;
  /** Gives the response, if there is one. */
  readonly run: (options: Options, shell: Shell) => object | void;
}

export interface Options {
  readonly args: readonly string[];
  readonly has: (name: string) => boolean;
  readonly text: (name: string) => string | undefined;
  readonly all: (name: string) => readonly string[];
}

export const GLOBAL_OPTIONS = 'query= output= region= profile= color= no-cli-pager no-paginate';
const OTHER_GLOBAL_OPTIONS = `debug endpoint-url no-verify-ssl no-sign-request ca-bundle cli-read-timeout cli-connect-timeout
  cli-input-json cli-input-yaml generate-cli-skeleton dry-run no-dry-run`;

export function misuse(problem: string): ToolError {
  return new ToolError(`aws: [ERROR]: An error occurred (ParamValidation): ${problem}`, 252);
}

export function serviceError(code: string, call: string, message: string): ToolError {
  return new ToolError(
    `aws: [ERROR]: An error occurred (${code}) when calling the ${call} operation: ${message}`,
    254,
  );
}

export function optionsIn(list: string) {
  return list
    .split(/\s+/)
    .filter(Boolean)
    .map((entry) => ({
      name: entry.replace(/[*=.]/g, ''),
      isRequired: entry.startsWith('*'),
      takes: entry.endsWith('...') ? Infinity : Number(entry.endsWith('=')),
    }));
}

/** As Python's argparse does, which takes the start of an option for the whole if no other begins so. */
export function parseOptions(words: readonly string[], operation: Operation, positionals = 0): Options {
  const known = optionsIn(`${operation.options} ${GLOBAL_OPTIONS}`);
  const all = [...known, ...optionsIn(`${operation.others ?? ''} ${OTHER_GLOBAL_OPTIONS}`)];
  const given = new Map<string, string[]>();
  const [waiting, args] = [[...words], [] as string[]];
  for (let word = waiting.shift(); word !== undefined; word = waiting.shift()) {
    const [, typed = '', value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const starting = all.filter(({ name }) => typed !== '' && name.startsWith(typed));
    const option =
      starting.find(({ name }) => name === typed) ?? (starting.length === 1 ? starting[0] : undefined);
    if (!option) {
      args.push(word);
      continue;
    }
    if (!known.includes(option)) throw notModelled(`the option --${option.name}`);
    const next = waiting.findIndex((each) => each.startsWith('--'));
    const values =
      value === undefined ? waiting.splice(0, Math.min(option.takes, next < 0 ? Infinity : next)) : [value];
    if (option.takes === 1 && values.length === 0)
      throw misuse(`argument --${option.name}: expected one argument`);
    given.set(option.name, values);
  }
  const missing = known.filter(({ name, isRequired }) => isRequired && !given.get(name)?.length);
  if (missing.length > 0)
    throw misuse(
      `the following arguments are required: ${missing.map(({ name }) => `--${name}`).join(', ')}`,
    );
  if (args.length > positionals)
    throw new ToolError(`aws: [ERROR]: Unknown options: ${args.slice(positionals).join(', ')}`, 252);
  return {
    args,
    has: (name) => given.has(name),
    text: (name) => given.get(name)?.[0],
    all: (name) => given.get(name) ?? [],
  };
}
