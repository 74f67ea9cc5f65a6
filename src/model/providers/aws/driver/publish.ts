import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { DRIVER_PROCESS, note, tell } from '../../../wiring.ts';
import { answerOf, callFailed, type Answer } from '../../answers.ts';
import { answerAttacher } from '../../driver.ts';
import type { ProviderError } from '../../errors.ts';
import { callEc2, cancelEc2Call } from '../sdk.ts';
import { toDriver } from './addresses.ts';
import { errorOf, type Pair, type WaitEnded } from './rpc.ts';

export type DriverPublishEvent =
  | { type: 'CALL' | 'CALLER_GONE' }
  | { type: 'DEVICE_NAME'; device: string | undefined; alreadyAssigned: boolean }
  | Answer
  | WaitEnded;

interface Context extends Pair {
  readonly device: string;
  readonly alreadyAssigned: boolean;
}

function fail(error: ProviderError | null) {
  return { target: '#publish.idle', actions: { type: 'answer', params: error } } as const;
}

function createMachine(config: Config) {
  const self = ({ volume, node }: Pair) => toDriver.publish(volume, node);
  return setup({
    types: {} as { context: Context; input: Pair; events: DriverPublishEvent },
    guards: {
      callFailed,
      prechecks: () => config.csi?.publishPrechecks === true,
      locksCalls: () => config.on['publish-inflight-lock'],
      instanceNotFound: ({ event }) => answerOf(event).instances[0]?.state === 'unknown',
      noNameLeft: ({ event }) => event.type === 'DEVICE_NAME' && event.device === undefined,
      alreadyAssigned: ({ context }) => context.alreadyAssigned,
      deviceNameRefused: ({ event }) => errorOf(event) === 'InvalidParameterValue',
      waitFailed: ({ event }) => errorOf(event) !== null,
    },
    actions: {
      describeInstance: ({ context }, purpose: 'precheck' | 'lookup') =>
        callEc2(self(context), purpose, {
          call: 'DescribeInstances',
          volume: context.volume,
          nodes: [context.node],
        }),
      describeVolume: ({ context }) =>
        callEc2(self(context), 'precheck', {
          call: 'DescribeVolumes',
          volume: context.volume,
          nodes: [context.node],
        }),
      reserveName: ({ context: { volume, node }, event }) =>
        tell(toDriver.deviceNames(node), {
          type: 'RESERVE',
          volume,
          mappings: answerOf(event).instances[0]?.mappings ?? [],
        }),
      reportName: ({ context: { volume, node, device, alreadyAssigned } }) =>
        note({ kind: 'device-assigned', volume, node, device, alreadyAttached: alreadyAssigned }),
      releaseName: ({ context: { volume, node } }) =>
        tell(toDriver.deviceNames(node), { type: 'RELEASE', volume }),
      markNameBad: ({ context: { node, device } }) =>
        tell(toDriver.deviceNames(node), { type: 'REFUSED', device }),
      attachVolume: ({ context }) =>
        callEc2(self(context), 'attach', {
          call: 'AttachVolume',
          volume: context.volume,
          nodes: [context.node],
          device: context.device,
        }),
      waitForAttached: ({ context: { volume, node, device, alreadyAssigned } }) =>
        tell(toDriver.waiter(volume, node, 'attached'), { type: 'WAIT', device, alreadyAssigned }),
      report: ({ context: { volume, node } }, kind: 'driver-called' | 'driver-cancelled') =>
        note({ kind, rpc: 'publish', volume, node }),
      abandon: ({ context }) => [
        cancelEc2Call(self(context)),
        tell(toDriver.waiter(context.volume, context.node, 'attached'), { type: 'CANCEL' }),
      ],
      answer: ({ context, event }, reason: ProviderError | null) =>
        answerAttacher(
          'publish',
          context,
          { error: reason ?? errorOf(event), device: context.device },
          config,
        ),
    },
  }).createMachine({
    id: 'publish',
    context: ({ input }) => ({ ...input, device: '', alreadyAssigned: false }),
    initial: 'idle',
    states: {
      idle: { on: { CALL: 'inFlight' } },
      inFlight: {
        entry: { type: 'report', params: 'driver-called' },
        initial: 'starting',
        on: {
          CALL: [
            { guard: 'locksCalls', actions: { type: 'answer', params: 'call-in-flight' } },
            { target: '.starting', reenter: true, actions: 'abandon' },
          ],
          CALLER_GONE: {
            guard: 'locksCalls',
            target: 'idle',
            actions: ['abandon', { type: 'report', params: 'driver-cancelled' }],
          },
        },
        states: {
          starting: { always: [{ guard: 'prechecks', target: 'checkingInstance' }, { target: 'lookup' }] },
          // `IsExistInstance` takes any error, throttling included, for a missing instance.
          checkingInstance: {
            entry: { type: 'describeInstance', params: 'precheck' },
            on: {
              ANSWER: [
                { guard: 'callFailed', ...fail('instance-not-found') },
                { guard: 'instanceNotFound', ...fail('instance-not-found') },
                { target: 'checkingVolume' },
              ],
            },
          },
          checkingVolume: {
            entry: 'describeVolume',
            on: { ANSWER: [{ guard: 'callFailed', ...fail(null) }, { target: 'lookup' }] },
          },
          lookup: {
            entry: { type: 'describeInstance', params: 'lookup' },
            on: {
              ANSWER: [
                { guard: 'callFailed', ...fail(null) },
                { guard: 'instanceNotFound', ...fail('instance-not-found') },
                { target: 'reserving', actions: 'reserveName' },
              ],
            },
          },
          reserving: {
            on: {
              DEVICE_NAME: [
                { guard: 'noNameLeft', ...fail('no-device-name') },
                {
                  target: 'named',
                  actions: assign(({ event }) => ({
                    device: event.device ?? '',
                    alreadyAssigned: event.alreadyAssigned,
                  })),
                },
              ],
            },
          },
          named: {
            entry: 'reportName',
            always: [{ guard: 'alreadyAssigned', target: 'waiting' }, { target: 'attaching' }],
          },
          // No version looks at who holds the volume first, or detaches it from another holder.
          attaching: {
            entry: 'attachVolume',
            on: {
              ANSWER: [
                {
                  guard: 'deviceNameRefused',
                  target: '#publish.idle',
                  actions: ['markNameBad', 'releaseName', { type: 'answer', params: null }],
                },
                {
                  guard: 'callFailed',
                  target: '#publish.idle',
                  actions: ['releaseName', { type: 'answer', params: null }],
                },
                { target: 'waiting' },
              ],
            },
          },
          // A failed wait keeps the reservation, so that the retry finds the volume already assigned.
          waiting: {
            entry: 'waitForAttached',
            on: {
              WAIT_ENDED: [
                { guard: 'waitFailed', ...fail(null) },
                { target: '#publish.idle', actions: ['releaseName', { type: 'answer', params: null }] },
              ],
            },
          },
        },
      },
    },
  });
}

/** The EBS driver's `ControllerPublishVolume` for one volume and instance. */
export function driverPublishActor(config: Config) {
  return defineActor(toDriver.publish, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    process: () => DRIVER_PROCESS,
  });
}
