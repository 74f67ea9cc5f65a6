import { SYMPTOMS } from '../judge/findings/kinds.ts';
import { isLasting } from '../judge/findings/lasting.ts';
import { podOutages } from '../judge/findings/pod-outages.ts';
import { podNamed, asOf, nodeIn } from '../judge/history/history.ts';
import type { RunRecord } from '../judge/history/run-record.ts';
import { lengthMs, overlap } from '../judge/history/stretches.ts';
import { lastingSentence } from '../judge/summary/still-wrong.ts';
import type { Analysis, Finding, RunEvent } from '../judge/types.ts';
import { storyOf } from '../model/narrate.ts';
import { isCloudError } from '../model/providers/errors.ts';
import { changesOf, hadEffect, noteOf, notesOf, type TraceEvent } from '../model/trace.ts';
import { formatSpan, formatTime } from '../scenario/text.ts';
import { neededEvents, type Need } from './ingredients.ts';
import { disownedMount, overtakenBackoffMs, remarkOn } from './remarks.ts';

export interface WhyStep {
  readonly event: RunEvent;
  readonly sentence: string;
  /** The edits on this event, in words. */
  readonly edits: readonly string[];
  /** What the run was tried without, so that the finding was gone or ended. */
  readonly needed: Need | undefined;
  /** True for the event at which the views first part. */
  readonly firstDivergence: boolean;
}

export interface WhyChain {
  readonly finding: Finding;
  /** In the order in which they happen, from the set-up to the symptom, and on to what makes it last. */
  readonly steps: readonly WhyStep[];
  readonly conclusion: string;
}

const MOST_STEPS = 10;
/** An evicted pod counts against its budget while it stops, before its successor begins to wait. */
const TAKES_BUDGET_WITHIN_MS = 60_000;
const TELL_THEIR_LENGTH: readonly Finding['kind'][] = [
  'pod-delayed',
  'pod-down',
  'drain-stalled',
  'claim-pending',
];

/** How much an event matters to the chain; when there are too many, the lowest go first. */
const RANK = { essential: 4, wrongTurn: 3, refusal: 2, background: 1 };

/** The findings on the same volume that lead up to this one: those that overlap it, or overlap one that does. */
function contributors(finding: Finding, all: readonly Finding[]): Finding[] {
  // A Failed PV leads to nothing else: the delete is retried just the same.
  const candidates = all.filter(
    ({ volume, kind }) => volume === finding.volume && !SYMPTOMS.includes(kind) && kind !== 'pv-failed',
  );
  const found = new Set([finding]);
  for (const member of found) {
    const startsInTime = (other: Finding) => SYMPTOMS.includes(member.kind) || other.fromMs <= member.fromMs;
    for (const other of candidates) if (overlap(other, member) && startsInTime(other)) found.add(other);
  }
  return [...found].filter(({ kind }) => !SYMPTOMS.includes(kind)).toSorted((a, b) => a.fromMs - b.fromMs);
}

/** The event in which a user would first notice the finding, once its causes are all in place. */
function symptomOf(
  finding: Finding,
  causes: readonly Finding[],
  { run, event }: Analysis,
): TraceEvent | undefined {
  const { events } = run.trace;
  const start = events[(finding.eventId === null ? undefined : event(finding.eventId)?.index) ?? 0];
  const fromMs = Math.max(finding.fromMs, ...causes.map((cause) => cause.fromMs));
  const next = (matches: (each: TraceEvent) => boolean) =>
    events.find((each) => each.atMs >= fromMs && matches(each));
  switch (finding.kind) {
    case 'pod-delayed':
      return (
        next(({ route: { about } }) => about.kind === 'containers-started' && about.pod === finding.pod) ??
        start
      );
    case 'pod-down':
      return (
        events.find(
          (each) => each.atMs === finding.untilMs && each.route.about.kind === 'containers-started',
        ) ?? start
      );
    case 'pod-stuck':
      return (
        next(({ route: { about } }) => about.kind === 'mount-timeout' && about.pod === finding.pod) ??
        next((each) => noteOf(each, 'unschedulable')?.pod === finding.pod) ??
        start
      );
    case 'drain-stalled':
      return (
        next(
          (each) =>
            noteOf(each, 'eviction-refused') !== undefined && each.atMs < (finding.untilMs ?? Infinity),
        ) ?? start
      );
    case 'claim-pending':
      return next((each) => noteOf(each, 'provision-finished')?.volume === finding.volume) ?? start;
    case 'volume-leaked':
      return next((each) => noteOf(each, 'delete-finished')?.volume === finding.volume) ?? start;
    case 'ghost-attachment': {
      // Under CSI it may begin as ordinary lag, and last only because of the error that every unpublish meets.
      const last = run.history.frames.get(finding.volume ?? '')?.at(-1);
      const error = finding.untilMs === null && last && nodeIn(last, finding.node)?.va?.detachError;
      const meetsIt = (each: TraceEvent) =>
        each.route.about.volume === finding.volume && noteOf(each, 'rpc-finished')?.error === error;
      return (error ? next(meetsIt) : undefined) ?? start;
    }
    default:
      return start;
  }
}

