import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor, has } from '../../../define-actor.ts';
import { flexible, timer } from '../../../events.ts';
import { toKubelet } from '../../../kubelet/addresses.ts';
import { tell } from '../../../wiring.ts';
import { toOpenStack } from './addresses.ts';
import type { NovaKind } from './index.ts';
import type { VolumeEvent } from './volume.ts';

export type MappingEvent =
  | { type: 'ALREADY_ATTACHED'; device: string }
  | { type: 'ATTACH'; device: string; takesMs: number }
  | { type: 'DETACH'; takesMs: number }
  | { type: 'GRANTED' }
  | { type: 'GUEST'; holds: boolean }
  | { type: 'GUEST_RESET' | 'INSTANCE_TERMINATED'; node: string };

interface Context {
  readonly volume: string;
  readonly node: string;
  /** It refuses to give up a disk that it has open. Otherwise the disk is pulled from under it. */
  readonly guestMayRefuse: boolean;
  readonly guestHolds: boolean;
  readonly device: string;
  readonly takesMs: number;
  readonly tries: number;
}

/** `[libvirt] device_detach_attempts` and `device_detach_timeout`. */
export const DETACH_TRIES = 8;
const DETACH_TRY_MS = 20_000;

function createMachine({ ms }: Config) {
  const cinder = (type: Exclude<VolumeEvent, { node: string } | { creation: unknown }>['type']) =>
    ({ type: 'tellCinder', params: type }) as const;
  const unplugged = { target: '#mapping.mapped.unmapping', actions: ['unplug', cinder('RELEASE')] } as const;

  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'node' | 'guestMayRefuse'>;
      events: MappingEvent;
    },
    guards: {
      onThisServer: ({ context, event }) => has(event, 'node') && event.node === context.node,
      guestLetsGo: ({ context }) => !(context.guestHolds && context.guestMayRefuse),
      outOfTries: ({ context }) => context.tries >= DETACH_TRIES,
    },
    actions: {
      accept: assign(({ event }) => ({
        ...(has(event, 'device') && { device: event.device }),
        ...(has(event, 'takesMs') && { takesMs: event.takesMs }),
      })),
      claimVolume: ({ context: { volume, node, device } }, type: 'RESERVE' | 'ALREADY_ATTACHED') =>
        tell(toOpenStack.volume(volume), { type, node, device }),
      tellCinder: ({ context }, type: ReturnType<typeof cinder>['params']) =>
        tell(toOpenStack.volume(context.volume), { type }),
      lock: ({ context: { volume, node } }, type: 'ACQUIRE' | 'RELEASE') =>
        tell(toOpenStack.lock(node), { type, volume }),
      plugIn: ({ context: { volume, node, device } }) =>
        tell(toKubelet.device(volume, node), { type: 'PLUGGED', device }),
      unplug: ({ context: { volume, node } }) => tell(toKubelet.device(volume, node), { type: 'UNPLUGGED' }),
      countTry: assign({ tries: ({ context }) => context.tries + 1 }),
      finish: assign({ tries: 0, takesMs: 0 }),
    },
    delays: {
      connect: ms.ec2Latency,
      attach: ({ context }) => context.takesMs,
      detach: ({ context }) => context.takesMs,
      detachTry: DETACH_TRY_MS,
      unmap: ms.ec2Latency,
    },
  }).createMachine({
    id: 'mapping',
    context: ({ input }) => ({ ...input, guestHolds: false, device: '', takesMs: 0, tries: 0 }),
    initial: 'none',
    on: { GUEST: { actions: assign({ guestHolds: ({ event }) => event.holds }) } },
    states: {
      none: {
        entry: assign({ device: '' }),
        on: {
          ATTACH: { target: 'mapped', actions: ['accept', { type: 'claimVolume', params: 'RESERVE' }] },
          ALREADY_ATTACHED: {
            target: 'mapped.attached',
            actions: ['accept', { type: 'claimVolume', params: 'ALREADY_ATTACHED' }, 'plugIn'],
          },
        },
      },
      mapped: {
        initial: 'attaching',
        // A deleted server's volumes go straight to available.
        on: {
          INSTANCE_TERMINATED: {
            guard: 'onThisServer',
            target: 'none',
            actions: ['unplug', cinder('RELEASE')],
          },
        },
        states: {
          attaching: {
            entry: { type: 'lock', params: 'ACQUIRE' },
            exit: [{ type: 'lock', params: 'RELEASE' }, 'finish'],
            initial: 'queued',
            states: {
              queued: { on: { GRANTED: 'connecting' } },
              connecting: { after: { connect: { target: 'pluggingIn', actions: cinder('CONNECT') } } },
              pluggingIn: {
                after: {
                  attach: { target: '#mapping.mapped.attached', actions: ['plugIn', cinder('COMPLETE')] },
                },
              },
            },
          },
          attached: {
            on: { DETACH: { target: 'detaching', actions: ['accept', cinder('BEGIN_DETACHING')] } },
          },
          detaching: {
            entry: { type: 'lock', params: 'ACQUIRE' },
            exit: [{ type: 'lock', params: 'RELEASE' }, 'finish'],
            initial: 'queued',
            states: {
              queued: { on: { GRANTED: 'unplugging' } },
              unplugging: {
                after: { detach: [{ guard: 'guestLetsGo', ...unplugged }, { target: 'refused' }] },
              },
              // The caller was told long ago that the detach is accepted, and hears nothing of this.
              refused: {
                entry: 'countTry',
                after: {
                  detachTry: [
                    { guard: 'guestLetsGo', ...unplugged },
                    {
                      guard: 'outOfTries',
                      target: '#mapping.mapped.attached',
                      actions: cinder('ROLL_DETACHING'),
                    },
                    { target: 'refused', reenter: true },
                  ],
                },
              },
            },
          },
          // Cinder says available before Nova has dropped its mapping.
          unmapping: { after: { unmap: '#mapping.none' }, on: { INSTANCE_TERMINATED: {} } },
        },
      },
    },
  });
}

/** Nova's block device mapping of one volume on one server, and the compute host's work on it. */
export function mappingActor(config: Config) {
  const about = ({ volume, node }: Context, kind: NovaKind) =>
    ({ actor: 'nova', kind, volume, node }) as const;
  return defineActor(toOpenStack.mapping, createMachine(config), {
    input: ([volume, node], world) => ({
      volume,
      node,
      guestMayRefuse: world.node(node).mountedDetach === 'stays-busy',
    }),
    timers: {
      connect: (pair) => flexible(about(pair, 'attach-begins')),
      attach: (pair) => flexible(about(pair, 'attach-done')),
      detach: (pair) => flexible(about(pair, 'detach-done')),
      detachTry: (pair) => timer(about(pair, 'detach-retry')),
      unmap: (pair) => flexible(about(pair, 'unmapped')),
    },
    view: ({ value, context: { volume, node, device } }) => ({
      of: 'mapping',
      volume,
      node,
      device: value === 'none' ? null : device,
    }),
  });
}
