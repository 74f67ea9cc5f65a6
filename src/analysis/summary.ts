import { LIMITS } from '../scenario/limits.ts';
import type { FindingKind } from '../scenario/names.ts';
import { finalBlocker, holdClause } from './blockers.ts';
import { formatCount, formatSpan, formatTime, inWords } from './format.ts';
import { nodeIn } from './history.ts';
import { reasonFor } from './narration/story.ts';
import { isUnsafe, type Judgement } from './judge.ts';
import { looseEnds } from './loose-ends.ts';
import { lengthMs } from './stretches.ts';
import type { Finding } from './types.ts';

/** What a user of the cluster would notice comes before its causes. */
const MOST_NOTICEABLE: readonly FindingKind[] = [
  'pod-stuck',
  'pod-not-replaced',
  'volume-leaked',
  'pod-delayed',
  'attachment-stuck',
  'pv-failed',
  'stale-device-path',
  'ghost-attachment',
  'forgotten-attachment',
  'retry-storm',
  'wrong-volume-mounted',
  'detach-while-mounted',
];

export function headline(findings: readonly Finding[]): Finding | undefined {
  return findings.toSorted((a, b) => MOST_NOTICEABLE.indexOf(a.kind) - MOST_NOTICEABLE.indexOf(b.kind))[0];
}

function worstUnsafe(findings: readonly Finding[]): Finding | undefined {
  return headline(findings.filter(isUnsafe));
}

/** The finding that the verdict is about. */
export function mainFinding(findings: readonly Finding[]): Finding | undefined {
  return (
    worstUnsafe(findings) ??
    headline(findings.filter(({ untilMs }) => untilMs === null)) ??
    headline(findings)
  );
}

function clauseOf({ sentence }: Finding): string {
  return sentence.slice(0, -1);
}

function stuckPods({ findings }: Judgement): string {
  const pods = findings.flatMap(({ kind, pod }) => (kind === 'pod-stuck' && pod !== null ? [pod] : []));
  return pods.length === 0 ? '' : `${inWords(pods)} never ${pods.length > 1 ? 'start' : 'starts'}`;
}

export function stuckSummary(finding: Finding, run: Judgement): string {
  const last = run.history.frames.get(finding.volume ?? '')?.at(-1);
  if (finding.kind === 'pod-stuck') {
    const unhosted = finding.node === null ? 'no node can take it' : `the kubelet on ${finding.node} is down`;
    return `${stuckPods(run)}: ${last ? finalBlocker(last, finding.node, run) : unhosted}.`;
  }
  if (finding.kind === 'pod-not-replaced') {
    const isSilent = run.history.hosts.get(finding.node ?? '')?.at(-1)?.view.state !== 'kubeletRunning';
    return isSilent
      ? `${clauseOf(finding)}: the kubelet on ${finding.node} is down, and cannot confirm that it has stopped.`
      : finding.sentence;
  }
  const detachError = last && nodeIn(last, finding.node)?.va?.detachError;
  if (finding.kind === 'ghost-attachment' && detachError) {
    return `The VolumeAttachment of ${finding.volume} never goes away: every detach fails, because ${reasonFor(detachError)}.`;
  }
  if (finding.kind !== 'volume-leaked' || !last) return `${clauseOf(finding)}; it never heals.`;
  const holder = last.aws.attachment?.node;
  const obstacle = holder === undefined ? 'no call to delete it ever succeeds' : holdClause(last, holder);
  return `The disk is never deleted: ${last.phase === 'gone' ? `the PV of ${last.volume} went first` : obstacle}.`;
}

function healthySummary(run: Judgement): string {
  const ends = looseEnds(run);
  if (ends.length > 0) return `No finding applies, but ${inWords(ends)}.`;
  const { history } = run;
  const lives = [...history.pods.values()];
  const starts = lives.flatMap((changes) => {
    const started = changes.find(({ view }) => view.running);
    return started?.event ? [`${started.view.pod} starts at ${formatTime(started.atMs)}`] : [];
  });
  const endings = [...history.frames].flatMap(([volume, frames]) => {
    const [first, last] = [frames[0], frames.at(-1)];
    if (last?.aws.state === 'deleted')
      return [`volume ${volume} is ${first?.aws.attachment ? 'detached and ' : ''}deleted`];
    return first?.aws.attachment && !last?.aws.attachment ? [`volume ${volume} is detached`] : [];
  });
  const outcomes = [...starts, ...endings];
  return outcomes.length > 0
    ? `Nothing goes wrong: ${inWords(outcomes)}.`
    : 'Nothing goes wrong: the views of every volume agree.';
}

/** The verdict in one sentence, made from the findings and the state in which the run ends. */
export function summaryOf(run: Judgement): string {
  const { verdict, findings, trace } = run;
  const unsafe = worstUnsafe(findings);
  if (unsafe) {
    // Getting another volume's data is worse than not starting. A mounted detach is what nobody notices.
    const clauses = [clauseOf(unsafe), stuckPods(run)].filter(Boolean);
    return `${(unsafe.kind === 'wrong-volume-mounted' ? clauses : clauses.toReversed()).join(', and ')}.`;
  }
  if (verdict === 'undecided') {
    const limit = trace.ending === 'event-limit' ? `${formatCount(LIMITS.events)} events` : '30 days';
    return `The run had not settled when it reached the limit of ${limit}.`;
  }
  const endless = headline(findings.filter(({ untilMs }) => untilMs === null));
  if (endless) return stuckSummary(endless, run);
  const healed = headline(findings);
  if (!healed) return healthySummary(run);
  return healed.kind === 'pod-delayed'
    ? healed.sentence
    : `${clauseOf(healed)}; it heals after ${formatSpan(lengthMs(healed))}.`;
}
