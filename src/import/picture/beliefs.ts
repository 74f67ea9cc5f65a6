import { group } from 'd3-array';
import { shortDevice } from '../../analysis/format.ts';
import type { ViewKind } from '../../analysis/types.ts';
import { shortNode } from '../words.ts';
import type { Claim } from './claims.ts';
import type { Belief, BeliefRow } from './types.ts';

export interface TimedClaim extends Claim {
  readonly atMs: number;
  readonly markId: string | null;
}

const VIEWS: readonly ViewKind[] = [
  'pods',
  'asow',
  'node-status',
  'volume-attachment',
  'aws',
  'kubelet',
  'pv',
];
/** Every volume has these views, so a lane is drawn for each even when no line tells of it. */
const ALWAYS: readonly ViewKind[] = ['pods', 'asow', 'node-status', 'aws', 'kubelet'];

export function inViewOrder(rows: readonly BeliefRow[]): BeliefRow[] {
  return rows.toSorted((a, b) => VIEWS.indexOf(a.view) - VIEWS.indexOf(b.view));
}

function unknownFrom(atMs: number, view: ViewKind): TimedClaim {
  return {
    view,
    certainty: 'unknown',
    state: 'unknown',
    tone: 'empty',
    node: null,
    device: null,
    atMs,
    markId: null,
  };
}

function isNews(next: Claim, held: Claim): boolean {
  const otherNode = next.node !== null && held.node !== null && next.node !== held.node;
  // That a volume has left one node says nothing against its being on another.
  if (otherNode) return next.tone !== 'empty' || held.tone === 'empty';
  const vaguer = next.tone === 'wanted' && held.tone === 'wanted' && next.certainty === 'inferred';
  if (vaguer) return false;
  const firmer = next.certainty === 'observed' && held.certainty !== 'observed';
  return firmer || next.state !== held.state || (next.device !== null && next.device !== held.device);
}

function labelOf({ view, state, tone, node, device }: Claim, namesNodes: boolean): string {
  const place =
    namesNodes && node !== null && view !== 'kubelet' && tone !== 'empty' ? ` on ${shortNode(node)}` : '';
  return state + place + (device === null || tone === 'empty' ? '' : ` · ${shortDevice(device)}`);
}

/** A claim holds until the next one that says otherwise. Snapshots have no time, so nothing carries over to them. */
function spansOf(
  view: ViewKind,
  claims: readonly TimedClaim[],
  snapshotsMs: number,
  namesNodes: boolean,
): Belief[] {
  const timed = claims.filter(({ atMs }) => atMs < snapshotsMs);
  const [first] = timed;
  const opening: TimedClaim =
    first?.before === undefined
      ? unknownFrom(0, view)
      : {
          ...first,
          certainty: 'inferred',
          state: first.before,
          tone: view === 'pods' ? 'wanted' : 'firm',
          atMs: 0,
        };
  const gap = snapshotsMs < Infinity ? [unknownFrom(snapshotsMs, view)] : [];
  const held = [opening];
  for (const next of [...timed, ...gap, ...claims.slice(timed.length)])
    if (isNews(next, held.at(-1) ?? opening)) held.push(next);
  return held
    .map((claim, place) => ({
      label: labelOf(claim, namesNodes),
      shortLabel:
        claim.device && claim.tone !== 'empty'
          ? shortDevice(claim.device)
          : claim.certainty === 'unknown'
            ? '?'
            : claim.state,
      tone: claim.tone,
      certainty: claim.certainty,
      finding: null,
      eventId: claim.markId,
      fromMs: claim.atMs,
      untilMs: held[place + 1]?.atMs ?? null,
    }))
    .filter(({ fromMs, untilMs }) => fromMs !== untilMs);
}

export const NOTHING_KNOWN: readonly Belief[] = spansOf('kubelet', [], Infinity, false);

/** `claims` are in time order. Those from `snapshotsMs` on come from snapshots. */
export function beliefRows(claims: readonly TimedClaim[], snapshotsMs: number): BeliefRow[] {
  const namesNodes = new Set(claims.flatMap(({ node }) => node ?? [])).size > 1;
  const byView = group(claims, ({ view }) => view);
  return VIEWS.filter((view) => byView.has(view) || ALWAYS.includes(view)).flatMap((view) => {
    const lanes = [...group(byView.get(view) ?? [], ({ node }) => (view === 'kubelet' ? node : null))];
    return (lanes.length > 0 ? lanes : ([[null, []]] as const)).map(([node, own]) => ({
      view,
      node,
      logs: spansOf(view, own, snapshotsMs, namesNodes),
      model: null,
    }));
  });
}
