import { greatest, sum } from 'd3-array';
import { causeNamedBy, causeOfError, type Step } from '../../judge/causes/of-error.ts';
import type { LoggedError } from '../../model/log/meanings.ts';
import { isShared } from '../cases.ts';
import { areDifferentNodes } from '../comparable.ts';
import type { KeptError, ObservedEvent } from '../observations.ts';
import { holdingServer, isTypedDelete, openStackNames } from '../read/messages/openstack.ts';
import { eventClue, factClue, streakClue } from './clues.ts';
import type { Blockage, Confidence, Evidence, FactOf } from './evidence.ts';
import { LONG_MS, type Streak, type Topic } from './streaks.ts';

// Causes that an error states, in a line or in an object's status.

/** These say only that time ran out, or that something else was in the way. */
const VAGUE: ReadonlySet<LoggedError> = new Set([
  'timeout',
  'va-timeout',
  'deadline-exceeded',
  'call-in-flight',
  'unavailable',
  'va-being-deleted',
]);
/** These have more than one explanation. */
const AMBIGUOUS: ReadonlySet<LoggedError> = new Set([
  'RequestCanceled',
  'not-found',
  'VolumeInUse',
  'dangling',
  'held-elsewhere',
  'mapped-elsewhere',
  'mapped-here',
  'not-listed',
  'wait-timeout',
  'still-attached',
  'still-attaching',
  'still-in-use',
  'va-missing',
  'other-zone',
]);

function confidenceIn(step: Step, error: LoggedError, times: number): Confidence {
  if (error === 'claim-unbound') return 'low';
  if (step === 'provision' || step === 'resize') return 'high';
  if (VAGUE.has(error) || AMBIGUOUS.has(error)) return 'medium';
  // An error that is not known may well have one of the more particular causes behind it.
  return causeNamedBy(step, error) || (step === 'unmount' && times > 1) ? 'high' : 'medium';
}

/** Nova says "already attached" of the very server that was asked for too, so only the two servers tell that they differ. */
function mayBeSameServer({ error, clues, node = null, oldNode = null }: Blockage): boolean {
  if (error !== 'mapped-elsewhere' || areDifferentNodes(node, oldNode)) return false;
  // Had the line named the same server twice, its error would be `mapped-here`.
  const text = clues[0]?.lines.at(-1)?.text ?? '';
  return !(holdingServer(text) && openStackNames(text).instance);
}

function ofError(
  step: Step,
  { error, reason }: KeptError,
  times: number,
  rest: Omit<Blockage, 'id' | 'confidence' | 'step'>,
): Blockage[] {
  const id = causeOfError(step, error);
  if (!id) return [];
  const blockage = { ...rest, id, step, error, reason, confidence: confidenceIn(step, error, times) };
  if (mayBeSameServer(blockage)) return [{ ...blockage, circumstance: 'maybe-same-server' }];
  const deeper = causeNamedBy(null, error);
  return deeper && deeper !== id ? [blockage, { ...blockage, id: deeper, confidence: 'medium' }] : [blockage];
}

/** The kubelet's general timeout is the echo of any trouble, and names none. */
export function isMountTimeout({ kind, error }: ObservedEvent): boolean {
  return kind === 'mount-failed' && error === 'timeout';
}

function isFailure(event: ObservedEvent): boolean {
  return event.error !== null && event.kind !== 'force-detach' && !isMountTimeout(event);
}

/** Of the failures in some streaks, the last that says more than that time ran out. */
export function tellingFailure(streaks: readonly Streak[]) {
  const failures = streaks.flatMap((streak) =>
    streak.events.filter(isFailure).map((event) => ({ streak, event })),
  );
  const weight = ({ error }: ObservedEvent) =>
    error === 'va-timeout' ? 0 : error && VAGUE.has(error) ? 1 : 2;
  return greatest(failures.toReversed(), ({ event }) => weight(event));
}

/** A vague error is explained by what the driver or a sidecar logs meanwhile. */
function sharpened(blockage: Blockage, evidence: Evidence): Blockage {
  const { step, error, clues, streak } = blockage;
  if (!error || !VAGUE.has(error) || step === 'mount' || step === 'unmount') return blockage;
  const calls = evidence
    .open('call')
    .flatMap(({ events }) => events)
    .filter((call) => !isShared(call) || call.track === streak?.last.track);
  const call = calls.findLast((event) => event.error && causeNamedBy(null, event.error));
  const deeper = call?.error && causeNamedBy(null, call.error);
  if (deeper && step !== 'provision' && step !== 'resize')
    return {
      ...blockage,
      id: deeper,
      error: call.error,
      reason: call.reason,
      clues: [eventClue(call), ...clues],
    };
  if (error !== 'va-timeout') return blockage;
  const queued = calls.findLast(({ kind }) => kind === 'client-throttled');
  if (queued) return { ...blockage, id: 'sidecar-rate-limited', clues: [eventClue(queued), ...clues] };
  const working =
    streak?.events.findLast(({ component }) => component !== 'controller') ??
    evidence.facts('volume-attachment').find(({ hasFinalizer, attached }) => hasFinalizer && !attached);
  return working && step === 'attach' ? { ...blockage, id: 'attach-slow' } : blockage;
}

