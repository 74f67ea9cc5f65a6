import type { Trace } from '../../model/trace.ts';
import { formatSpan } from '../../scenario/text.ts';
import { lengthMs } from '../history/stretches.ts';
import type { Finding } from '../types.ts';

export function sameFinding(a: Finding, b: Finding): boolean {
  return (
    a.kind === b.kind &&
    a.volume === b.volume &&
    a.pod === b.pod &&
    a.node === b.node &&
    a.workload === b.workload &&
    a.call === b.call
  );
}

/** True for a finding that the run is never rid of: it has no end, or it keeps coming back. */
export function isLasting({ untilMs, sequel }: Finding): boolean {
  return untilMs === null || sequel === 'recurs';
}

/** Marks what the end of a run leaves open. A finding that comes and goes within its last loop does so on every round. */
export function withSequels(
  findings: readonly Finding[],
  { ending, events, lastNovelIndex, looping }: Trace,
): Finding[] {
  if (ending !== 'settled')
    return findings.map((finding) =>
      finding.untilMs === null ? { ...finding, sequel: 'unknown' } : finding,
    );
  const loopFromMs = looping.size > 0 ? (events[lastNovelIndex]?.atMs ?? 0) : Infinity;
  return findings.map((finding) => {
    const recurs =
      finding.untilMs !== null &&
      finding.fromMs > loopFromMs &&
      !findings.some((other) => other.fromMs > finding.fromMs && sameFinding(other, finding));
    return recurs ? { ...finding, sequel: 'recurs' } : finding;
  });
}

/** How long a finding goes on, as a predicate: "lasts 5 s", "never ends". */
export function courseOf(finding: Finding): string {
  if (finding.sequel === 'unknown') return 'is still there when the run meets its limit';
  if (finding.untilMs === null) return 'never ends';
  return `lasts ${formatSpan(lengthMs(finding))}${finding.sequel === 'recurs' ? ', and keeps coming back' : ''}`;
}
