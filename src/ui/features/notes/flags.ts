import { group, least } from 'd3-array';
import type { PlacedNote } from '../../../judge/notes.ts';
import { clamp, rounded, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';
import type { Measure } from '../../kit/geometry/text.ts';

export const FLAG_PADDING = 5;
const GAP_PX = 4;
const WIDEST_PX = 280;
/** Enough for the numbers of any flag. */
const NARROWEST_STRETCH_PX = 50;
const FEWEST_LETTERS = 4;

interface Flag extends Extent {
  /** More than one if they are too close for a flag each. */
  readonly notes: readonly PlacedNote[];
  /** `3`, or `3–5`. */
  readonly numbers: string;
  /** As much of a lone note as fits, which may be none. */
  readonly text: string;
}

interface Cluster {
  readonly x: number;
  readonly notes: PlacedNote[];
}

/** One row of flags that overlap neither each other nor `taken`. `notes` are in order of time. */
export function layoutFlags(notes: readonly PlacedNote[], area: PlotArea, taken: Extent | null): Flag[] {
  const { width, zoom, scale, measure } = area;
  const whole = { left: 0, right: width };
  const stretches = (
    taken
      ? [
          { ...whole, right: taken.left - GAP_PX },
          { ...whole, left: taken.right + GAP_PX },
        ]
      : [whole]
  ).filter(({ left, right }) => right - left >= NARROWEST_STRETCH_PX);
  const inView = notes.flatMap((note) => {
    const x = note.atMs === null ? -1 : scale.x(note.atMs);
    // A note can be later than the axis goes. It then stands at the end.
    return x < 0 || (x > width && zoom > 1) ? [] : [{ note, x }];
  });
  const byStretch = group(inView, ({ x }) =>
    least(stretches, ({ left, right }) => Math.abs(x - clamp(x, left, right))),
  );
  return [...byStretch].flatMap(([stretch, members]) => {
    if (!stretch) return [];
    const clusters: Cluster[] = [];
    for (const { note, x: trueX } of members) {
      const x = clamp(trueX, stretch.left, stretch.right - NARROWEST_STRETCH_PX);
      const last = clusters.at(-1);
      if (last && x < last.x + bareWidth(last.notes, measure) + GAP_PX) last.notes.push(note);
      else clusters.push({ x, notes: [note] });
    }
    return flagsWithin(stretch, clusters, measure);
  });
}

function numbersOf(notes: readonly PlacedNote[]): string {
  return [...new Set([notes[0]?.number, notes.at(-1)?.number])].join('–');
}

function bareWidth(notes: readonly PlacedNote[], measure: Measure): number {
  return measure(numbersOf(notes), true) + 2 * FLAG_PADDING;
}

/** A flag begins at its note, and reaches back before it only if its text would not fit otherwise. */
function flagsWithin(stretch: Extent, clusters: readonly Cluster[], measure: Measure): Flag[] {
  let freeFrom = stretch.left;
  return clusters.map(({ x, notes }, index) => {
    const freeUntil = (clusters[index + 1]?.x ?? stretch.right + GAP_PX) - GAP_PX;
    const bare = bareWidth(notes, measure);
    const room = Math.min(freeUntil - freeFrom, WIDEST_PX) - bare - FLAG_PADDING;
    const text = notes.length === 1 ? shortened(notes[0]?.text ?? '', room, measure) : '';
    const size = bare + (text ? measure(text) + FLAG_PADDING : 0);
    const left = rounded(Math.min(x, freeUntil - size));
    freeFrom = left + size + GAP_PX;
    return { notes, numbers: numbersOf(notes), text, left, right: left + size };
  });
}

function shortened(text: string, room: number, measure: Measure): string {
  if (measure(text) <= room) return text;
  let fitting = '';
  for (const { segment, index } of new Intl.Segmenter().segment(text)) {
    const longer = `${text.slice(0, index + segment.length).trimEnd()}…`;
    if (measure(longer) > room) break;
    fitting = longer;
  }
  return fitting.length > FEWEST_LETTERS ? fitting : '';
}
