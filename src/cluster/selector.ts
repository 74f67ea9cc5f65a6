/** A label selector, with its `matchLabels` written as expressions. */
export type Selector = readonly {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}[];

export function selects(
  selector: Selector | null,
  labels: Readonly<Record<string, string | undefined>>,
): boolean {
  return (
    selector?.every(({ key, operator, values }) => {
      const has = Object.hasOwn(labels, key);
      if (operator === 'Exists' || operator === 'DoesNotExist') return has === (operator === 'Exists');
      return (has && values.includes(labels[key] ?? '')) === (operator === 'In');
    }) ?? false
  );
}

const REQUIREMENT = /^(!)?\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\(([\w\s.,-]*)\))?$/;

/** Reads a selector as it is typed after `-l`, such as `app=web,zone in (a, b)`. Null if it is none. */
export function parseSelector(text: string): Selector | null {
  const parts = text.trim() === '' ? [] : text.split(/,(?![^(]*\))/);
  const requirements = parts.flatMap((part) => {
    const [, not, key, sign, value = '', word, list = value] = REQUIREMENT.exec(part.trim()) ?? [];
    if (key === undefined) return [];
    const compared = sign === '!=' || word === 'notin' ? 'NotIn' : 'In';
    const operator = (sign ?? word) ? compared : not ? 'DoesNotExist' : 'Exists';
    return { key, operator, values: list.split(',').map((each) => each.trim()) };
  });
  return requirements.length === parts.length ? requirements : null;
}
