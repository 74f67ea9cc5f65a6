import type { Ec2Error } from '../model/cloud/records.ts';
import type { TraceEvent } from '../model/simulate.ts';
import { noteOf, type RunRecord } from './run-record.ts';
import type { Finding } from './types.ts';

const SHORTEST_STORM_MS = 120_000;
/** Two refusals are a retry; "again and again" takes a third. */
const FEWEST_REFUSALS = 3;
/** Longer than any backoff plus the SDK's own tries, so that refusals this far apart are separate episodes. */
const LONGEST_LULL_MS = 600_000;

interface Streak {
  readonly first: TraceEvent;
  readonly node: string | null;
  last: TraceEvent;
  error: Ec2Error;
  refusals: number;
}

function stormOf({ first, last, node, error, refusals }: Streak, endless: boolean): Finding[] {
  if (!endless && (last.atMs - first.atMs <= SHORTEST_STORM_MS || refusals < FEWEST_REFUSALS)) return [];
  const { call, volume = null } = first.route.about;
  const times = endless ? 'without end' : `${refusals} times in a row`;
  return [
    {
      kind: 'retry-storm',
      volume,
      pod: null,
      node,
      fromMs: first.atMs,
      untilMs: endless ? null : last.atMs,
      eventId: first.id,
      label: `${call} refused again and again`,
      sentence: `EC2 refuses ${call}${volume === null ? '' : ` for ${volume}`} with ${error} ${times}.`,
    },
  ];
}

/** A storm is one call, for one purpose and subject, refused with no success in between. */
export function retryStorms({ trace }: RunRecord): Finding[] {
  const storms: Finding[] = [];
  const streaks = new Map<string, Streak>();
  for (const event of trace.events) {
    const { actor, call, volume, node, detail } = event.route.about;
    const served = actor === 'ec2' && call ? noteOf(event, 'ec2-served') : undefined;
    const error = served?.answer.error ?? null;
    if (!served || (error === null && streaks.size === 0)) continue;
    const key = JSON.stringify([call, volume, node, detail?.replace(/-retry$/, '')]);
    let streak = streaks.get(key);
    if (streak && (error === null || event.atMs - streak.last.atMs > LONGEST_LULL_MS)) {
      storms.push(...stormOf(streak, false));
      streaks.delete(key);
      streak = undefined;
    }
    if (error === null) continue;
    if (streak) Object.assign(streak, { last: event, error, refusals: streak.refusals + 1 });
    else
      streaks.set(key, {
        first: event,
        last: event,
        node: served.request.nodes[0] ?? null,
        error,
        refusals: 1,
      });
  }
  for (const streak of streaks.values()) {
    const endless =
      trace.ending === 'settled' && streak.last.index > trace.lastNovelIndex && streak.refusals > 1;
    storms.push(...stormOf(streak, endless));
  }
  return storms;
}
