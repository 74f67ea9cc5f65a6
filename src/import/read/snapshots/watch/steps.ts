import { CAUTIONS } from '../../../../model/log/cautions.ts';
import type { EventKind, Speaker } from '../../../../model/log/meanings.ts';
import { conditionOf, deletedMsOf } from '../../../cluster/fields.ts';
import { withNames, type Meaning, type Snapshot } from '../../mention.ts';
import { errorIn } from '../../messages/errors.ts';
import { recognise } from '../../messages/recognise.ts';
import { listAt, textAt, valueAt } from '../../wrappers/loose-data.ts';
import type { Version } from './version.ts';

type Details = Partial<Omit<Meaning, 'kind' | 'component' | 'names' | 'opening'>>;

/** Something that a version shows to have happened to its object. It is an event in the first version that shows it. */
export interface Step extends Details {
  readonly kind: EventKind;
  readonly component: Speaker;
  /** What changed, where that is not told by `kind` alone. */
  readonly field?: string;
  /** The step is a new one whenever this differs. */
  readonly value?: string;
  /** When it happened, by the object's own account. */
  readonly at?: string;
  /** It is unfinished or wrong, and so belongs to the story even if it came before the watch. */
  readonly isOpen?: boolean;
}

type Body<Kind> = Extract<Snapshot['body'], { readonly kind: Kind }>;
type Steps = (Step | false)[];

/** A kubelet registers its node as NotReady, and takes a while to be ready. */
const JOINING_MS = 60_000;
const ERROR_OUTLIVED =
  'The VolumeAttachment went while it still had its error. If its finalizer was removed by hand, the volume may still be attached.';

function deletedAt(data: unknown): string | undefined {
  const asked = new Date(deletedMsOf(data) ?? NaN);
  return Number.isNaN(asked.getTime()) ? undefined : asked.toISOString();
}

function failure(kind: 'attach-failed' | 'detach-failed', error: unknown): Step | false {
  const [message, at] = [textAt(error, 'message'), textAt(error, 'time')];
  if (message === undefined) return false;
  // The controller quotes this message in its own, from which the holder and the EC2 call are read too.
  const quoted = recognise(`AttachVolume.Attach failed for volume "" : ${message}`);
  const [told] = quoted && 'meanings' in quoted ? quoted.meanings : [];
  const details = { ...told, error: told?.error ?? errorIn(message) };
  return { ...details, kind, component: 'attacher', value: `${at} ${message}`, at, isOpen: true };
}

function attachmentSteps(data: unknown, { attached, deleting }: Body<'volume-attachment'>): Steps {
  const createdAt = textAt(data, 'metadata.creationTimestamp');
  const device = textAt(data, 'status.attachmentMetadata.devicePath') ?? null;
  return [
    { kind: 'attach-started', component: 'controller', at: createdAt, isOpen: !attached && !deleting },
    failure('attach-failed', valueAt(data, 'status.attachError')),
    attached && { kind: 'attach-succeeded', component: 'attacher', device },
    deleting && { kind: 'detach-started', component: 'controller', at: deletedAt(data), isOpen: true },
    failure('detach-failed', valueAt(data, 'status.detachError')),
  ];
}

function podSteps(data: unknown, { phase }: Body<'pod'>, hasNode: boolean): Steps {
  const scheduledAt = textAt(conditionOf(data, 'PodScheduled'), 'lastTransitionTime');
  const [startedAt] = listAt(data, 'status.containerStatuses')
    .flatMap((container) => textAt(container, 'state.running.startedAt') ?? [])
    .sort();
  const isStarting = /^(?:ContainerCreating|Init:)/.test(phase);
  const isWaiting = isStarting || phase === 'Pending';
  return [
    hasNode && { kind: 'pod-scheduled', component: 'scheduler', at: scheduledAt, isOpen: isWaiting },
    // A row without the node's column does not show the scheduling, but only that a kubelet has the pod.
    !hasNode && isStarting && { kind: 'pod-seen', component: 'kubelet' },
    phase === 'Running' && { kind: 'pod-started', component: 'kubelet', at: startedAt },
    phase === 'Terminating' && {
      kind: 'pod-deleted',
      component: 'node-controller',
      at: deletedAt(data),
      isOpen: true,
    },
  ];
}

function nodeStep({ data, isNew }: Version, { ready }: Body<'node'>): Step | false {
  const at = textAt(conditionOf(data, 'Ready'), 'lastTransitionTime');
  const upMs = Date.parse(at ?? '') - Date.parse(textAt(data, 'metadata.creationTimestamp') ?? '');
  const isReported = valueAt(conditionOf(data, 'Ready'), 'status') !== 'Unknown';
  if (!ready && isReported && (isNew || upMs < JOINING_MS)) return false;
  const kind = ready ? 'node-ready' : 'node-not-ready';
  return { kind, component: 'node-controller', field: 'Ready', value: kind, at, isOpen: !ready };
}

function pvStep(data: unknown, { phase }: Body<'pv'>): Step | false {
  // kubectl prints this in place of the phase.
  if (phase === 'Terminating') return false;
  return {
    kind: 'pv-phase',
    component: 'pv-controller',
    value: phase,
    state: phase,
    caution: phase === 'Failed' ? CAUTIONS.failedPv : null,
    at: textAt(data, 'status.lastPhaseTransitionTime'),
    isOpen: phase === 'Failed' || phase === 'Released',
  };
}

function possibleSteps(version: Version): Steps {
  const { data, shown } = version;
  const { names, body } = shown[0] ?? {};
  if (body?.kind === 'volume-attachment') return attachmentSteps(data, body);
  if (body?.kind === 'pod') return podSteps(data, body, Boolean(names?.node ?? names?.instance));
  if (body?.kind === 'node') return [nodeStep(version, body)];
  return body?.kind === 'pv' ? [pvStep(data, body)] : [];
}

/** In the order in which they come in an object's life. */
export function stepsOf(version: Version): Step[] {
  return possibleSteps(version).filter((step) => step !== false);
}

/** What it means that the object is gone after this version. A PV's going does not tell what became of its disk. */
export function lastStepOf({ kind, data, shown }: Version): Step | null {
  if (shown.length === 0) return null;
  if (kind === 'Node') return { kind: 'node-deleted', component: 'node-controller' };
  if (kind === 'Pod') return { kind: 'pod-deleted', component: 'node-controller', state: 'removed' };
  if (kind !== 'VolumeAttachment') return null;
  const caution = valueAt(data, 'status.detachError') ? ERROR_OUTLIVED : null;
  return { kind: 'detach-succeeded', component: 'controller', caution };
}

export function meaningOf(step: Step, { shown }: Pick<Version, 'shown'>): Meaning {
  const { field, value, at, isOpen, ...told } = step;
  return {
    device: null,
    error: null,
    otherNode: null,
    state: null,
    call: null,
    backoffMs: null,
    caution: null,
    ...told,
    // A claim can be made again and bound to another PV, so only the objects that remain tie it to one.
    names: withNames({ ...shown[0]?.names, claim: undefined }),
    opening: `${step.kind} ${step.state ?? ''}`,
  };
}
