import type { KubeletError } from '../../model/kubelet/mount-operation.ts';
import type { LoggedError } from '../../model/log/meanings.ts';
import type { ProviderError } from '../../model/providers/errors.ts';
import type { CauseId } from '../../scenario/names.ts';

/** The model's errors and those read from logs have one name where they are one thing. */
export type AnyError = ProviderError | KubeletError | LoggedError;
type Causes = Readonly<Partial<Record<AnyError, CauseId>>>;

/** These say the same, whichever step meets them. */
const IN_ANY_STEP: Causes = {
  UnauthorizedOperation: 'permission-denied',
  AccessDenied: 'permission-denied',
  'no-credentials': 'permission-denied',
  RequestLimitExceeded: 'cloud-throttled',
  RequestError: 'cloud-unreachable',
  RequestCanceled: 'cloud-unreachable',
  forbidden: 'permission-denied',
  'no-reply': 'cloud-unreachable',
  'no-csi-node': 'node-plugin-missing',
  'plugin-down': 'node-plugin-missing',
};

const OF_CLAIM: Causes = {
  'claim-unbound': 'provisioning-failed',
  'claim-absent': 'claim-missing',
  'claim-deleted': 'claim-missing',
};

/** For each step, the cause of an error that says no more, and those of the errors that do. */
const STEPS = {
  provision: ['provisioning-failed', {}],
  schedule: [null, { ...OF_CLAIM, 'no-slot': 'attach-limit', 'other-zone': 'zone-conflict' }],
  attach: [
    'attach-failing',
    {
      VolumeInUse: 'attached-elsewhere',
      dangling: 'attached-elsewhere',
      'held-elsewhere': 'attached-elsewhere',
      'mapped-elsewhere': 'attached-elsewhere',
      'no-such-volume': 'disk-missing',
      'too-many-disks': 'attach-limit',
      'mapped-here': 'attach-slow',
      'not-listed': 'attach-slow',
      'wait-timeout': 'attach-slow',
      'InvalidVolume.NotFound': 'disk-missing',
      'not-found': 'disk-missing',
      'InvalidVolume.ZoneMismatch': 'zone-conflict',
      AttachmentLimitExceeded: 'attach-limit',
      'no-device-name': 'attach-limit',
      'va-timeout': 'attacher-silent',
      'pv-terminating': 'delete-blocked',
      'pv-deleted': 'delete-blocked',
      'still-attaching': 'attach-slow',
      'stuck-attaching': 'attach-slow',
      'poll-timeout': 'attach-slow',
      'deadline-exceeded': 'attach-slow',
      'call-in-flight': 'attach-slow',
      timeout: 'attach-slow',
    },
  ],
  mount: [
    'mount-failing',
    {
      ...OF_CLAIM,
      'device-not-found': 'device-missing',
      'device-timeout': 'device-missing',
      'device-vanished': 'device-missing',
      'device-mismatch': 'device-missing',
      'empty-device-path': 'device-missing',
      'wrong-serial': 'device-missing',
      'va-missing': 'device-missing',
      'deadline-exceeded': 'mount-slow',
      'call-in-flight': 'mount-slow',
    },
  ],
  resize: ['resize-failed', {}],
  unmount: ['unmount-failing', {}],
  detach: [
    'detach-failing',
    {
      'pv-deleted': 'attachment-orphaned',
      'InvalidVolume.NotFound': 'attachment-orphaned',
      'no-such-volume': 'attachment-orphaned',
    },
  ],
  delete: ['delete-blocked', {}],
} as const satisfies Record<string, readonly [CauseId | null, Causes]>;

/** A step in a volume's life. */
export type Step = keyof typeof STEPS;

/** The cause that an error names by itself, beyond saying that its step fails. */
export function causeNamedBy(step: Step | null, error: AnyError): CauseId | undefined {
  const causes: Causes = step ? STEPS[step][1] : {};
  return causes[error] ?? IN_ANY_STEP[error];
}

/** The scheduler also refuses pods for reasons that have nothing to do with volumes, so this can be null. */
export function causeOfError(step: Step, error: AnyError): CauseId | null {
  const [plain] = STEPS[step];
  return step === 'provision' || step === 'resize' ? plain : (causeNamedBy(step, error) ?? plain);
}
