const STRUCTURAL = /[%/#]/g;

/** Joins actor, kind and subject, escaping the characters that give an id its structure. */
export function seriesOf(parts: readonly (string | undefined)[]): string {
  const escaped: string[] = [];
  for (const part of parts) {
    if (part === undefined) continue;
    escaped.push(part.search(STRUCTURAL) < 0 ? part : part.replace(STRUCTURAL, encodeURIComponent));
  }
  return escaped.join('/');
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
