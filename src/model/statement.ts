import { inWords } from '../scenario/text.ts';

/** Something that is said of a run, as data, so that a test can hold it to that run. */
export interface Claim {
  readonly kind: string;
}

/** Words, with the claims that they were made from. */
export interface Statement {
  readonly text: string;
  readonly claims: readonly Claim[];
}

type Part = Statement | string;

function asStatement(part: Part): Statement {
  return typeof part === 'string' ? { text: part, claims: [] } : part;
}

export function joined(parts: readonly Part[], separator = ''): Statement {
  const statements = parts.map(asStatement);
  return {
    text: statements.map(({ text }) => text).join(separator),
    claims: statements.flatMap(({ claims }) => claims),
  };
}

/** `a, b and c`, as `inWords` has it. */
export function listed(statements: readonly Statement[]): Statement {
  return { ...joined(statements), text: inWords(statements.map(({ text }) => text)) };
}

/** A template whose statements keep their claims. What it says of the run belongs in those, not in its own text. */
export function say(texts: TemplateStringsArray, ...parts: readonly Part[]): Statement {
  return joined(texts.flatMap((text, index) => [text, parts[index] ?? '']));
}

/** A clause as the start of a sentence. A name keeps its case, so only a clause's own first word changes. */
export function opening({ text, claims }: Statement): Statement {
  return {
    text: text.replace(
      /^(the|every|no|node|nothing|volume|in|its) /,
      (word) => word.charAt(0).toUpperCase() + word.slice(1),
    ),
    claims,
  };
}

type Wordings = Readonly<Record<string, (subject: never) => string>>;

/** Turns a wording for each kind of claim into a function that makes the claim and its words together. */
export function claimsOf<Table extends Wordings>(wordings: Table) {
  const makers = Object.entries(wordings).map(([kind, words]) => [
    kind,
    (subject: object = {}): Statement => ({ text: words(subject as never), claims: [{ ...subject, kind }] }),
  ]);
  return Object.fromEntries(makers) as {
    readonly [Kind in keyof Table]: (...subject: Parameters<Table[Kind]>) => Statement;
  };
}
