import { flagsIn } from '../flags.ts';
import type { Session } from '../shell.ts';
import { operationIn, OPERATIONS } from './index.ts';
import { flagsOf } from './operation.ts';
import { FORMATS } from './output.ts';
import { serversAt, volumesAt } from './resources.ts';

export function completeOpenStack(words: readonly string[], start: string, session: Session): string[] {
  const { operation, rest } = operationIn(words);
  if (!operation)
    return [...OPERATIONS.keys()]
      .map((name) => name.split(' '))
      .filter((parts) => rest.every((word, place) => word === parts[place]))
      .flatMap((parts) => parts[rest.length] ?? []);
  const flags = flagsIn(flagsOf(operation));
  const awaitingValue = (word?: string) =>
    flags.find(({ long, short, takesValue }) => takesValue && (word === `--${long}` || word === `-${short}`));
  const awaiting = awaitingValue(rest.at(-1));
  if (awaiting) return awaiting.long === 'format' ? Object.keys(FORMATS) : [];
  const given = rest.filter((word, place) => !word.startsWith('-') && !awaitingValue(rest[place - 1]));
  const kind = operation.takes[operation.takesMany ? 0 : given.length];
  if (start.startsWith('-') || !kind) return flags.map(({ long }) => `--${long}`);
  if (kind === 'server') return serversAt(session).flatMap(({ id, name }) => (start ? [id, name] : name));
  return volumesAt(session).flatMap(({ id, name }) => (start ? [id, name] : id));
}
