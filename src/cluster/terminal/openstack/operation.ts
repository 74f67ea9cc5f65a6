import { GAP } from '../../../model/log/message.ts';
import { flagsIn, parseFlags, type Flags } from '../flags.ts';
import { notModelled, ToolError, type Shell } from '../shell.ts';
import { FORMATS, type Sheet } from './output.ts';

export interface Operation {
  /** What it is given, in order. */
  readonly takes: readonly ('server' | 'volume')[];
  /** The last of those may be given more than once. */
  readonly takesMany?: true;
  /** It prints a sheet, and so has `-f` and `-c`. */
  readonly prints?: true;
  readonly flags?: string;
  /** The real command's other flags. Null if they are not all known, so that none is called wrong. */
  readonly others?: string | null;
  readonly run: (flags: Flags, shell: Shell) => Sheet | void;
}

const OTHERS_OF_ALL = 'debug v,verbose q,quiet log-file timing insecure verify version';
const OTHERS_OF_SHEETS =
  'noindent prefix quote variable max-width fit-width print-empty sort-column sort-ascending sort-descending';
const OTHER_FORMATS = { list: 'csv', one: 'shell' };

export function flagsOf({ prints, flags = '' }: Operation): string {
  return `${prints ? 'f,format= c,column=' : ''} ${flags}`;
}

export function usageOf({ takes, takesMany }: Operation): string {
  return takes.map((kind) => `<${kind}>${takesMany ? ` [<${kind}> ...]` : ''}`).join(' ');
}

/** An error of Python's argparse. */
function misuse(name: string, operation: Operation, problem: string): ToolError {
  const usage = `usage: openstack ${name} [-h] ${GAP} ${usageOf(operation)}`.trim();
  return new ToolError(`${usage}\nopenstack ${name}: error: ${problem}`, 2);
}

function readFlags(name: string, operation: Operation, words: readonly string[]): Flags {
  const modelled = flagsOf(operation);
  const others = `${OTHERS_OF_ALL} ${operation.prints ? OTHERS_OF_SHEETS : ''} ${operation.others ?? ''}`;
  const known = flagsIn(`${modelled} ${others}`);

  /** `problem` is in pflag's words, which end with the flag as it was typed. */
  function reworded(problem: string): Error {
    const typed = problem.split(' ').at(-1) ?? '';
    const flag = known.find(({ long, short }) => typed === `--${long}` || typed === `-${short}`);
    if (flag && problem.startsWith('flag needs')) {
      const spellings = `${flag.short ? `-${flag.short}/` : ''}--${flag.long}`;
      return misuse(name, operation, `argument ${spellings}: expected one argument`);
    }
    // argparse takes the beginning of a flag for the whole.
    const mayBeRight = typed.startsWith('--os-') || known.some(({ long }) => `--${long}`.startsWith(typed));
    return !problem.startsWith('unknown') || mayBeRight || operation.others === null
      ? notModelled(`that use of openstack ${name}`, `Type openstack ${name} --help for what it has.`)
      : misuse(name, operation, `unrecognized arguments: ${typed}`);
  }

  const flags = parseFlags(`openstack ${name}`, words, { modelled, others }, reworded);
  return { ...flags, args: [...flags.args, ...flags.rest] };
}

/** Reads what follows a command's name. Whatever is wrong with it is refused before a call is made. */
export function parseCall(name: string, operation: Operation, words: readonly string[]) {
  const flags = readFlags(name, operation, words);
  const { takes, takesMany } = operation;
  const [missing, extra] = [takes.slice(flags.args.length), takesMany ? [] : flags.args.slice(takes.length)];
  const asked = flags.text('format') ?? 'table';
  const other = OTHER_FORMATS[name.endsWith(' list') ? 'list' : 'one'];
  const format = Object.hasOwn(FORMATS, asked) && FORMATS[asked];
  if (asked === other) throw notModelled(`-f ${asked}`, `It has ${Object.keys(FORMATS).join(', ')}.`);
  if (!format) {
    const choices = [...Object.keys(FORMATS), other].toSorted().map((each) => `'${each}'`);
    const problem = `argument -f/--format: invalid choice: '${asked}' (choose from ${choices.join(', ')})`;
    throw misuse(name, operation, problem);
  }
  if (missing.length > 0) {
    const names = missing.map((kind) => `<${kind}>`).join(', ');
    throw misuse(name, operation, `the following arguments are required: ${names}`);
  }
  if (extra.length > 0) throw misuse(name, operation, `unrecognized arguments: ${extra.join(' ')}`);
  return { flags, format };
}
