import { parseFlags, type Flags } from './flags.ts';
import { notModelled, ToolError, type Line, type Program, type Shell } from './shell.ts';

function inputOf(tool: string, files: readonly string[], { input }: Shell): readonly Line[] {
  if (files.length > 0 || !input) throw notModelled('files', `Put ${tool} after a pipe.`);
  return input;
}

/** In a basic regular expression these characters are special only after a backslash, which is the other way round. */
function fromBasic(pattern: string): string {
  return pattern.replace(/\[[^\]]*\]|\\.|[|(){}+?]/g, (part) => {
    if (part.length === 1) return `\\${part}`;
    return /^\\[|(){}+?]$/.test(part) ? part.slice(1) : part;
  });
}

function matcherOf(patterns: readonly string[], { has }: Flags): RegExp {
  if (patterns.some((pattern) => pattern.includes('[:')))
    throw notModelled('character classes such as [:space:]');
  const sources = patterns.map((pattern) => {
    if (has('fixed-strings')) return pattern.replace(/[^\w\s]/g, '\\$&');
    return (has('extended-regexp') || has('perl-regexp') ? pattern : fromBasic(pattern)).replace(
      /\\[<>]/g,
      '\\b',
    );
  });
  const source = sources.join('|');
  try {
    return new RegExp(
      has('word-regexp') ? `(?<!\\w)(?:${source})(?!\\w)` : source,
      has('ignore-case') ? 'gi' : 'g',
    );
  } catch {
    throw new ToolError('grep: Invalid regular expression', 2);
  }
}

function contextOf(side: string, { text }: Flags): number {
  const given = text(side) ?? text('context') ?? '0';
  if (!/^\d+$/.test(given)) throw new ToolError(`grep: ${given}: invalid context length argument`, 2);
  return Number(given);
}

function withContext(lines: readonly Line[], matches: readonly number[], flags: Flags): Line[] {
  const [before, after] = [contextOf('before-context', flags), contextOf('after-context', flags)];
  const matching = new Set(matches);
  const shown: Line[] = [];
  let next = 0;
  for (const match of matches) {
    const from = Math.max(next, match - before);
    if (before + after > 0 && shown.length > 0 && from > next) shown.push({ from: 'stdout', text: '--' });
    for (const [offset, line] of lines.slice(from, match + after + 1).entries()) {
      const number = `${from + offset + 1}${matching.has(from + offset) ? ':' : '-'}`;
      shown.push(flags.has('line-number') ? { ...line, text: number + line.text } : line);
    }
    next = match + after + 1;
  }
  return shown;
}

export const GREP_FLAGS = `i,ignore-case v,invert-match E,extended-regexp P,perl-regexp F,fixed-strings w,word-regexp c,count
  o,only-matching n,line-number e,regexp= A,after-context= B,before-context= C,context=`;

const grep: Program = (words, shell) => {
  const flags = parseFlags(
    'grep',
    words.filter((word) => !word.startsWith('--color')),
    { modelled: GREP_FLAGS },
  );
  const args = [...flags.args, ...flags.rest];
  const patterns = flags.all('regexp').length > 0 ? flags.all('regexp') : args.splice(0, 1);
  if (patterns.length === 0)
    throw new ToolError(
      "Usage: grep [OPTION]... PATTERNS [FILE]...\nTry 'grep --help' for more information.",
      2,
    );
  const [lines, matcher] = [inputOf('grep', args, shell), matcherOf(patterns, flags)];
  const matches = [...lines.keys()].filter(
    (place) => (lines[place]?.text.search(matcher) === -1) === flags.has('invert-match'),
  );
  if (flags.has('count')) shell.print(String(matches.length));
  else if (flags.has('only-matching'))
    for (const part of matches.flatMap((place) => lines[place]?.text.match(matcher) ?? []).filter(Boolean))
      shell.print(part);
  else shell.lines = shell.lines.concat(withContext(lines, matches, flags));
  if (matches.length === 0) shell.exitCode = 1;
};

function ends(tool: 'head' | 'tail'): Program {
  return (words, shell) => {
    const spelt = words.map((word, place) =>
      place === 0 && /^-\d+$/.test(word) ? `-n${word.slice(1)}` : word,
    );
    const { args, text } = parseFlags(tool, spelt, { modelled: 'n,lines=' });
    const given = text('lines') ?? '10';
    if (!/^[-+]?\d+$/.test(given)) throw new ToolError(`${tool}: invalid number of lines: ‘${given}’`);
    const [lines, count] = [inputOf(tool, args, shell), Number(given)];
    const from = given.startsWith('+') ? count - 1 : lines.length - Math.abs(count);
    shell.lines = shell.lines.concat(
      tool === 'head' ? lines.slice(0, count) : lines.slice(Math.max(0, from)),
    );
  };
}

const wc: Program = (words, shell) => {
  const { args, has } = parseFlags('wc', words, { modelled: 'l,lines' });
  if (!has('lines')) throw notModelled('wc without -l');
  shell.print(String(inputOf('wc', args, shell).length));
};

const cat: Program = (words, shell) => {
  shell.lines = shell.lines.concat(
    inputOf(
      'it',
      words.filter((word) => !word.startsWith('-')),
      shell,
    ),
  );
};

/** The programs that read a pipe. */
export const FILTERS: Readonly<Record<string, Program>> = {
  grep,
  egrep: (words, shell) => grep(['-E', ...words], shell),
  head: ends('head'),
  tail: ends('tail'),
  wc,
  cat,
  less: cat,
};
