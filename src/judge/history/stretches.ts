import type { Trace } from '../../model/trace.ts';
import type { Interval } from '../types.ts';
import type { Frame, NodeFrame, Since } from './history.ts';

/** A run of consecutive moments in which something holds. */
export interface Stretch<Moment extends Since> extends Interval {
  readonly key: string;
  readonly first: Moment;
  readonly moments: readonly Moment[];
  /** The moment at which it no longer holds. */
  readonly next: Moment | null;
}

/** For `keysAt` to return when nothing holds, as at nearly every moment. */
export const NO_KEYS: readonly string[] = [];
const ONE_KEY: readonly string[] = [''];

/** Finds every stretch of every key, where `keysAt` names what holds at one moment. They come in order of start. */
export function stretches<Moment extends Since>(
  moments: readonly Moment[],
  keysAt: (moment: Moment) => readonly string[],
): Stretch<Moment>[] {
  type Open = {
    key: string;
    first: Moment;
    moments: Moment[];
    next: Moment | null;
    fromMs: number;
    untilMs: number | null;
  };
  const all: Open[] = [];
  let open: Open[] = [];
  for (const moment of moments) {
    const keys = keysAt(moment);
    if (keys.length === 0 && open.length === 0) continue;
    let goingOn = 0;
    for (const stretch of open) {
      if (keys.includes(stretch.key)) {
        stretch.moments.push(moment);
        goingOn++;
      } else {
        stretch.next = moment;
        stretch.untilMs = moment.atMs;
      }
    }
    if (goingOn < open.length) open = open.filter(({ next }) => next === null);
    if (goingOn === keys.length) continue;
    for (const key of keys) {
      if (open.some((stretch) => stretch.key === key)) continue;
      const stretch = {
        key,
        first: moment,
        moments: [moment],
        next: null,
        fromMs: moment.atMs,
        untilMs: null,
      };
      open.push(stretch);
      all.push(stretch);
    }
  }
  return all;
}

/** The stretches in which one condition holds. */
export function whenever<Moment extends Since>(
  moments: readonly Moment[],
  holds: (moment: Moment) => boolean,
) {
  return stretches(moments, (moment) => (holds(moment) ? ONE_KEY : NO_KEYS));
}

/** The stretches of a volume on each of its nodes. `keyAt` gives true to have the node's name as the key. */
export function stretchesOnNodes(
  frames: readonly Frame[],
  keyAt: (at: NodeFrame, frame: Frame) => string | boolean,
): Stretch<Frame>[] {
  return stretches(frames, (frame) => {
    let keys = NO_KEYS;
    for (const at of frame.nodes) {
      const key = keyAt(at, frame);
      if (key !== false) keys = keys.concat(key === true ? at.node : key);
    }
    return keys;
  });
}

/**
 * A settled run stops somewhere in its last loop. What has already come and gone within that loop, and happens to hold
 * at the stop, would go again, so its open stretch is left out.
 */
export function withoutCutOff<Each extends Stretch<Since>>(all: readonly Each[], trace: Trace): Each[] {
  const endsInLastLoop = ({ next }: Each) => (next?.event?.index ?? -1) > trace.lastNovelIndex;
  const recurring = new Set(
    trace.ending === 'settled' ? all.filter(endsInLastLoop).map(({ key }) => key) : [],
  );
  return all.filter(({ next, key }) => next !== null || !recurring.has(key));
}

export function lengthMs({ fromMs, untilMs }: Interval): number {
  return (untilMs ?? Infinity) - fromMs;
}

export function overlap(a: Interval, b: Interval): boolean {
  return a.fromMs < (b.untilMs ?? Infinity) && b.fromMs < (a.untilMs ?? Infinity);
}
