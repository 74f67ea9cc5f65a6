import { greatest, pairs } from 'd3-array';
import type { Verdict } from '../../../scenario/names.ts';
import type { RaceWindow } from '../../../search/windows.ts';
import { describeWidth } from '../../../search/words.ts';
import type { ActorRow } from '../../timeline/layout/actors.ts';
import { clamp, rounded, type Extent, type Frame } from '../../timeline/layout/frame.ts';
import { firstThatFits } from '../../timeline/layout/text.ts';

/** A window of a few milliseconds must still be seen, and be there to point at. */
const NARROWEST_PX = 4;
const CLEARANCE_PX = 10;
const INSET_PX = 4;

const SIGNS: Readonly<Record<Verdict, string>> = {
  healthy: '✓',
  healed: '↺',
  stuck: '✕',
  unsafe: '⚠︎',
  undecided: '?',
};

export interface StripPart extends Extent {
  readonly window: RaceWindow;
  readonly label: { readonly x: number; readonly text: string } | null;
}

function wordings(window: RaceWindow, windows: readonly RaceWindow[]): string[] {
  const name = `${SIGNS[window.verdict]} ${window.verdict}`;
  const width = describeWidth(window, windows);
  const full =
    windows.length === 1
      ? [`${name} ${width}`]
      : [`${name} if it lands here · ${width}`, `${name} · ${width}`];
  const isPlain = window.verdict === 'healthy' && windows.length > 1;
  return [...(isPlain ? [] : full), name, SIGNS[window.verdict]];
}

/** The longest part of `extent` on which the lane has nothing else. */
function roomIn({ left, right }: Extent, taken: readonly Extent[]): Extent | undefined {
  const within = taken
    .filter((each) => each.right > left && each.left < right)
    .toSorted((a, b) => a.left - b.left);
  let reached = left + INSET_PX;
  const gaps = pairs([{ left, right: reached }, ...within, { left: right - INSET_PX, right }], (a, b) => {
    reached = Math.max(reached, a.right);
    return { left: reached, right: b.left };
  });
  return greatest(gaps, (gap) => gap.right - gap.left);
}

/** Narrow windows come last, so that they are drawn over their neighbours. */
export function layoutStrip(
  windows: readonly RaceWindow[],
  row: ActorRow,
  { scale, width, measure }: Frame,
): StripPart[] {
  const marks = [
    ...row.dots.map(({ x }) => x),
    ...row.moves.map(({ ghostX }) => ghostX),
    ...(row.target ? [row.target.x] : []),
  ];
  const taken = [
    ...marks.map((x) => ({ left: x - CLEARANCE_PX, right: x + CLEARANCE_PX })),
    ...row.labels.filter(({ side }) => side === 'on'),
  ];
  return windows
    .flatMap((window) => {
      const [from, to] = [scale.x(window.fromMs), scale.x(window.toMs + 1)];
      if (to < 0 || from > width) return [];
      const spare = Math.max(NARROWEST_PX - (to - from), 0) / 2;
      const extent = {
        left: rounded(clamp(from - spare, 0, width)),
        right: rounded(clamp(to + spare, 0, width)),
      };
      const room = roomIn(extent, taken) ?? extent;
      const text = firstThatFits(wordings(window, windows), room.right - room.left, measure, true);
      const label = text === null ? null : { x: rounded((room.left + room.right) / 2), text };
      return [{ ...extent, window, label }];
    })
    .toSorted((a, b) => b.right - b.left - (a.right - a.left));
}
