import { group } from 'd3-array';
import { OUTCOMES } from '../../../judge/findings/kinds.ts';
import type { Disagreement } from '../../../judge/types.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import { formatSpan } from '../../../scenario/text.ts';
import { extentOf, overlaps, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';
import { joined } from './joined.ts';
import { firstThatFits } from '../../kit/geometry/text.ts';

const LAG = 'normal lag';
const PADDING = 6;
const NARROWEST_PX = 10;

/** When one of these is over, the views agree again. Any other merely ends, and may give way to worse. */
const HEALING: ReadonlySet<FindingKind | undefined> = new Set([
  'ghost-attachment',
  'forgotten-attachment',
  'pv-failed',
] as const);

export interface Band extends Extent {
  readonly disagreement: Disagreement;
  readonly row: number;
  readonly label: BandLabel | null;
  /** The rest of the label, if the band has room for only one of its two parts. */
  readonly aside: BandLabel | null;
}

interface BandLabel extends Extent {
  readonly text: string;
  readonly inside: boolean;
}

function outlook({ fromMs, untilMs, finding }: Disagreement): string {
  if (finding?.sequel) return finding.sequel === 'recurs' ? 'keeps coming back' : 'cut off';
  if (untilMs === null) return finding?.kind === 'retry-storm' ? 'never ends' : 'never heals';
  return `${HEALING.has(finding?.kind) ? 'heals in' : 'ends after'} ${formatSpan(untilMs - fromMs)}`;
}

/** Bands that overlap and say the same, such as one storm on each of ten nodes, are drawn as one. */
function merged(disagreements: readonly Disagreement[]): Disagreement[] {
  return [...group(disagreements, ({ label, finding }) => finding && label).values()]
    .flatMap(joined)
    .flatMap(({ items: [first, ...others], ...stretch }) => {
      if (!first) return [];
      const label = others.length > 0 ? `${first.label} ×${others.length + 1}` : first.label;
      return [{ ...first, ...stretch, label }];
    });
}

/** Stacks one volume's disagreements in rows. Findings always get a row; lag takes what is left. */
export function stackBands(
  disagreements: readonly Disagreement[],
  inferred: readonly FindingKind[],
  leastRows: number,
  area: PlotArea,
): { bands: Band[]; rows: number } {
  const taken: Extent[][] = Array.from({ length: leastRows }, () => []);
  const bands: Band[] = [];
  const findingsFirst = merged(disagreements).sort(
    (a, b) => Number(!a.finding) - Number(!b.finding) || a.fromMs - b.fromMs,
  );

  for (const disagreement of findingsFirst) {
    const visible = extentOf(disagreement, area);
    if (!visible) continue;
    const { finding } = disagreement;
    const extent = { ...visible, right: Math.max(visible.right, visible.left + NARROWEST_PX) };
    const [label = null, aside = null] = finding
      ? findingLabels(disagreement, inferred.includes(finding.kind), extent, area)
      : [inside([LAG], extent, area, false) ?? outside(LAG, extent, area)];
    if (!finding && !label) continue;
    const claim = {
      left: Math.min(extent.left, label?.left ?? Infinity),
      right: Math.max(extent.right, label?.right ?? 0, aside?.right ?? 0),
    };

    let row = taken.findIndex((others) => !others.some((other) => overlaps(claim, other, finding ? 4 : 0)));
    if (row < 0 && finding) row = taken.push([]) - 1;
    if (row < 0) continue;
    taken[row]?.push(claim);
    bands.push({ ...extent, disagreement, row, label, aside });
  }
  return { bands, rows: taken.length };
}

function findingLabels(
  band: Disagreement,
  inferred: boolean,
  extent: Extent,
  area: PlotArea,
): (BandLabel | null)[] {
  const saysHowItEnds = band.label === band.finding?.label && OUTCOMES.includes(band.finding.kind);
  const rest = [...(saysHowItEnds ? [] : [outlook(band)]), ...(inferred ? ['inferred'] : [])];
  const text = [band.label, ...rest].join(' · ');
  const whole = inside([text], extent, area, true);
  if (whole) return [whole];
  const [head, aside] = [inside([band.label], extent, area, true), outside(rest.join(' · '), extent, area)];
  if (head && aside && aside.left > extent.left) return [head, aside];
  const [name, tail] = [outside(band.label, extent, area), inside([rest.join(' · ')], extent, area, true)];
  if (name && tail?.text) return [name, tail];
  return [
    outside(text, extent, area) ??
      head ??
      inside([...rest, band.finding?.kind ?? ''].reverse(), extent, area, true),
  ];
}

function inside(
  wordings: string[],
  { left, right }: Extent,
  area: PlotArea,
  strong: boolean,
): BandLabel | null {
  const text = firstThatFits(wordings, right - left - 2 * PADDING, area.measure, strong);
  if (text === null) return null;
  return { text, inside: true, left: left + PADDING, right: left + PADDING + area.measure(text, strong) };
}

function outside(text: string, extent: Extent, { width, measure }: PlotArea): BandLabel | null {
  const size = measure(text, true);
  const left = [extent.right + PADDING, extent.left - PADDING - size].find(
    (x) => x >= 0 && x + size <= width,
  );
  return left === undefined ? null : { text, inside: false, left, right: left + size };
}
