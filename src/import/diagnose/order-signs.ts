import type { EventKind } from '../../model/log/meanings.ts';
import type { Case } from '../cases.ts';
import { isSetback, type Comparable } from '../comparable.ts';
import { clauseOf } from '../words.ts';
import type { Report } from './sign.ts';

/** Where the volume's attachment stands after each of these, as far as the logs have told. */
const PHASES: Readonly<Partial<Record<EventKind, string>>> = {
  'attach-started': 'before the attach has succeeded',
  'attach-failed': 'before the attach has succeeded',
  'attach-succeeded': 'after the attach has succeeded',
  'detach-started': 'before the detach is done',
  'force-detach': 'before the detach is done',
  'detach-failed': 'after a detach has failed',
  'detach-succeeded': 'after the detach was reported done',
};

/** Events of these kinds give a different sign in each phase. */
const PLACED: ReadonlySet<EventKind> = new Set([
  'verify-attached-started',
  'verify-attached-succeeded',
  'mount-succeeded',
  'mount-failed',
  'unmount-succeeded',
  'delete-failed',
  'delete-succeeded',
  'sync-found-missing',
  'throttled',
]);

/** A detach that succeeds later than this after a failed lookup is not tied to that failure. */
const AT_ONCE_MS = 2000;
const RACE_MS = 1000;

function sameNode(a: Comparable, b: Comparable): boolean {
  return a.node === null || b.node === null || a.node === b.node;
}

/** Signs that lie in the order of events. Only timestamps are trusted for it. */
export function orderSigns<Event extends Comparable>({ events }: Case<Event>, report: Report<Event>): void {
  const last = new Map<EventKind, Event>();
  let phase: Event | undefined;
  let detach: Event | undefined;
  let halfUnmounted: Event | undefined;
  for (const event of events) {
    if (event.timing !== 'exact') continue;
    const { kind } = event;
    const after = (earlier: EventKind, withinMs: number) => {
      const found = last.get(earlier);
      return found && event.atMs - found.atMs <= withinMs && sameNode(found, event) ? found : undefined;
    };
    const pair = (text: string, earlier: Event | undefined, troubling = true) => {
      if (earlier) report(text, [earlier, event], troubling);
    };

    if (phase && PLACED.has(kind) && sameNode(phase, event))
      pair(`${clauseOf(kind)} ${PHASES[phase.kind]}`, phase, false);
    if (detach && (kind === 'attach-failed' || kind === 'attach-succeeded') && detach.node && event.node) {
      const where = detach.node === event.node ? 'the same node' : 'another node';
      pair(`${clauseOf(kind)} on ${where} ${PHASES[detach.kind]}`, detach, false);
    }
    if (kind === 'detach-succeeded') {
      const failure = after('describe-failed', AT_ONCE_MS) ?? after('detach-failed', RACE_MS);
      pair('a detach is reported done straight after a call for it has failed', failure);
    }
    if (kind === 'attach-started')
      pair(
        'an attach to the same node was waiting for the detach to end',
        after('detach-succeeded', RACE_MS),
        false,
      );
    if (kind === 'detach-started' && halfUnmounted && sameNode(halfUnmounted, event))
      pair(
        'a detach starts after a pod’s mount is removed, with no unmount of the device',
        halfUnmounted,
        false,
      );
    if (kind === 'detach-failed')
      pair('a detach fails after the disk was deleted', after('delete-succeeded', Infinity));
    if (kind === 'delete-succeeded')
      pair('a delete that was refused succeeds later', after('delete-failed', Infinity));

    if (kind === 'unmount-succeeded') halfUnmounted = event;
    if (kind === 'device-unmounted' || kind === 'detach-succeeded') halfUnmounted = undefined;
    if (kind in PHASES) phase = event;
    if (kind.includes('detach') && kind in PHASES) detach = event;
    if (kind === 'attach-succeeded') detach = undefined;
    if (isSetback(event) || kind in PHASES || kind === 'delete-succeeded') last.set(kind, event);
  }
}
