import { setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { DRIVER_PROCESS, note, tell } from '../../../wiring.ts';
import { answerOf, callFailed, type Answer } from '../../answers.ts';
import { answerAttacher } from '../../driver.ts';
import type { ProviderError } from '../../errors.ts';
import { callEc2, cancelEc2Call } from '../sdk.ts';
import { toDriver } from './addresses.ts';
import { errorOf, type Pair, type WaitEnded } from './rpc.ts';

export type DriverUnpublishEvent = { type: 'CALL' | 'CALLER_GONE' } | Answer | WaitEnded;

const NOTHING_TO_DETACH: ReadonlySet<ProviderError | null> = new Set([
  'instance-not-found',
  'IncorrectState',
  'InvalidAttachment.NotFound',
  'InvalidVolume.NotFound',
] as const);

function finish(error: ProviderError | null) {
  return { target: '#unpublish.idle', actions: ['releaseName', { type: 'answer', params: error }] } as const;
}

function createMachine(config: Config) {
  const { on } = config;
  const self = ({ volume, node }: Pair) => toDriver.unpublish(volume, node);
  return setup({
    types: {} as { context: Pair; input: Pair; events: DriverUnpublishEvent },
    guards: {
      callFailed,
      locksCalls: () => on['publish-inflight-lock'],
      instanceNotFound: ({ event }) => answerOf(event).instances[0]?.state === 'unknown',
    },
    actions: {
      describeInstance: ({ context }) =>
        callEc2(self(context), 'detach-lookup', {
          call: 'DescribeInstances',
          volume: context.volume,
          nodes: [context.node],
        }),
      detachVolume: ({ context }) =>
        callEc2(self(context), 'detach', {
          call: 'DetachVolume',
          volume: context.volume,
          nodes: [context.node],
        }),
      waitForDetached: ({ context: { volume, node } }) =>
        tell(toDriver.waiter(volume, node, 'detached'), { type: 'WAIT', device: '', alreadyAssigned: false }),
      releaseName: ({ context: { volume, node } }) =>
        tell(toDriver.deviceNames(node), { type: 'RELEASE', volume }),
      report: ({ context: { volume, node } }, kind: 'driver-called' | 'driver-cancelled') =>
        note({ kind, rpc: 'unpublish', volume, node }),
      abandon: ({ context }) => [
        cancelEc2Call(self(context)),
        tell(toDriver.waiter(context.volume, context.node, 'detached'), { type: 'CANCEL' }),
      ],
      answer({ context, event }, reason: ProviderError | null) {
        const error = reason ?? errorOf(event);
        const skipped = on['unpublish-notfound-ok'] && NOTHING_TO_DETACH.has(error);
        return answerAttacher('unpublish', context, { error: skipped ? null : error, skipped }, config);
      },
    },
  }).createMachine({
    id: 'unpublish',
    context: ({ input }) => ({ ...input }),
    initial: 'idle',
    states: {
      idle: { on: { CALL: 'inFlight' } },
      inFlight: {
        entry: { type: 'report', params: 'driver-called' },
        initial: 'lookup',
        on: {
          CALL: [
            { guard: 'locksCalls', actions: { type: 'answer', params: 'call-in-flight' } },
            { target: '.lookup', reenter: true, actions: 'abandon' },
          ],
          CALLER_GONE: {
            guard: 'locksCalls',
            target: 'idle',
            actions: ['abandon', 'releaseName', { type: 'report', params: 'driver-cancelled' }],
          },
        },
        states: {
          lookup: {
            entry: 'describeInstance',
            on: {
              ANSWER: [
                { guard: 'callFailed', ...finish(null) },
                { guard: 'instanceNotFound', ...finish('instance-not-found') },
                { target: 'detaching' },
              ],
            },
          },
          // It is sent whatever the instance lists, and never with Force.
          detaching: {
            entry: 'detachVolume',
            on: { ANSWER: [{ guard: 'callFailed', ...finish(null) }, { target: 'waiting' }] },
          },
          waiting: { entry: 'waitForDetached', on: { WAIT_ENDED: finish(null) } },
        },
      },
    },
  });
}

/** The EBS driver's `ControllerUnpublishVolume` for one volume and instance. */
export function driverUnpublishActor(config: Config) {
  return defineActor(toDriver.unpublish, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    process: () => DRIVER_PROCESS,
  });
}
