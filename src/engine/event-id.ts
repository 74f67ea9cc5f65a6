/** Joins actor, kind and subject, escaping the characters that give an id its structure. */
export function seriesOf(parts: readonly string[]): string {
  return parts.map((part) => part.replace(/[%/#]/g, encodeURIComponent)).join('/');
}

export function eventId(series: string, occurrence: number): string {
  return `${series}#${occurrence}`;
}

export function splitEventId(id: string): { readonly series: string; readonly occurrence: number } {
  const mark = id.lastIndexOf('#');
  return mark < 0
    ? { series: id, occurrence: 0 }
    : { series: id.slice(0, mark), occurrence: Number(id.slice(mark + 1)) };
}
