import { assign, setup, type SnapshotFrom } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor, has } from '../../../define-actor.ts';
import { flexible } from '../../../events.ts';
import { toKubelet } from '../../../kubelet/addresses.ts';
import { tell } from '../../../wiring.ts';
import type { Attachment, VolumeRecord } from '../../records.ts';
import { toEc2 } from './addresses.ts';

export type VolumeEvent =
  | { type: 'ALREADY_ATTACHED'; node: string; device: string }
  | { type: 'ATTACH'; node: string; device: string; deviceUnreleased: boolean; takesMs: number }
  | { type: 'DETACH'; force: boolean; waitsForGuest: boolean; instanceShuttingDown: boolean; takesMs: number }
  | { type: 'DELETE' }
  | { type: 'GUEST'; node: string; holds: boolean }
  | { type: 'GUEST_RESET' | 'INSTANCE_TERMINATED'; node: string };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly device: string;
  readonly takesMs: number;
  /** The guest has the device open: mounted, or held after an unmount. */
  readonly guestHolds: boolean;
  readonly waitsForGuest: boolean;
}

const UNATTACHED = { node: '', device: '', takesMs: 0, guestHolds: false, waitsForGuest: false };

function createMachine({ ms }: Config) {
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: VolumeEvent },
    guards: {
      onThisInstance: ({ context, event }) => has(event, 'node') && event.node === context.node,
      deviceNameUnreleased: ({ event }) => event.type === 'ATTACH' && event.deviceUnreleased,
      forced: ({ event }) => event.type === 'DETACH' && event.force,
      instanceShuttingDown: ({ event }) => event.type === 'DETACH' && event.instanceShuttingDown,
      guestWillNotLetGo: ({ context }) => context.guestHolds && context.waitsForGuest,
      guestLetGo: ({ context }) => !context.guestHolds,
    },
    actions: {
      acceptAttach: assign(({ event }) =>
        event.type === 'ATTACH' ? { node: event.node, device: event.device, takesMs: event.takesMs } : {},
      ),
      acceptDetach: assign(({ event }) =>
        event.type === 'DETACH'
          ? { takesMs: event.takesMs, waitsForGuest: event.waitsForGuest && !event.force }
          : {},
      ),
      plugIn: ({ context: { volume, node, device } }) =>
        tell(toKubelet.device(volume, node), { type: 'PLUGGED', device }),
      unplug: ({ context: { volume, node } }) => tell(toKubelet.device(volume, node), { type: 'UNPLUGGED' }),
      clearAttachment: assign(UNATTACHED),
    },
    delays: {
      attach: ({ context }) => context.takesMs,
      detach: ({ context }) => context.takesMs,
      delete: ms.deleteVolume,
    },
  }).createMachine({
    id: 'volume',
    context: ({ input }) => ({ ...input, ...UNATTACHED }),
    initial: 'available',
    states: {
      available: {
        on: {
          ALREADY_ATTACHED: {
            target: 'inUse.attached',
            actions: [assign(({ event: { node, device } }) => ({ node, device })), 'plugIn'],
          },
          ATTACH: [
            { guard: 'deviceNameUnreleased', target: 'inUse.stuckAttaching', actions: 'acceptAttach' },
            { target: 'inUse.attaching', actions: 'acceptAttach' },
          ],
          DELETE: 'deleting',
        },
      },
      inUse: {
        initial: 'attaching',
        exit: ['unplug', 'clearAttachment'],
        on: {
          GUEST: { guard: 'onThisInstance', actions: assign({ guestHolds: ({ event }) => event.holds }) },
          INSTANCE_TERMINATED: { guard: 'onThisInstance', target: 'available' },
          DETACH: [
            { guard: 'instanceShuttingDown', target: '.heldByTermination' },
            { target: '.detaching', actions: 'acceptDetach' },
          ],
        },
        states: {
          attaching: { after: { attach: { target: 'attached', actions: 'plugIn' } } },
          // kubernetes#31891: the guest still holds this device name, and only a restart frees it.
          stuckAttaching: { on: { GUEST_RESET: { guard: 'onThisInstance', target: 'attaching' } } },
          attached: {},
          // An accepted detach cannot be cancelled, and repeating it changes nothing unless it is forced.
          detaching: {
            after: {
              detach: [{ guard: 'guestWillNotLetGo', target: 'busy' }, { target: '#volume.available' }],
            },
            on: { DETACH: [{ guard: 'forced', actions: assign({ waitsForGuest: false }) }, {}] },
          },
          busy: {
            always: { guard: 'guestLetGo', target: 'detaching' },
            on: { DETACH: [{ guard: 'forced', target: 'detaching', actions: 'acceptDetach' }, {}] },
          },
          // kubernetes-sigs/karpenter#1294: a terminating instance keeps its volumes until the end.
          heldByTermination: { on: { DETACH: {} } },
        },
      },
      deleting: { after: { delete: 'deleted' } },
      deleted: {},
    },
  });
}

const ATTACHMENT_STATES = {
  attaching: 'attaching',
  stuckAttaching: 'attaching',
  attached: 'attached',
  detaching: 'detaching',
  heldByTermination: 'detaching',
  busy: 'busy',
} as const satisfies Record<string, Attachment['state']>;

function recordOf({ value, context }: SnapshotFrom<ReturnType<typeof createMachine>>): VolumeRecord {
  if (typeof value === 'string') return { state: value, attachment: null };
  const { node, device } = context;
  return { state: 'in-use', attachment: { node, device, state: ATTACHMENT_STATES[value.inUse] } };
}

/** An EBS volume as it really is. */
export function volumeActor(config: Config) {
  return defineActor(toEc2.volume, createMachine(config), {
    input: ([volume]) => ({ volume }),
    timers: {
      attach: ({ volume, node }) => flexible({ actor: 'ec2', kind: 'attach-done', volume, node }),
      detach: ({ volume, node }) => flexible({ actor: 'ec2', kind: 'detach-done', volume, node }),
      delete: ({ volume }) => flexible({ actor: 'ec2', kind: 'delete-done', volume }),
    },
    view: (snapshot) => ({ of: 'volume', volume: snapshot.context.volume, record: recordOf(snapshot) }),
  });
}
