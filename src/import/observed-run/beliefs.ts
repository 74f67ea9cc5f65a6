import { group } from 'd3-array';
import type { ViewKind } from '../../judge/types.ts';
import { shortDevice } from '../../scenario/text.ts';
import { shortNode } from '../words.ts';
import type { BeliefUpdate } from './belief-updates.ts';
import type { Belief, BeliefRow } from './types.ts';

export interface TimedUpdate extends BeliefUpdate {
  readonly atMs: number;
  readonly markId: string | null;
  /** Of a snapshot: the pod or the object that it shows. */
  readonly about?: string;
  /** Set if another snapshot says otherwise. */
  readonly finding?: Belief['finding'];
}

/** Several that hold at once, and are drawn as one span. */
type Concurrent = [TimedUpdate, ...TimedUpdate[]];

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

function unknownFrom(atMs: number, view: ViewKind): TimedUpdate {
  return { ...UNKNOWN, view, atMs, markId: null };
}

function changesBelief(next: BeliefUpdate, held: BeliefUpdate): boolean {
  const otherNode = next.node !== null && held.node !== null && next.node !== held.node;
  // That a volume has left one node says nothing against its being on another.
  if (otherNode) return next.tone !== 'empty' || held.tone === 'empty';
  const vaguer = next.tone === 'wanted' && held.tone === 'wanted' && next.certainty === 'inferred';
  if (vaguer) return false;
  const firmer = next.certainty === 'observed' && held.certainty !== 'observed';
  return firmer || next.state !== held.state || (next.device !== null && next.device !== held.device);
}

/** From the longest to the shortest. */
function wordingsOf(update: BeliefUpdate, namesNodes: boolean): string[] {
  const { view, certainty, state, brief = state, tone, node, device } = update;
  if (certainty === 'unknown') return [state, '?'];
  if (tone === 'empty') return [state];
  const place = namesNodes && node !== null && view !== 'kubelet' ? ` on ${shortNode(node)}` : '';
  const name = device === null ? '' : ` · ${shortDevice(device)}`;
  const cutPlace = place.replace(/^( on i-[\da-f]{5})[\da-f]{4,}$/, '$1…');
  // Whether it is coming or going is what the AWS lane is for. The others are compared by their device names.
  const last = device && view !== 'aws' ? shortDevice(device) : brief;
  return [state + place + name, state + cutPlace + name, state + cutPlace, brief + name, last];
}

function beliefOf(updates: Readonly<Concurrent>, namesNodes: boolean): Omit<Belief, 'untilMs'> {
  const [first] = updates;
  const each = updates.map((update) => wordingsOf(update, namesNodes));
  const joined = first.view === 'pods' ? `${updates.length} pods` : first.state;
  const together = [0, -2].map((place) =>
    [...new Set(each.map((own) => own.at(place) ?? own[0]))].join(', '),
  );
  const wordings = updates.length > 1 ? [...together, joined] : each.flat();
  return {
    label: wordings[0] ?? '',
    shorter: wordings.slice(1, -1),
    shortLabel: wordings.at(-1) ?? '',
    tone: first.tone,
    certainty: first.certainty,
    finding: updates.find(({ finding }) => finding)?.finding ?? null,
    eventId: first.markId,
    fromMs: first.atMs,
  };
}

/** Snapshots are drawn as holding at once. A new span begins only where one differs on the same pod or node. */
function sideBySide(updates: readonly TimedUpdate[], snapshotsMs: number): Concurrent[] {
  const rounds: Concurrent[] = [];
  for (const update of updates) {
    const round = rounds.at(-1);
    const earlier = round?.find(({ about }) => about === update.about);
    if (!round) rounds.push([{ ...update, atMs: snapshotsMs }]);
    else if (!earlier) round.push(update);
    else if (changesBelief(update, earlier)) rounds.push([update]);
  }
  return rounds;
}

/** An update holds until the next one that says otherwise. Snapshots have no time, so nothing carries over to them. */
function spansOf(
  view: ViewKind,
  updates: readonly TimedUpdate[],
  snapshotsMs: number,
  namesNodes: boolean,
): Belief[] {
  const timed = updates.filter(({ atMs }) => atMs < snapshotsMs);
  const [first] = timed;
  const tone = view === 'pods' ? 'wanted' : 'firm';
  const opening: TimedUpdate =
    first?.before === undefined
      ? unknownFrom(0, view)
      : { ...first, certainty: 'inferred', state: first.before, tone, atMs: 0 };
  const shown = sideBySide(updates.slice(timed.length), snapshotsMs);
  const gap = snapshotsMs < Infinity && shown.length === 0 ? [unknownFrom(snapshotsMs, view)] : [];
  const held = [opening];
  for (const next of [...timed, ...gap]) if (changesBelief(next, held.at(-1) ?? opening)) held.push(next);
  const beliefs = [...held.map((update) => [update] as const), ...shown].map((own) =>
    beliefOf(own, namesNodes),
  );
  return beliefs
    .map((belief, place) => ({ ...belief, untilMs: beliefs[place + 1]?.fromMs ?? null }))
    .filter(({ fromMs, untilMs }) => fromMs !== untilMs);
}

export const NOTHING_KNOWN: readonly Belief[] = spansOf('kubelet', [], Infinity, false);

/** `updates` are in time order. Those from `snapshotsMs` on come from snapshots. */
export function beliefRows(updates: readonly TimedUpdate[], snapshotsMs: number): BeliefRow[] {
  const namesNodes = new Set(updates.flatMap(({ node }) => node ?? [])).size > 1;
  const byView = group(updates, ({ view }) => view);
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