/** Steps that explain a delay or a detach, though nothing fails in them and no view goes wrong. */
function isTurningPoint(event: TraceEvent): boolean {
  const { kind, detail } = event.route.about;
  return (
    kind === 'unmount-wait-expired' ||
    noteOf(event, 'eviction-pace') !== undefined ||
    (kind === 'populate' && event.route.about.actor === 'controller') ||
    (kind === 'delete-pod' && (detail === 'force' || detail === 'evict') && hadEffect(event)) ||
    (kind === 'evict' && event.route.about.actor === 'api' && hadEffect(event)) ||
    noteOf(event, 'pod-replaced')?.isSurge === true ||
    changesOf(event, 'host').some(({ after }) =>
      after.mounts.some(({ volume, preparing }) => volume === event.route.about.volume && preparing),
    ) ||
    kind === 'stage-timeout' ||
    noteOf(event, 'attach-failed')?.error === 'not-listed' ||
    noteOf(event, 'sync-dropped') !== undefined ||
    noteOf(event, 'pod-removal-skipped') !== undefined
  );
}

/** What sets the scene: whatever the user does to the volume, its node or its pods, and where a replacement pod is put. */
function isSetting({ route: { about } }: TraceEvent, { pod }: Finding): boolean {
  return about.actor === 'user' || (about.kind === 'schedule' && about.pod === pod);
}

/** The ends of a machine or of a drain that no action of the user's is. */
const ENDS: readonly string[] = ['power-off', 'spot-reclaimed', 'terminate', 'drained'];

function isDoneToHolder({ route: { about }, index }: TraceEvent, volume: string, run: RunRecord): boolean {
  const isAboutNode = about.node !== undefined && about.volume === undefined && about.pod === undefined;
  if (!isAboutNode || (about.actor !== 'user' && !ENDS.includes(about.kind))) return false;
  return asOf(run.history.frames.get(volume), index)?.cloud.attachment?.node === about.node;
}

/** The CSI stack's own turns: the controller giving up on a detach, and the kubelet finding no VolumeAttachment. */
function isCsiTurn(event: TraceEvent): boolean {
  return (
    noteOf(event, 'detach-failed') !== undefined || noteOf(event, 'kubelet-finished')?.error === 'va-missing'
  );
}

/** Looks alarming, and changes nothing. */
function isBeside(event: TraceEvent, { history }: RunRecord): boolean {
  const finished = noteOf(event, 'rpc-finished');
  // The chain shows EC2's refusal and the controller's failure, so it leaves out the attacher, which only passes the error on.
  if (finished?.error && isCloudError(finished.error) && !finished.takenAsDetached) return true;
  // The six-minute timer also runs out, and words the next detach as forced, for a volume that is long unmounted.
  const started = noteOf(event, 'detach-started');
  const { volume, node } = started ?? event.route.about;
  if (!started?.forced && event.route.about.kind !== 'unmount-wait-expired') return false;
  const frame = asOf(history.frames.get(volume ?? ''), event.index);
  return frame !== undefined && nodeIn(frame, node)?.asow?.mountedByNode === false;
}

/** When the volume last came back into service before an outage. What lies before that belongs to an earlier one. */
function lastRecoveryMs({ kind, volume, fromMs }: Finding, run: RunRecord): number {
  if (kind !== 'pod-down' && kind !== 'pod-delayed') return 0;
  const earlier = podOutages(run).filter(
    (each) => each.volume === volume && (each.untilMs ?? Infinity) <= fromMs,
  );
  return earlier.at(-1)?.untilMs ?? 0;
}

