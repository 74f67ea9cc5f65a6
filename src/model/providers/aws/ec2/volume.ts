import { assign, setup, type SnapshotFrom } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor, has } from '../../../define-actor.ts';
import { flexible, timer } from '../../../events.ts';
import { toKubelet } from '../../../kubelet/addresses.ts';
import { note, tell } from '../../../wiring.ts';
import type { Creation, Attachment, VolumeRecord } from '../../records.ts';
import { toEc2 } from './addresses.ts';

export type VolumeEvent =
  | { type: 'ALREADY_ATTACHED'; node: string; device: string }
  | {
      type: 'ATTACH';
      node: string;
      device: string;
      deviceUnreleased: boolean;
      isOverLimit: boolean;
      takesMs: number;
    }
  | { type: 'DETACH'; force: boolean; waitsForGuest: boolean; instanceShuttingDown: boolean; takesMs: number }
  | { type: 'CREATE'; creation: Creation; discards: boolean }
  /** `DISCARD` deletes a disk for which there is no PV. */
  | { type: 'DELETE' | 'DISCARD' }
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
  readonly existedAtStart: boolean;
  readonly creation: Creation | null;
}

/** How long EC2 refuses the token of a disk that is gone, as users have found. */
const TOKEN_LIFE_MS = 12 * 3_600_000;

const UNATTACHED = { node: '', device: '', takesMs: 0, guestHolds: false, waitsForGuest: false };

function create<const Actions extends readonly string[]>(...actions: Actions) {
  return [
    { guard: 'willBeDiscarded', target: 'creatingInVain', reenter: true, actions },
    { target: 'creating', reenter: true, actions },
  ] as const;
}

function createMachine({ ms, on }: Config) {
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'volume' | 'existedAtStart'>; events: VolumeEvent },
    guards: {
      onThisInstance: ({ context, event }) => has(event, 'node') && event.node === context.node,
      deviceNameUnreleased: ({ event }) => event.type === 'ATTACH' && event.deviceUnreleased,
      existedAtStart: ({ context }) => context.existedAtStart,
      overLimit: ({ event }) => event.type === 'ATTACH' && event.isOverLimit,
      willBeDiscarded: ({ event }) => event.type === 'CREATE' && event.discards,
      // A driver that rotates its token never sends that one again, so its end would change nothing.
      hasToken: ({ context }) => !on['rotate-client-token'] && (context.creation?.token ?? null) !== null,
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
      acceptCreate: assign(({ event }) => (event.type === 'CREATE' ? { creation: event.creation } : {})),
      // Only the latest disk is followed. Nothing in the cluster knows the id of the one before.
      orphan: ({ context: { volume } }) => note({ kind: 'disk-orphaned', volume }),
      forgetToken: assign({
        creation: ({ context: { creation } }) => creation && { ...creation, token: null },
      }),
      plugIn: ({ context: { volume, node, device } }) =>
        tell(toKubelet.device(volume, node), { type: 'PLUGGED', device }),
      unplug: ({ context: { volume, node } }) => tell(toKubelet.device(volume, node), { type: 'UNPLUGGED' }),
      clearAttachment: assign(UNATTACHED),
    },
    delays: {
      attach: ({ context }) => context.takesMs,
      detach: ({ context }) => context.takesMs,
      delete: ms.deleteVolume,
      create: ms.createVolume,
      tokenLife: TOKEN_LIFE_MS,
    },
  }).createMachine({
    id: 'volume',
    context: ({ input }) => ({ ...input, ...UNATTACHED, creation: null }),
    initial: 'absent',
    states: {
      absent: {
        always: [
          { guard: 'existedAtStart', target: 'available' },
          { guard: 'hasToken', target: 'discarded' },
        ],
        on: { CREATE: create('acceptCreate') },
      },
      creating: { after: { create: 'available' }, on: { CREATE: create('orphan', 'acceptCreate') } },
      // As when the key that is to encrypt it is denied. Nothing tells the caller why.
      creatingInVain: { after: { create: 'absent' }, on: { CREATE: create('acceptCreate') } },
      discarded: {
        after: { tokenLife: { target: 'absent', actions: 'forgetToken' } },
        on: { CREATE: create('acceptCreate') },
      },
      available: {
        on: {
          CREATE: create('orphan', 'acceptCreate'),
          DISCARD: 'absent',
          ALREADY_ATTACHED: {
            target: 'inUse.attached',
            actions: [assign(({ event: { node, device } }) => ({ node, device })), 'plugIn'],
          },
          ATTACH: [
            { guard: 'overLimit', target: 'inUse.overLimit', actions: 'acceptAttach' },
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
          // Whether a slot that comes free would let it finish is not known. Here only a detach ends it.
          overLimit: {},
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
      deleting: { after: { delete: 'deleted' }, on: { CREATE: create('acceptCreate') } },
      deleted: { on: { CREATE: create('acceptCreate') } },
    },
  });
}

const ATTACHMENT_STATES = {
  attaching: 'attaching',
  stuckAttaching: 'attaching',
  overLimit: 'attaching',
  attached: 'attached',
  detaching: 'detaching',
  heldByTermination: 'detaching',
  busy: 'busy',
} as const satisfies Record<string, Attachment['state']>;

function recordOf({ value, context }: SnapshotFrom<ReturnType<typeof createMachine>>): VolumeRecord {
  if (value === 'creatingInVain') return { state: 'creating', attachment: null };
  if (typeof value === 'string') return { state: value === 'discarded' ? 'absent' : value, attachment: null };
  const { node, device } = context;
  return { state: 'in-use', attachment: { node, device, state: ATTACHMENT_STATES[value.inUse] } };
}

/** An EBS volume as it really is. */
export function volumeActor(config: Config) {
  return defineActor(toEc2.volume, createMachine(config), {
    input: ([volume], world) => ({ volume, existedAtStart: !world.volume(volume).bindingMode }),
    timers: {
      attach: ({ volume, node }) => flexible({ actor: 'ec2', kind: 'attach-done', volume, node }),
      detach: ({ volume, node }) => flexible({ actor: 'ec2', kind: 'detach-done', volume, node }),
      create: ({ volume }) => flexible({ actor: 'ec2', kind: 'create-done', volume }),
      tokenLife: ({ volume }) => timer({ actor: 'ec2', kind: 'token-expired', volume }),
      delete: ({ volume }) => flexible({ actor: 'ec2', kind: 'delete-done', volume }),
    },
    view: (snapshot) => ({
      of: 'volume',
      volume: snapshot.context.volume,
      record: recordOf(snapshot),
      creation: snapshot.context.creation,
      isOverLimit: snapshot.matches({ inUse: 'overLimit' }),
    }),
  });
}
