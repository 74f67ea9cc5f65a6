import { GAP } from '../../../model/log/message.ts';
import { editDistance } from '../../../scenario/suggest.ts';
import { flagsIn } from '../flags.ts';
import { notModelled, ToolError, type Program } from '../shell.ts';
import { CHANGES } from './change.ts';
import { flagsOf, parseCall, usageOf, type Operation } from './operation.ts';
import { withColumns } from './output.ts';
import { READS } from './show.ts';

/** By the words that name each, such as `volume show`. */
export const OPERATIONS = new Map<string, Operation>(Object.entries({ ...READS, ...CHANGES }));

/** There is one cloud and one region, so the options that choose them are passed over. */
const CHOICE_OF_CLOUD = /^--os-(cloud|region-name)(=|$)/;

/** The command that the words begin with, and the words after its name. */
export function operationIn(typed: readonly string[]) {
  const words = typed.filter(
    (word, place) => !CHOICE_OF_CLOUD.test(word) && CHOICE_OF_CLOUD.exec(typed[place - 1] ?? '')?.[2] !== '',
  );
  const [name = '', operation] =
    [...OPERATIONS].find(([each]) => each.split(' ').every((part, place) => words[place] === part)) ?? [];
  return { name, operation, rest: operation ? words.slice(name.split(' ').length) : words };
}

/** The real tool has no command within two letters of a modelled one, so such a name is a slip. */
function unknownOperation(words: readonly string[]): Error {
  const meant = [...OPERATIONS.keys()].find(
    (name) => editDistance(name, words.slice(0, name.split(' ').length).join(' ')) <= 2,
  );
  if (!meant)
    return notModelled(`openstack ${words.slice(0, 3).join(' ')}`, 'Type openstack help for what it has.');
  return new ToolError(
    `openstack: '${words.join(' ')}' is not an openstack command. See 'openstack --help'.\nDid you mean one of these?\n  ${meant}\n  ${GAP}`,
    2,
  );
}

function helpOn(name: string, operation: Operation | undefined): string {
  const lines = operation
    ? [
        `openstack ${name} ${usageOf(operation)}`,
        ...flagsIn(flagsOf(operation)).map(({ long }) => `--${long}`),
      ]
    : ['openstack', ...[...OPERATIONS].map(([each, own]) => `${each} ${usageOf(own)}`)];
  return lines.map((line) => line.trim()).join('\n  ');
}

export const openstack: Program = (words, shell) => {
  const asksHelp = words[0] === 'help';
  const { name, operation, rest } = operationIn(words.slice(Number(asksHelp)));
  if (asksHelp || rest.includes('--help') || rest.includes('-h') || (!operation && rest.length === 0))
    return shell.remark(helpOn(name, operation));
  if (!operation) throw unknownOperation(rest);
  const { flags, format } = parseCall(name, operation, rest);
  const sheet = operation.run(flags, shell);
  if (sheet) for (const text of format(withColumns(sheet, flags.all('column')))) shell.print(text);
};
