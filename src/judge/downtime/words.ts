import { formatSpan } from '../../scenario/text.ts';
import type { RunRecord } from '../history/run-record.ts';
import { lengthMs } from '../history/stretches.ts';
import { largestPhase, type Outage, type PhaseTotal } from './downtime.ts';
import { PHASES } from './phases.ts';

/** How long an outage or a phase lasts: "6 min", or for Infinity "for good" or that the run cannot tell. */
export function lengthInWords(ms: number, { trace }: RunRecord): string {
  if (Number.isFinite(ms)) return formatSpan(ms);
  return trace.ending === 'settled' ? 'for good' : 'until the run is cut off';
}

/** The same for one phase. An outage with no end may go round several, and then stays in none of them. */
export function phaseInWords({ name, ms }: PhaseTotal, { phases, untilMs }: Outage, run: RunRecord): string {
  const { events, lastNovelIndex, ending } = run.trace;
  const loopsFromMs =
    untilMs === null && ending === 'settled' ? (events[lastNovelIndex]?.atMs ?? 0) : Infinity;
  const looping = phases.filter((phase) => (phase.untilMs ?? Infinity) > loopsFromMs);
  const names = new Set(looping.map((phase) => phase.name));
  return looping.length > names.size && names.has(name) ? 'again and again' : lengthInWords(ms, run);
}

/** For an outage that ends: its whole length, and its largest part. */
export function outageClause(outage: Outage): string {
  const { pod, successor } = outage;
  const whole = formatSpan(lengthMs(outage));
  const largest = largestPhase(outage);
  const part = largest && formatSpan(largest.ms);
  const all = largest?.ms === lengthMs(outage) ? 'all' : 'nearly all';
  const share = largest ? `, ${part === whole ? all : part} of it ${PHASES[largest.name].during}` : '';
  return successor === pod
    ? `${pod} is down for ${whole}${share}`
    : `${pod} is down for ${whole} until ${successor} runs${share}`;
}
