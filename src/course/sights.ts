import { CABLE_WORDS } from '../explain/diagram/cables.ts';
import { PARTY_WORDS } from '../explain/diagram/parties.ts';
import type { Analysis } from '../judge/types.ts';
import { parseDuration } from '../scenario/duration.ts';
import { inWords } from '../scenario/text.ts';
import { cutShort, pauseAfter } from './cut-short.ts';
import { runOf } from './judging.ts';
import type { Target } from './lessons/target.ts';
import type { Framing, LessonStep } from './lessons/types.ts';
import { eventLike } from './phrase.ts';

/**
 * The run that a step's sights show. Before a prediction it ends at the pause. A finding that is over by then stays,
 * since nothing later bears on it.
 */
export function runInSights(step: LessonStep): Analysis {
  const whole = runOf(step.scenario);
  const last = step.kind === 'predict' && eventLike(whole, step.pauseAfter);
  if (!last) return whole;
  const pausedAtMs = pauseAfter(whole, last);
  const over = whole.findings.filter(({ untilMs, sequel }) => (untilMs ?? Infinity) <= pausedAtMs && !sequel);
  return cutShort(whole, pausedAtMs, over);
}

/** The playhead and the selection for a framing. Undefined if the run lacks its event. */
export function momentOf({ at }: Framing, analysis: Analysis) {
  const playheadMs = parseDuration(at);
  if (playheadMs !== undefined) return { playheadMs, selection: null };
  const event = eventLike(analysis, at);
  return event && { playheadMs: event.atMs, selection: event.id };
}

function nameOf({ kind, name }: Target, { volumes }: Analysis): string {
  switch (kind) {
    case 'controller':
    case 'api':
    case 'driver':
    case 'cloud':
      return `${name && `the row “${name}” of `}the box “${PARTY_WORDS[kind].title}”`;
    case 'node':
    case 'pod':
    case 'disk':
      return `the ${kind} ${name}`;
    case 'kubelet':
      return `the kubelet on ${name}`;
    case 'port':
      return name === 'watched'
        ? 'the port that the kubelet watches'
        : 'the port that the disk is plugged into';
    case 'cable':
      return `the cable “${Object.entries(CABLE_WORDS).find(([each]) => each === name)?.[1][0] ?? name}”`;
    case 'lane': {
      const lane = volumes[0]?.lanes.find(({ view }) => view === name);
      return `the lane “${lane?.title ?? name}”`;
    }
  }
}

/** What the rings are on, for those who cannot see them. */
export function pointingInWords({ point }: Framing, analysis: Analysis): string {
  const names = point.map((target) => nameOf(target, analysis));
  return names.length === 0 ? '' : `Pointed at: ${inWords(names, Infinity)}.`;
}