function rankEvents(
  finding: Finding,
  causes: readonly Finding[],
  symptom: TraceEvent,
  analysis: Analysis,
): Map<number, number> {
  const ranks = new Map<number, number>([[symptom.index, RANK.essential]]);
  const raise = (index: number, rank: number) => ranks.set(index, Math.max(rank, ranks.get(index) ?? 0));
  const { events } = analysis.run.trace;
  // What led to the first of the causes lies before it, on its chain of causes.
  const lead = new Set<number>();
  const first = analysis.event(causes[0]?.eventId ?? finding.eventId ?? '');
  for (let each = events[first?.index ?? -1] ?? null; each; each = each.cause) lead.add(each.index);
  const fromMs = Math.min(finding.fromMs, causes[0]?.fromMs ?? Infinity);

  const isCsi = analysis.run.config.csi !== null;
  const seenLabels = new Set<string>();
  const sinceMs = lastRecoveryMs(finding, analysis.run);
  for (const told of analysis.events.slice(0, symptom.index + 1)) {
    const event = events[told.index];
    // It counts even as a repeat, since it is the length of this one backoff that lets the delete in.
    if (
      event &&
      finding.kind === 'ghost-attachment' &&
      event.route.about.volume === finding.volume &&
      overtakenBackoffMs(event, analysis.run) !== undefined
    )
      raise(told.index, RANK.wrongTurn);
    if (!event || told.repeat || told.weight === 'minor' || finding.volume === null) continue;
    const concernsVolume =
      told.volumes.includes(finding.volume) ||
      isDoneToHolder(event, finding.volume, analysis.run) ||
      notesOf(event).some((note) => note.kind === 'detach-started' && note.volume === finding.volume);
    if (!concernsVolume || told.atMs < sinceMs || isBeside(event, analysis.run)) continue;

    if (isSetting(event, finding)) raise(told.index, RANK.background);
    if (ENDS.includes(event.route.about.kind)) raise(told.index, RANK.wrongTurn);
    const turns =
      isTurningPoint(event) ||
      disownedMount(event, analysis.run) !== undefined ||
      (isCsi && isCsiTurn(event));
    if ((told.atMs < fromMs && !lead.has(told.index) && !turns) || seenLabels.has(told.label)) continue;
    const { kind } = event.route.about;
    const reachesCloud = causes.length > 0 && told.atMs > fromMs && kind === 'attach-done';
    // Three nested backoffs can keep a pod waiting long after EC2 is done, which only EC2's own times show.
    const endsInCloud =
      isCsi && finding.kind === 'pod-delayed' && (kind === 'attach-done' || kind === 'detach-done');
    const takesDisk = causes.length > 0 && told.atMs > fromMs && kind === 'delete-done';
    const isOwnWait = event.route.about.actor === 'kubelet' && told.tone === 'failure';
    if (told.tone === 'trouble') raise(told.index, RANK.wrongTurn);
    else if (turns || reachesCloud || endsInCloud || takesDisk || (told.tone === 'failure' && !isOwnWait))
      raise(told.index, RANK.refusal);
    else if (lead.has(told.index) && changesOf(event, 'asow').length > 0) raise(told.index, RANK.background);
    else continue;
    seenLabels.add(told.label);
  }
  for (const { eventId } of causes) {
    const index = analysis.event(eventId ?? '')?.index ?? Infinity;
    if (index <= symptom.index) raise(index, RANK.essential);
  }
  return ranks;
}

/** The pods that count against the budget which refuses an eviction, since they wait for a volume. */
function budgetTakers(symptom: TraceEvent, { findings, run }: Analysis): Finding[] {
  const refused = noteOf(symptom, 'eviction-refused');
  const workloadOf = (name: string | null | undefined) => podNamed(name, run.history)?.workload;
  return findings.filter(
    ({ kind, pod, fromMs, untilMs }) =>
      refused &&
      (kind === 'pod-stuck' || kind === 'pod-delayed') &&
      (untilMs ?? Infinity) > symptom.atMs &&
      fromMs <= symptom.atMs + TAKES_BUDGET_WITHIN_MS &&
      workloadOf(pod) === refused.workload,
  );
}

function conclusionOf(finding: Finding, { run }: Analysis): string {
  if (isLasting(finding) && run.trace.ending === 'settled') return lastingSentence(finding, run).text;
  if (finding.untilMs === null || TELL_THEIR_LENGTH.includes(finding.kind)) return finding.sentence;
  return `${finding.sentence} It ends after ${formatSpan(lengthMs(finding))}, at ${formatTime(finding.untilMs)}.`;
}

/** The few events that explain a finding. Retries, polls and periodic checks that change nothing are left out. */
export function whyChain(analysis: Analysis, finding: Finding): WhyChain {
  const { run } = analysis;
  const causes = contributors(finding, analysis.findings);
  const symptom = symptomOf(finding, causes, analysis);
  const conclusion = conclusionOf(finding, analysis);
  if (!symptom) return { finding, steps: [], conclusion };

  const ranks = rankEvents(finding, causes, symptom, analysis);
  for (const taker of budgetTakers(symptom, analysis)) {
    const end = symptomOf(taker, [], analysis) ?? symptom;
    for (const [index, rank] of rankEvents(taker, [], end, analysis))
      if (index !== end.index && !ranks.has(index)) ranks.set(index, rank);
  }
  // What keeps a finding from ever ending may come long after its first symptom.
  const needed = neededEvents(run, finding, isLasting(finding) ? Infinity : symptom.index);
  for (const index of needed.keys()) ranks.set(index, RANK.essential);
  const steps = [...ranks]
    .toSorted(([a, rankOfA], [b, rankOfB]) => rankOfB - rankOfA || a - b)
    .filter(([, rank], place) => place < MOST_STEPS || rank === RANK.essential)
    .toSorted(([a], [b]) => a - b)
    .flatMap(([index]): WhyStep[] => {
      const [event, traced] = [analysis.events[index], run.trace.events[index]];
      if (!event || !traced) return [];
      const edits = analysis.edits.flatMap(({ edit, status, description }) =>
        edit.event === event.id && status === 'applied' ? [description] : [],
      );
      return [
        {
          event,
          sentence: [storyOf(traced, run.config).says, remarkOn(traced, run) ?? []].flat().join(' '),
          edits,
          needed: needed.get(index),
          firstDivergence: event.id === causes[0]?.eventId,
        },
      ];
    });
  return { finding, steps, conclusion };
}
