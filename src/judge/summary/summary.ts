import { podName } from '../../model/api-server/pod-identity.ts';
import { joined, listed, say, type Statement } from '../../model/statement.ts';
import { LIMITS } from '../../scenario/limits.ts';
import { formatCount, formatTime } from '../../scenario/text.ts';
import { longestOutage, type Outage } from '../downtime/downtime.ts';
import { isLasting } from '../findings/lasting.ts';
import { podOutages } from '../findings/pod-outages.ts';
import { podNamed } from '../history/history.ts';
import { lengthMs, overlap } from '../history/stretches.ts';
import { isUnsafe, type Judgement } from '../judge.ts';
import type { Finding } from '../types.ts';
import { inRun } from './finding-claims.ts';
import { looseEnds } from './loose-ends.ts';
import { pastCause } from './past-causes.ts';
import { briefly, byNotice, lastingSentence, podReason, stillWrong, unfinished } from './still-wrong.ts';

/** Any more pods are named without their reasons, and so is any volume that does not come first. */
const MOST_REASONS = 2;
const MOST_OUTCOMES = 3;
/** An ordinary shutdown takes up to this long. */
const NOTICEABLY_LONGER_MS = 30_000;

function isWait({ kind }: Finding): boolean {
  return kind === 'pod-down' || kind === 'pod-delayed';
}

/** The most noticeable finding: of a pod's waits and outages the longest, and of any other kind the first. */
export function headline(findings: readonly Finding[]): Finding | undefined {
  const [first, ...others] = byNotice(findings);
  if (!first || !isWait(first)) return first;
  // A pod's wait for a volume is part of its outage, and is told with that.
  const isRival = (a: Finding, b: Finding) => b.kind === a.kind || (isWait(b) && b.volume !== a.volume);
  return others.reduce((a, b) => (isRival(a, b) && lengthMs(b) > lengthMs(a) ? b : a), first);
}

/** The finding that the verdict is about. */
export function mainFinding(findings: readonly Finding[]): Finding | undefined {
  return headline(findings.filter(isUnsafe)) ?? headline(findings.filter(isLasting)) ?? headline(findings);
}

function outcomesOf({ history }: Judgement): Statement[] {
  const starts = [...history.pods.values()].flatMap((changes) => {
    const started = changes.find(({ view }) => view.running);
    return started?.event ? [{ uid: started.view.uid, atMs: started.atMs }] : [];
  });
  const endings = [...history.frames].flatMap(([volume, frames]) => {
    const [first, last] = [frames[0], frames.at(-1)];
    const wasAttached = Boolean(first?.cloud.attachment);
    if (last?.cloud.state === 'deleted') return [inRun.deleted({ volume, wasAttached })];
    if (last?.claim === 'terminating' && last.users[0])
      return [inRun.claimProtected({ volume, uid: last.users[0].uid })];
    return wasAttached && !last?.cloud.attachment ? [inRun.detached({ volume })] : [];
  });
  const drains = [...history.drains.values()].flatMap((changes) => {
    const last = changes.at(-1);
    return last?.event?.route.about.kind === 'drained'
      ? [inRun.drained({ node: last.view.node, atMs: last.atMs })]
      : [];
  });
  const rollouts = [...history.rollouts].flatMap(([workload, changes]) => {
    const last = changes.at(-1);
    const hasPods = [...history.pods.values()].some(([first]) => first?.view.workload === workload);
    return hasPods && last?.event?.route.about.kind === 'rolled-out'
      ? [inRun.rolledOut({ workload, atMs: last.atMs })]
      : [];
  });
  // The end of a drain or a rollout stands for the starts of its many pods.
  const told =
    drains.length + rollouts.length > 0 && starts.length > 1
      ? []
      : starts.sort((a, b) => a.atMs - b.atMs).map((start) => inRun.starts(start));
  return [...drains, ...told, ...rollouts, ...endings];
}

function healthySummary(run: Judgement): Statement {
  const ends = looseEnds(run);
  if (ends.length > 0) return say`No finding applies, but ${listed(ends)}.`;
  const outcomes = outcomesOf(run);
  if (outcomes.length === 0) return say`${inRun.nothingWrong()}.`;
  if (outcomes.length <= MOST_OUTCOMES) return say`${inRun.nothingWrong()}: ${listed(outcomes)}.`;
  return say`${inRun.nothingWrong()}: ${joined(outcomes.slice(0, 2), ', ')}, and so on.`;
}

/** The longest outage, if it ends, and comes at the time of a wait or a `pod-down` finding that is no longer. */
export function outageAround(finding: Finding, run: Judgement): Outage | undefined {
  const outage = longestOutage(run);
  if (!outage || outage.untilMs === null || !isWait(finding)) return undefined;
  return overlap(outage, finding) && lengthMs(outage) >= lengthMs(finding) ? outage : undefined;
}

/** The longest outage and its largest part. One that never ends is for the findings or the loose ends to tell. */
function downtimeSummary(run: Judgement): Statement[] {
  const outage = longestOutage(run);
  return outage && outage.untilMs !== null ? [say`${inRun.down({ outage })}.`] : [];
}