const STEP_OF: Readonly<Partial<Record<Topic, Step>>> = {
  provision: 'provision',
  schedule: 'schedule',
  claim: 'mount',
  unmount: 'unmount',
  detach: 'detach',
  attach: 'attach',
  mount: 'mount',
  resize: 'resize',
  delete: 'delete',
};

/** The retries of a delete back off by doubling. An Event that is much older than its span has stopped recurring. */
function hasDiedDown({ kind, ageMs, spanMs }: ObservedEvent): boolean {
  return kind === 'delete-failed' && spanMs < LONG_MS && (ageMs ?? 0) > 2 * spanMs + LONG_MS / 4;
}

function callerIn(streaks: readonly Streak[]): Blockage['caller'] {
  const events = streaks.flatMap((streak) => streak.events);
  if (!events.every(({ component, isPosted }) => !isPosted && component === 'unknown-caller'))
    return undefined;
  return events.every(({ text }) => isTypedDelete(text)) ? 'person' : 'unknown';
}

function inLines(evidence: Evidence): Blockage[] {
  return Object.entries(STEP_OF).flatMap(([topic, step]) => {
    const streaks = evidence.open(topic as Topic);
    const { streak, event } = tellingFailure(streaks) ?? {};
    if (!streak || !event?.error || hasDiedDown(event)) return [];
    const times = sum(streak.events.filter(isFailure), ({ count }) => count);
    const pod = streaks.flatMap(({ events }) => events).findLast((each) => each.pod !== null)?.pod;
    const clues = [streakClue(streak, event)];
    const about = {
      clues,
      streak,
      pod,
      node: event.node,
      oldNode: event.otherNode,
      caller: callerIn(streaks),
    };
    const error = event.error === 'pv-deleted' && topic === 'claim' ? 'claim-absent' : event.error;
    return ofError(step, { error, reason: event.reason }, times, about).map((each) =>
      sharpened(each, evidence),
    );
  });
}

/** The statuses in which Cinder leaves a volume when a step has failed. It takes no new call for that step in them. */
const FAILED_STEPS = new Map<string, Pick<Blockage, 'id' | 'step'>>([
  ['error_deleting', { id: 'delete-blocked', step: 'delete' }],
  ['error_extending', { id: 'resize-failed', step: 'resize' }],
]);

function leftInError(fact: FactOf<'ec2-attachment'>): Blockage[] {
  const failed = FAILED_STEPS.get(fact.state);
  if (!failed) return [];
  return [
    { ...failed, error: 'other', confidence: 'high', circumstance: 'left-in-error', clues: [factClue(fact)] },
  ];
}

function inSnapshots(evidence: Evidence): Blockage[] {
  const pods = evidence.facts('pod');
  const isServed = pods.some(({ phase }) => phase === 'Running');
  return [
    ...evidence.facts('volume-attachment').flatMap((fact) => {
      const { error, reason = null, deleting, attached, node } = fact;
      if (!error || (attached && !deleting)) return [];
      const about = { clues: [factClue(fact)], node, pod: evidence.waitingPod?.pod };
      return ofError(deleting ? 'detach' : 'attach', { error, reason }, 2, about);
    }),
    ...evidence.facts('ec2-attachment').flatMap(leftInError),
    ...pods.flatMap((fact) => {
      const { refusal, node, pod } = fact;
      if (!refusal || (node !== null && (isServed || refusal.error !== 'AttachmentLimitExceeded'))) return [];
      return ofError(node === null ? 'schedule' : 'attach', refusal, 1, {
        clues: [factClue(fact)],
        pod,
        node,
      });
    }),
    ...evidence
      .facts('claim')
      .flatMap((fact) =>
        fact.resizeError ? ofError('resize', fact.resizeError, 1, { clues: [factClue(fact)] }) : [],
      ),
  ];
}

/** Errors of calls that no operation of the volume has reported yet. Those that name no volume count only where there is none. */
function inCalls(evidence: Evidence): Blockage[] {
  return evidence.open('call').flatMap((streak): Blockage[] => {
    const own = streak.events.filter((event) => evidence.volume === null || !isShared(event));
    const event = own.findLast(({ error }) => error && causeNamedBy(null, error)) ?? own.at(-1);
    if (!event) return [];
    const { kind, error, reason } = event;
    const isGone = error === 'not-found' || error === 'InvalidVolume.NotFound';
    const id =
      kind === 'client-throttled'
        ? 'sidecar-rate-limited'
        : isGone
          ? 'disk-missing'
          : error && causeNamedBy(null, error);
    const confidence = isGone || (own.length === 1 && id === 'cloud-throttled') ? 'low' : 'medium';
    return id
      ? [{ id, confidence, step: null, error, reason, streak, clues: [streakClue(streak, event)] }]
      : [];
  });
}

export function failuresIn(evidence: Evidence): Blockage[] {
  return [...inLines(evidence), ...inSnapshots(evidence), ...inCalls(evidence)];
}
