import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { CONTROLLER_PROCESS, DRIVER_PROCESS } from '../../../wiring.ts';
import { answerOf, callFailed, type Answer } from '../../answers.ts';
import { answerCreate } from '../../driver.ts';
import type { ProviderError } from '../../errors.ts';
import { FIRST_TOKEN, nextToken } from '../ec2/client-token.ts';
import { callEc2, cancelEc2Call } from '../sdk.ts';
import { toCreation } from './addresses.ts';

export type CreateDiskEvent = { type: 'CALL'; zone: string } | { type: 'CALLER_GONE' } | Answer;

interface Context {
  readonly volume: string;
  readonly zone: string;
  /** `latestClientTokens`, which is only in memory. */
  readonly token: number;
  readonly polls: number;
  readonly error: ProviderError | null;
}

/** `waitForVolume`: the pause before each poll. */
const EARLY_POLLS_MS = [1250, ...Array.from({ length: 10 }, (_, step) => Math.round(500 * 1.5 ** step))];
const STEADY_POLLS_MS = Array.from({ length: 20 }, () => 3000);

function createMachine(config: Config) {
  const { csi, on } = config;
  const self = ({ volume }: Context) =>
    config.cloud.creator(volume, config) as ReturnType<typeof toCreation.driver>;
  const pausesMs = csi?.pollsCreationEarly ? EARLY_POLLS_MS : STEADY_POLLS_MS;
  const stateIn = (event: CreateDiskEvent) => answerOf(event).volume?.state;
  const end = { target: '#createDisk.idle', actions: ['takeError', 'answer'] } as const;
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: CreateDiskEvent },
    guards: {
      callFailed,
      looksUpByName: () => csi?.sendsClientToken === false,
      diskExists: ({ event }) => ['creating', 'available', 'in-use'].includes(stateIn(event) ?? ''),
      rotatesToken: ({ event }) =>
        on['rotate-client-token'] && answerOf(event).error === 'IdempotentParameterMismatch',
      waitsForDisk: () => csi !== null,
      diskAvailable: ({ event }) => stateIn(event) === 'available' || stateIn(event) === 'in-use',
      outOfPolls: ({ context }) => context.polls + 1 >= pausesMs.length,
      deletesUnconfirmedDisk: () => csi?.deletesUnconfirmedDisk === true,
    },
    actions: {
      findByName: ({ context }) =>
        callEc2(self(context), 'create-lookup', {
          call: 'DescribeVolumes',
          volume: context.volume,
          nodes: [],
          byName: true,
        }),
      createVolume({ context }) {
        const { volume, zone, token } = context;
        return callEc2(self(context), 'create', {
          call: 'CreateVolume',
          volume,
          nodes: [],
          zone,
          ...(csi?.sendsClientToken && { token }),
        });
      },
      describeVolume: ({ context }) =>
        callEc2(
          self(context),
          'create-poll',
          { call: 'DescribeVolumes', volume: context.volume, nodes: [] },
          { pauseMs: pausesMs[context.polls] },
        ),
      deleteVolume: ({ context }) =>
        callEc2(self(context), 'create-undo', {
          call: 'DeleteVolume',
          volume: context.volume,
          nodes: [],
          token: context.token,
        }),
      cancelCall: ({ context }) => cancelEc2Call(self(context)),
      takeError: assign({ error: ({ event }) => answerOf(event).error }),
      answer: ({ context: { volume, error } }) => answerCreate(volume, error, config),
    },
  }).createMachine({
    id: 'createDisk',
    context: ({ input }) => ({ ...input, zone: '', token: FIRST_TOKEN, polls: 0, error: null }),
    initial: 'idle',
    on: {
      CALL: {
        target: '.inFlight',
        reenter: true,
        actions: assign(({ event: { zone } }) => ({ zone, polls: 0, error: null })),
      },
    },
    states: {
      idle: {},
      inFlight: {
        initial: 'starting',
        on: { CALLER_GONE: { target: 'idle', actions: 'cancelCall' } },
        states: {
          starting: { always: [{ guard: 'looksUpByName', target: 'lookup' }, { target: 'creating' }] },
          lookup: {
            entry: 'findByName',
            on: {
              ANSWER: [
                { guard: 'callFailed', ...end },
                { guard: 'diskExists', ...end },
                { target: 'creating' },
              ],
            },
          },
          // Without a client token, each try of the SDK after a lost reply makes another disk.
          creating: {
            entry: 'createVolume',
            on: {
              ANSWER: [
                {
                  guard: 'rotatesToken',
                  ...end,
                  actions: [assign({ token: ({ context }) => nextToken(context.token) }), ...end.actions],
                },
                { guard: 'callFailed', ...end },
                { guard: 'waitsForDisk', target: 'polling' },
                end,
              ],
            },
          },
          polling: {
            entry: 'describeVolume',
            on: {
              ANSWER: [
                { guard: 'callFailed', target: 'unconfirmed', actions: 'takeError' },
                { guard: 'diskAvailable', ...end },
                { guard: 'outOfPolls', target: 'unconfirmed', actions: assign({ error: 'poll-timeout' }) },
                {
                  target: 'polling',
                  reenter: true,
                  actions: assign({ polls: ({ context }) => context.polls + 1 }),
                },
              ],
            },
          },
          unconfirmed: {
            always: [
              { guard: 'deletesUnconfirmedDisk', target: 'undoing' },
              { ...end, actions: 'answer' },
            ],
          },
          undoing: { entry: 'deleteVolume', on: { ANSWER: { ...end, actions: 'answer' } } },
        },
      },
    },
  });
}

/** The EBS driver's `CreateVolume`. */
export function driverCreateActor(config: Config) {
  return defineActor(toCreation.driver, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => DRIVER_PROCESS,
  });
}

/** The in-tree `CreateDisk`, for a class that names no KMS key. It then returns without waiting for the disk. */
export function providerCreateActor(config: Config) {
  return defineActor(toCreation.provider, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
  });
}
