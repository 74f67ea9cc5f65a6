import { assign, setup, type SnapshotFrom } from 'xstate';
import type { Config } from '../../../config.ts';
import { toCsi } from '../../../csi/addresses.ts';
import { defineActor, has } from '../../../define-actor.ts';
import { flexible } from '../../../events.ts';
import { note, tellLast } from '../../../wiring.ts';
import type { Creation, VolumeRecord } from '../../records.ts';
import { toOpenStack } from './addresses.ts';

/** All but the first two are Nova's calls to Cinder. */
export type VolumeEvent =
  | { type: 'CREATE'; creation: Creation }
  | { type: 'DELETE' }
  | { type: 'ALREADY_ATTACHED' | 'RESERVE'; node: string; device: string }
  | { type: 'CONNECT' | 'COMPLETE' | 'BEGIN_DETACHING' | 'ROLL_DETACHING' | 'RELEASE' };

interface Context {
  readonly volume: string;
  readonly existedAtStart: boolean;
  readonly creation: Creation | null;
  readonly node: string;
  readonly device: string;
}

function createMachine({ ms, csi, novaReserves }: Config) {
  const release = { target: 'available', actions: ['wakeAttacher', 'forgetServer'] } as const;
  // Cinder makes a new volume at every call. Only the latest is followed.
  const createAgain = { target: 'creating', reenter: true, actions: ['orphan', 'acceptCreate'] } as const;
  const create = { target: 'creating', actions: 'acceptCreate' } as const;

  return setup({
    types: {} as { context: Context; input: Pick<Context, 'volume' | 'existedAtStart'>; events: VolumeEvent },
    guards: {
      existedAtStart: ({ context }) => context.existedAtStart,
      hasReservedStatus: () => novaReserves,
    },
    actions: {
      takeServer: assign(({ event }) =>
        has(event, 'node') ? { node: event.node, device: event.device } : {},
      ),
      forgetServer: assign({ node: '', device: '' }),
      acceptCreate: assign(({ event }) => (event.type === 'CREATE' ? { creation: event.creation } : {})),
      orphan: ({ context: { volume } }) => note({ kind: 'disk-orphaned', volume }),
      wakeAttacher: ({ context: { volume, node } }) =>
        csi?.reconcilesAttachments ? tellLast(toCsi.attacher(volume, node), { type: 'LIST_CHANGED' }) : [],
    },
    delays: { create: ms.createVolume, delete: ms.deleteVolume },
  }).createMachine({
    id: 'cinderVolume',
    context: ({ input }) => ({ ...input, creation: null, node: '', device: '' }),
    initial: 'absent',
    states: {
      absent: { always: { guard: 'existedAtStart', target: 'available' }, on: { CREATE: create } },
      creating: { after: { create: 'available' }, on: { CREATE: createAgain } },
      available: {
        on: {
          RESERVE: [
            { guard: 'hasReservedStatus', target: 'reserved', actions: 'takeServer' },
            { target: 'attaching', actions: 'takeServer' },
          ],
          ALREADY_ATTACHED: { target: 'inUse', actions: 'takeServer' },
          CREATE: createAgain,
          DELETE: 'deleting',
        },
      },
      reserved: { on: { CONNECT: 'attaching', RELEASE: release } },
      attaching: { on: { COMPLETE: { target: 'inUse', actions: 'wakeAttacher' }, RELEASE: release } },
      inUse: { on: { BEGIN_DETACHING: 'detaching', RELEASE: release } },
      detaching: { on: { RELEASE: release, ROLL_DETACHING: 'inUse' } },
      deleting: { after: { delete: 'deleted' }, on: { CREATE: create } },
      deleted: { on: { CREATE: create } },
    },
  });
}

function recordOf({
  value,
  context: { node, device },
}: SnapshotFrom<ReturnType<typeof createMachine>>): VolumeRecord {
  if (value === 'inUse')
    return { state: 'in-use', status: 'in-use', attachment: { node, device, state: 'attached' } };
  if (value !== 'reserved' && value !== 'attaching' && value !== 'detaching')
    return { state: value, attachment: null };
  return {
    state: 'in-use',
    status: value,
    attachment: { node, device, state: value === 'detaching' ? value : 'attaching' },
  };
}

/** Cinder's record of a volume. It does nothing to a server: Nova does that, and tells it. */
export function volumeActor(config: Config) {
  return defineActor(toOpenStack.volume, createMachine(config), {
    input: ([volume], world) => ({ volume, existedAtStart: !world.volume(volume).bindingMode }),
    timers: {
      create: ({ volume }) => flexible({ actor: 'cinder', kind: 'create-done', volume }),
      delete: ({ volume }) => flexible({ actor: 'cinder', kind: 'delete-done', volume }),
    },
    view: (snapshot) => ({
      of: 'volume',
      volume: snapshot.context.volume,
      record: recordOf(snapshot),
      creation: snapshot.context.creation,
      isOverLimit: false,
    }),
  });
}
