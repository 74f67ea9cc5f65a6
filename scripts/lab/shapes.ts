import { literally } from '../../src/model/log/message.ts';

/** Starts the text of every error that a stand-in gives. The model's name for the error follows. */
export const STAND_IN_ERROR = 'stand-in: ';

/** What differs between two lines of one wording: ids, names and times. Each gives way to a mark. */
const VARYING: readonly (readonly [RegExp, string])[] = [
  // Whole objects, which some lines end with.
  [/(?<=(volume|volumeToAttach|volumeToMount|scheduledPods)=)("?\{|\[?&Pod\{).*/, '<dump>'],
  [/pvc-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<pv>'],
  [/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uid>'],
  [/\bcsi-[\da-f]{64}/g, '<attachment>'],
  [/\b[\da-f]{64}\b/g, '<hash>'],
  [/\bvol-[\da-f]{17}/g, '<disk>'],
  [/\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(\.\d+)?(Z| \+0000 UTC)( m=\+[\d.]+)?/g, '<time>'],
  [/(?<=durationBeforeRetry )[\dms.]+(?=\))/g, '<backoff>'],
  [/\/var\/lib\/lab\/nodes\/[^/]+/g, '/var/lib/kubelet'],
  [/ *\t+/g, ' '],
];

export type Shape = (text: string) => string;
export type NamesByKind = Readonly<Record<'pod' | 'node' | 'claim', readonly string[]>>;

/** Gives the function that leaves only the wording of a text, so that a real one and Volrace's can be compared. */
export function shapeOf(names: NamesByKind): Shape {
  const marks = new Map(
    Object.entries(names).flatMap(([kind, own]) => own.map((name) => [name, `<${kind}>`] as const)),
  );
  const longestFirst = [...marks.keys()].toSorted((a, b) => b.length - a.length).map(literally);
  // A name stands by itself, and is not a word in a sentence such as "failed to read data".
  const named = new RegExp(`(?<![\\w.-])(${longestFirst.join('|')})(?![\\w-])(?! [a-z])`, 'g');
  return (text) =>
    VARYING.reduce((shape, [pattern, mark]) => shape.replace(pattern, mark), text).replace(
      named,
      (name) => marks.get(name) ?? name,
    );
}

/** Whether `text` fits a wording in which each `gap` stands for any text. */
export function fits(wording: string, gap: string, text: string): boolean {
  return new RegExp(`^${wording.split(gap).map(literally).join('.*')}$`, 's').test(text);
}
