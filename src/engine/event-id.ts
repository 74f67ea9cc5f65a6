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

const MOST_SERIES = 20_000;
const idsBySeries = new Map<string, string[]>();

/**
 * A list in which to keep the ids of a series from run to run, by occurrence. Ids are compared and looked up all
 * through the analysis and the page, which is far quicker when equal ones are the same string.
 */
export function idsOf(series: string): string[] {
  let ids = idsBySeries.get(series);
  if (!ids) {
    if (idsBySeries.size >= MOST_SERIES) idsBySeries.clear();
    idsBySeries.set(series, (ids = [eventId(series, 1)]));
  }
  return ids;
}

export function splitEventId(id: string): { readonly series: string; readonly occurrence: number } {
  const mark = id.lastIndexOf('#');
  return mark < 0
    ? { series: id, occurrence: 0 }
    : { series: id.slice(0, mark), occurrence: Number(id.slice(mark + 1)) };
}