/** A pod's wait can be the lesser part of the time in which nothing serves. */
function delaySummary(delay: Finding, run: Judgement): Statement {
  const found = inRun.found({ finding: delay });
  const volumes = podNamed(delay.pod, run.history)?.volumes;
  const outage = podOutages(run).find((each) => overlap(each, delay) && volumes?.includes(each.volume ?? ''));
  return outage && lengthMs(outage) - lengthMs(delay) > NOTICEABLY_LONGER_MS
    ? say`${inRun.outage({ finding: outage })}. ${found}.`
    : say`${found}.`;
}

function healedSummary(finding: Finding, run: Judgement): Statement[] {
  const found = inRun.found({ finding });
  const downtime = downtimeSummary(run);
  if (finding.kind === 'drain-stalled' || finding.kind === 'claim-pending')
    return [say`${found}.`, ...downtime];
  if (!isWait(finding)) return [say`${found}; ${inRun.heals({ finding })}.`, ...downtime];
  const delay =
    finding.kind === 'pod-delayed'
      ? finding
      : run.findings.find(
          (each) => each.kind === 'pod-delayed' && each.volume === finding.volume && overlap(each, finding),
        );
  const waited = delay ? [say`${inRun.found({ finding: delay })}.`] : [];
  if (outageAround(finding, run)) return [...downtime, ...waited];
  return [...(delay === finding ? [delaySummary(finding, run)] : [say`${found}.`, ...waited]), ...downtime];
}

/** Problems of one kind that have the same reason share a sentence. */
function stuckSummary(problems: readonly Finding[], reasons: number, run: Judgement): Statement[] {
  const groups: { readonly findings: Finding[]; readonly reason: Statement | undefined }[] = [];
  const rest: Finding[] = [];
  // A pod that holds up another is named in that one's reason, with its being Terminating.
  const isHolder = (finding: Finding) =>
    groups.some(({ reason }) =>
      reason?.claims.some(
        (claim) => claim.kind === 'podHolds' && 'uid' in claim && podName(String(claim.uid)) === finding.pod,
      ),
    );
  for (const problem of problems) {
    if (problem.kind === 'pod-not-removed' && isHolder(problem)) continue;
    const reason = rest.length === 0 ? podReason(problem, run) : undefined;
    // The scheduler's reason is about one pod only.
    const group =
      reason &&
      problem.node !== null &&
      groups.find((each) => each.findings[0]?.kind === problem.kind && each.reason?.text === reason.text);
    if (group) group.findings.push(problem);
    else if (groups.length < (problem.pod === null ? 1 : reasons))
      groups.push({ findings: [problem], reason });
    else rest.push(problem);
  }
  const sentences = groups.flatMap(({ findings, reason }) =>
    findings.length > 1 && reason
      ? [say`${briefly(findings, run)}: ${reason}.`]
      : findings.map((finding) => lastingSentence(finding, run)),
  );
  return rest.length > 0 ? [...sentences, say`Also, ${briefly(rest, run)}.`] : sentences;
}

/** The verdict in words, made from the findings and the state in which the run ends. */
export function summaryOf(run: Judgement): Statement {
  const { findings, trace } = run;
  const unsafe = headline(findings.filter(isUnsafe));
  const danger = unsafe ? [say`${inRun.found({ finding: unsafe })}.`] : [];
  if (trace.ending !== 'settled') {
    const at = formatTime(trace.events.at(-1)?.atMs ?? 0);
    const limit =
      trace.ending === 'model-limit'
        ? `One pod after another is failed for lack of a slot, and after ${LIMITS.failedSuccessors} the run is cut off, at ${at}.`
        : `The run has not settled when it meets the limit of ${formatCount(LIMITS.events)} events, at ${at}.`;
    const left = unfinished(run);
    return joined([...danger, limit, ...(left ? [say`At that point ${left}.`] : [])], ' ');
  }
  const problems = stillWrong(run).filter((finding) => finding !== unsafe);
  if (problems.length > 0)
    return joined([...danger, ...stuckSummary(problems, MOST_REASONS - danger.length, run)], ' ');
  if (unsafe) return joined([...danger, ...downtimeSummary(run)], ' ');
  const healed = headline(findings);
  if (!healed) return joined([healthySummary(run), ...downtimeSummary(run)], ' ');
  const ends = looseEnds(run);
  const stall = findings.find(({ kind }) => kind === 'drain-stalled');
  const outages = isWait(healed) ? podOutages(run) : [];
  return joined(
    [
      ...healedSummary(healed, run),
      ...pastCause(healed, run),
      ...(stall && stall !== healed ? [say`${inRun.found({ finding: stall })}.`] : []),
      ...(outages.length > 1 ? [say`${inRun.outages({ outages })}.`] : []),
      ...(ends.length > 0 ? [say`Also, ${listed(ends)}.`] : []),
    ],
    ' ',
  );
}
