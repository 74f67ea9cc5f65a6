import { greatest } from 'd3-array';
import { rememberPer } from '../../engine/remember.ts';
import { leftOutMs } from '../../engine/trace.ts';
import { indexOf, nodeIn, type Frame } from '../../judge/history/history.ts';
import { whenever } from '../../judge/history/stretches.ts';
import type { Analysis } from '../../judge/types.ts';
import type { About } from '../../model/events.ts';
import type { Moment } from './moment.ts';
import { placeOf } from './places.ts';
import { isSameThing, type Thing, type Timer } from './types.ts';

/** Anything shorter is over before it could be read. */
const SHORTEST_MS = 2000;
const UNMOUNT_WAIT = 'unmount wait ends';

/** The timers worth showing, the most telling first. */
const WORDS = new Map<About['kind'], (about: About) => string>([
  ['unmount-wait-expired', () => UNMOUNT_WAIT],
  ['spot-reclaimed', ({ node }) => `takes ${node}`],
  ['shutdown-timeout', () => 'time is up'],
  ['stage-timeout', () => 'call times out'],
  ['create-retry', () => 'next try'],
  ['force-delete', ({ pod }) => `removes ${pod}`],
  ['evict', ({ pod }) => `evicts ${pod}`],
  ['node-monitor', ({ node }) => `checks on ${node}`],
  ['device-timeout', () => 'wait times out'],
  ['va-timeout', () => 'wait times out'],
  ['deadline', () => 'call times out'],
  ['retry', () => 'next try'],
  ['call-delayed', () => 'next call'],
  ['sync', () => 'next sync'],
  ['va-sync', () => 'next sync'],
  ['resync', () => 'next resync'],
]);
const RANKS = [...WORDS.keys()];

const timersOf = rememberPer(({ events, run }: Analysis) =>
  events.flatMap(({ index, atMs }) => {
    const { route, cause } = run.trace.events[index] ?? {};
    const words = route && WORDS.get(route.about.kind);
    if (!words || !cause || atMs - cause.atMs < SHORTEST_MS) return [];
    const { about } = route;
    const timer = { what: words(about), fromMs: cause.atMs, dueMs: atMs };
    return [
      { timer, index, about, setAt: cause.index, place: placeOf(about), rank: RANKS.indexOf(about.kind) },
    ];
  }),
);

/**
 * A timer that is cancelled leaves no event. This one matters too much to be shown only where it runs out. It goes on
 * counting after the node has reported the unmount, but nothing waits for it then.
 */
function unmountWait(frame: Frame, { analysis }: Moment): Timer | undefined {
  const counting = frame.nodes.find(({ asow }) => asow?.unmountWait === 'counting' && asow.mountedByNode);
  if (!counting) return undefined;
  const { history, config } = analysis.run;
  const fromMs =
    whenever(
      history.frames.get(frame.volume) ?? [],
      (each) => nodeIn(each, counting.node)?.asow?.unmountWait === 'counting',
    ).findLast(({ first }) => indexOf(first) <= indexOf(frame))?.fromMs ?? 0;
  return { what: UNMOUNT_WAIT, fromMs, dueMs: fromMs + config.ms.maxWaitForUnmount };
}

/** The most telling timer that runs in a box. Of those about a volume, only the one of `frame` counts. */
export function timerOf(thing: Thing, frame: Frame | undefined, moment: Moment): Timer | undefined {
  const running = timersOf(moment.analysis).filter(
    ({ setAt, index, place, about, timer }) =>
      moment.atMs < timer.dueMs &&
      leftOutMs(moment.analysis.run.trace, timer.fromMs, timer.dueMs) === 0 &&
      setAt <= moment.index &&
      moment.index < index &&
      isSameThing(place, thing) &&
      (about.volume === undefined || about.volume === frame?.volume),
  );
  const wait = thing.kind === 'controller' && frame ? unmountWait(frame, moment) : undefined;
  const first = greatest(
    running.filter(({ timer }) => wait || timer.what !== UNMOUNT_WAIT),
    (a, b) => b.rank - a.rank || b.index - a.index,
  );
  // Its event knows of a delay that the user has given it.
  return wait && wait.dueMs > moment.atMs && first?.timer.what !== UNMOUNT_WAIT ? wait : first?.timer;
}
