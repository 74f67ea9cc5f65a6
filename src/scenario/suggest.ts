import { quote } from './error.ts';

const MOST_LISTED = 10;
const MOST_COMPARED_CHARACTERS = 253;

/** A sentence that offers what was probably meant by `text`. Empty if there is nothing to offer. */
export function suggest(text: string, choices: readonly string[]): string {
  const typed = text.slice(0, MOST_COMPARED_CHARACTERS).toLowerCase();
  const [nearest] = choices
    .map((choice) => ({ choice, distance: editDistance(typed, choice.toLowerCase()) }))
    .toSorted((a, b) => a.distance - b.distance);
  if (!nearest) return '';
  if (nearest.distance <= Math.max(2, typed.length / 3)) return `Did you mean ${quote(nearest.choice)}?`;
  if (choices.length > MOST_LISTED) return `The nearest is ${quote(nearest.choice)}.`;
  return `Choose from ${choices.map(quote).join(', ')}.`;
}

export function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, column) => column);
  let distance = b.length;
  for (let i = 0; i < a.length; i++) {
    let diagonal = i;
    distance = i + 1;
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1] ?? 0;
      distance = Math.min(above + 1, distance + 1, diagonal + (a[i] === b[j] ? 0 : 1));
      row[j + 1] = distance;
      diagonal = above;
    }
  }
  return distance;
}
