import { verdictWord } from '../../../../judge/summary/verdict-title.ts';
import { greatest, least, pairs } from 'd3-array';
import type { Verdict } from '../../../../scenario/names.ts';
import type { RaceWindow } from '../../../../search/windows.ts';
import { describeWidth } from '../../../../search/words.ts';
import type { ActorRow } from '../../../timeline/layout/actors.ts';
import { clamp, rounded, type Extent, type PlotArea } from '../../../kit/geometry/plotArea.ts';
import { firstThatFits } from '../../../kit/geometry/text.ts';
import { extentOf, lengthOf } from '../../../state/windowExtent.ts';

const UNDER_A_DOT_PX = 30;
const FARTHEST_PX = 260;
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
  /** True for trouble amid healthy landings that a dot could hide. It is drawn taller, and named beside itself. */
  readonly isNarrow: boolean;
  readonly label: (Extent & { readonly text: string; readonly isBeside: boolean }) | null;
}

function wordings(window: RaceWindow, windows: readonly RaceWindow[]): string[] {
  const name = `${SIGNS[window.verdict]} ${verdictWord(window.verdict).toLowerCase()}`;
  const width = describeWidth(window, windows);
  const full =
    windows.length === 1
      ? [`${name} ${width}`]
      : [`${name} if it lands here · ${width}`, `${name} · ${width}`];
  const isPlain = window.verdict === 'healthy' && windows.length > 1;
  return [...(isPlain ? [] : full), name, SIGNS[window.verdict]];
}

/** The parts of `extent` on which the lane has nothing else. */
function gapsIn({ left, right }: Extent, taken: readonly Extent[]): Extent[] {
  const within = taken
    .filter((each) => each.right > left && each.left < right)
    .toSorted((a, b) => a.left - b.left);
  let reached = left + INSET_PX;
  return pairs([{ left, right: reached }, ...within, { left: right - INSET_PX, right }], (a, b) => {
    reached = Math.max(reached, a.right);
    return { left: reached, right: b.left };
  });
}

function widthOf({ left, right }: Extent): number {
  return right - left;
}

function labelWithin(
  extent: Extent,
  choices: readonly string[],
  taken: readonly Extent[],
  { measure }: PlotArea,
) {
  const room = greatest(gapsIn(extent, taken), widthOf) ?? extent;
  const text = firstThatFits(choices, widthOf(room), measure, true);
  const [middle, half] = [(room.left + room.right) / 2, measure(text ?? '', true) / 2];
  return text === null ? null : { left: middle - half, right: middle + half, text, isBeside: false };
}

/** For a window too narrow for its name: the nearest free place `within` its neighbours, with an arrow towards it. */
function labelBeside(
  extent: Extent,
  within: Extent,
  names: readonly string[],
  taken: readonly Extent[],
  { measure }: PlotArea,
) {
  const gaps = gapsIn(within, taken);
  for (const name of names) {
    const size = measure(`← ${name}`, true) + 2 * INSET_PX;
    const places = gaps
      .filter((gap) => widthOf(gap) >= size)
      .map(({ left, right }) =>
        left >= extent.right
          ? { left, right: left + size, text: `← ${name}`, isBeside: true }
          : { left: right - size, right, text: `${name} →`, isBeside: true },
      );
    const nearest = least(places, ({ left, right }) => Math.max(left - extent.right, extent.left - right));
    if (nearest) return nearest;
  }
  return null;
}

/** Narrow windows get their labels first, and come last, so that they are drawn over their neighbours. */
export function layoutStrip(windows: readonly RaceWindow[], row: ActorRow, area: PlotArea): StripPart[] {
  const { scale, width } = area;
  const marks = [
    ...row.dots.map(({ x }) => x),
    ...row.moves.map(({ ghostX }) => ghostX),
    ...(row.target ? [row.target.x] : []),
  ];
  const taken: Extent[] = [
    ...marks.map((x) => ({ left: x - CLEARANCE_PX, right: x + CLEARANCE_PX })),
    ...row.labels.filter(({ side }) => side === 'on'),
  ];
  const largeDots = row.dots.filter(({ size }) => size === 'major').map(({ x }) => x);
  const parts = windows.flatMap((window, index) => {
    const { left, right } = extentOf(window, scale);
    if (right < 0 || left > width) return [];
    const extent = { left: rounded(clamp(left, 0, width)), right: rounded(clamp(right, 0, width)) };
    const [before = window, after = window] = [windows[index - 1], windows[index + 1]];
    const isAlone = [before, after].every((each) => each === window || each.verdict === 'healthy');
    // A name beyond a large dot would seem to point at that dot.
    const leftOf = largeDots.filter((x) => x < extent.left - CLEARANCE_PX);
    const rightOf = largeDots.filter((x) => x > extent.right + CLEARANCE_PX);
    const around = {
      left: Math.max(scale.x(before.fromMs), extent.left - FARTHEST_PX, 0, ...leftOf),
      right: Math.min(scale.x(after.toMs), extent.right + FARTHEST_PX, width, ...rightOf),
    };
    const isNarrow = window.verdict !== 'healthy' && isAlone && widthOf(extent) < UNDER_A_DOT_PX;
    return [{ ...extent, window, isNarrow, around }];
  });
  taken.push(...parts.filter(({ isNarrow }) => isNarrow));
  return parts
    .toSorted((a, b) => widthOf(a) - widthOf(b) || lengthOf(a.window) - lengthOf(b.window))
    .map(({ around, ...part }) => {
      const { verdict } = part.window;
      const word = verdictWord(verdict).toLowerCase();
      const names = [`${word}, ${describeWidth(part.window, windows)}`, word, SIGNS[verdict]];
      const label = part.isNarrow
        ? labelBeside(part, around, names, taken, area)
        : labelWithin(part, wordings(part.window, windows), taken, area);
      if (label) taken.push(label);
      return { ...part, label };
    })
    .toReversed();
}
