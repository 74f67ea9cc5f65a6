import { group } from 'd3-array';
import type { ViewKind } from '../../judge/types.ts';
import { shortDevice } from '../../scenario/text.ts';
import { shortNode } from '../words.ts';
import type { Claim } from './claims.ts';
import type { Belief, BeliefRow } from './types.ts';

export interface TimedClaim extends Claim {
  readonly atMs: number;
  readonly markId: string | null;
  /** Of a snapshot: the pod or the object that it shows. */
  readonly about?: string;
  /** Set if another snapshot says otherwise. */
  readonly finding?: Belief['finding'];
}

/** Several that hold at once, and are drawn as one span. */
type Concurrent = [TimedClaim, ...TimedClaim[]];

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

const UNKNOWN = { certainty: 'unknown', state: 'unknown', tone: 'empty', node: null, device: null } as const;

function unknownFrom(atMs: number, view: ViewKind): TimedClaim {
  return { ...UNKNOWN, view, atMs, markId: null };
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

/** From the longest to the shortest. */
function wordingsOf(claim: Claim, namesNodes: boolean): string[] {
  const { view, certainty, state, brief = state, tone, node, device } = claim;
  if (certainty === 'unknown') return [state, '?'];
  if (tone === 'empty') return [state];
  const place = namesNodes && node !== null && view !== 'kubelet' ? ` on ${shortNode(node)}` : '';
  const name = device === null ? '' : ` · ${shortDevice(device)}`;
  const cutPlace = place.replace(/^( on i-[\da-f]{5})[\da-f]{4,}$/, '$1…');
  // Whether it is coming or going is what the AWS lane is for. The others are compared by their device names.
  const last = device && view !== 'aws' ? shortDevice(device) : brief;
  return [state + place + name, state + cutPlace + name, state + cutPlace, brief + name, last];
}

function beliefOf(claims: Readonly<Concurrent>, namesNodes: boolean): Omit<Belief, 'untilMs'> {
  const [first] = claims;
  const each = claims.map((claim) => wordingsOf(claim, namesNodes));
  const joined = first.view === 'pods' ? `${claims.length} pods` : first.state;
  const together = [0, -2].map((place) =>
    [...new Set(each.map((own) => own.at(place) ?? own[0]))].join(', '),
  );
  const wordings = claims.length > 1 ? [...together, joined] : each.flat();
  return {
    label: wordings[0] ?? '',
    shorter: wordings.slice(1, -1),
    shortLabel: wordings.at(-1) ?? '',
    tone: first.tone,
    certainty: first.certainty,
    finding: claims.find(({ finding }) => finding)?.finding ?? null,
    eventId: first.markId,
    fromMs: first.atMs,
  };
}

/** The rows of snapshots hold side by side. Only another word on the same pod or node comes after them. */
function sideBySide(claims: readonly TimedClaim[], snapshotsMs: number): Concurrent[] {
  const rounds: Concurrent[] = [];
  for (const claim of claims) {
    const round = rounds.at(-1);
    const earlier = round?.find(({ about }) => about === claim.about);
    if (!round) rounds.push([{ ...claim, atMs: snapshotsMs }]);
    else if (!earlier) round.push(claim);
    else if (isNews(claim, earlier)) rounds.push([claim]);
  }
  return rounds;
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
  const tone = view === 'pods' ? 'wanted' : 'firm';
  const opening: TimedClaim =
    first?.before === undefined
      ? unknownFrom(0, view)
      : { ...first, certainty: 'inferred', state: first.before, tone, atMs: 0 };
  const shown = sideBySide(claims.slice(timed.length), snapshotsMs);
  const gap = snapshotsMs < Infinity && shown.length === 0 ? [unknownFrom(snapshotsMs, view)] : [];
  const held = [opening];
  for (const next of [...timed, ...gap]) if (isNews(next, held.at(-1) ?? opening)) held.push(next);
  const beliefs = [...held.map((claim) => [claim] as const), ...shown].map((own) =>
    beliefOf(own, namesNodes),
  );
  return beliefs
    .map((belief, place) => ({ ...belief, untilMs: beliefs[place + 1]?.fromMs ?? null }))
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
