import { assign, setup } from 'xstate';
import type { Address } from '../../../engine/outputs.ts';
import type { Config } from '../../config.ts';
import { defineActor } from '../../define-actor.ts';
import { flexible, jittered, timer, type Subject } from '../../events.ts';
import { CONTROLLER_PROCESS, DRIVER_PROCESS, note, send, tell, type Output } from '../../wiring.ts';
import type { Answer } from '../answers.ts';
import { isDriver, partyOf, type PendingCall } from '../callers.ts';
import { refusal, type CloudAnswer, type CloudRequest } from '../records.ts';
import { toDriver } from './driver/addresses.ts';
import { toEc2 } from './ec2/addresses.ts';
import { toProvider } from './in-tree/addresses.ts';
import { awsIn } from './state.ts';

/** Why a call is made. It ends the call's event ids, so these names are public. */
export type Purpose =
  | 'lookup'
  | 'precheck'
  | 'holder'
  | 'attach'
  | 'attach-poll'
  | 'detach-check'
  | 'detach-lookup'
  | 'detach'
  | 'detach-poll'
  | 'delete-precheck'
  | 'delete-holder'
  | 'delete'
  | 'create-lookup'
  | 'create'
  | 'create-poll'
  | 'create-undo'
  | 'sync'
  | 'node-check';

interface Reply {
  readonly type: 'REPLY';
  readonly call: CloudRequest['call'];
  readonly answer: CloudAnswer;
  readonly throttledByEdit: boolean;
}

export type SdkEvent = { type: 'CALL'; call: PendingCall<Purpose> } | { type: 'CANCEL' } | Reply;

function sdkOf(caller: Address<Answer>): Address<SdkEvent> {
  return (isDriver(caller) ? toDriver.sdk : toProvider.sdk)(caller.kind, ...caller.names);
}

/** The caller stops waiting. A request that is already on its way still takes effect. */
export function cancelEc2Call(caller: Address<Answer>): Output {
  return tell(sdkOf(caller), { type: 'CANCEL' });
}

/** Makes one EC2 call through the SDK. The caller gets an `ANSWER`, after the SDK's own retries. */
export function callEc2(
  caller: Address<Answer>,
  purpose: Purpose,
  request: CloudRequest,
  { pauseMs = 0, node }: { readonly pauseMs?: number; readonly node?: string } = {},
): Output {
  return tell(sdkOf(caller), {
    type: 'CALL',
    call: { caller, purpose, request, pauseMs, node },
  });
}

interface Context {
  readonly call: PendingCall<Purpose> | null;
  readonly retries: number;
  readonly wasThrottled: boolean;
  readonly throttledByEdit: boolean;
  readonly crossRequestDelayMs: number;
}

const IDLE: Context = {
  call: null,
  retries: 0,
  wasThrottled: false,
  throttledByEdit: false,
  crossRequestDelayMs: 0,
};
const PROVIDER_TRIES = 4;

export function sdkTries({ csi }: Config): number {
  return csi?.sdkTries ?? PROVIDER_TRIES;
}
/** The second SDK's ceiling on the sleep between tries. */
const LONGEST_SLEEP_MS = 20_000;
const BATCH_DESCRIBE_TIMEOUT_MS = 30_000;
const RETRY_SUFFIX = '-retry';

function subjectOf({ call, retries }: Context): Subject {
  const detail = `${call?.purpose}${retries > 0 ? RETRY_SUFFIX : ''}`;
  return { call: call?.request.call, volume: call?.request.volume, node: call?.node, detail };
}

/** After a throttle the SDK sleeps 2^n times 500 to 1000 ms; after other errors, a few tens of milliseconds. */
function retrySleepMs({ retries, wasThrottled }: Context): number {
  return Math.min((wasThrottled ? 500 : 30) * 2 ** (retries - 1), LONGEST_SLEEP_MS / 2);
}

function createMachine({ ms }: Config, tries: number, limitsDescribes: boolean) {
  const sendOrWait = [
    { guard: 'recentlyThrottled', target: '#holdingBack' },
    { target: '#inFlight' },
  ] as const;
  const sdk = setup({
    types: {} as { context: Context; events: SdkEvent & { crossRequestDelayMs?: number } },
    guards: {
      recentlyThrottled: ({ event }) => (event.crossRequestDelayMs ?? 0) > 0,
      isBatchedDescribe: ({ context }) => context.call?.request.call.startsWith('Describe') === true,
      answersAbandonedCall: ({ context, event }) =>
        event.type === 'REPLY' && event.call !== context.call?.request.call,
      retryable: ({ context, event }) =>
        event.type === 'REPLY' &&
        context.retries + 1 < tries &&
        (event.answer.error === 'RequestLimitExceeded' || event.answer.error === 'RequestError'),
    },
    actions: {
      holdBack: assign({ crossRequestDelayMs: ({ event }) => event.crossRequestDelayMs ?? 0 }),
      reportDelay: ({ context }) => note({ kind: 'request-held-back', delayMs: context.crossRequestDelayMs }),
      sendRequest({ context }) {
        if (!context.call) return [];
        const { caller, request } = context.call;
        const subject = subjectOf(context);
        const route = flexible({ actor: partyOf(context.call), kind: 'call-reply', ...subject });
        const address = sdkOf(caller);
        return send(
          toEc2.api(),
          {
            type: 'REQUEST',
            request,
            byHand: false,
            throttledByEdit: context.throttledByEdit,
            caller: { address, route },
          },
          ms.ec2Latency,
          flexible({ actor: 'ec2', kind: 'call', ...subject }),
        );
      },
      answerCaller({ context: { call }, event }) {
        const answer = event.type === 'REPLY' ? event.answer : refusal('RequestCanceled');
        return [
          note({ kind: 'cloud-replied', answer, final: true }),
          ...(call ? [tell(call.caller, { type: 'ANSWER', answer })] : []),
        ];
      },
      reset: assign(IDLE),
    },
    delays: {
      // One millisecond keeps a request apart from the reply that led to it.
      pause: ({ context }) => Math.max(1, context.call?.pauseMs ?? 0),
      retrySleep: ({ context }) => retrySleepMs(context),
      crossRequestDelay: ({ context }) => context.crossRequestDelayMs,
      batchTimeout: BATCH_DESCRIBE_TIMEOUT_MS,
    },
  });
  const request = sdk.createStateConfig({
    initial: 'inFlight',
    states: {
      holdingBack: {
        id: 'holdingBack',
        entry: ['holdBack', 'reportDelay'],
        after: { crossRequestDelay: 'inFlight' },
      },
      inFlight: {
        id: 'inFlight',
        entry: [assign({ crossRequestDelayMs: 0 }), 'sendRequest'],
        on: {
          REPLY: [
            { guard: 'answersAbandonedCall' },
            {
              guard: 'retryable',
              target: 'sleeping',
              actions: [
                ({ event: { answer } }) => note({ kind: 'cloud-replied', answer, final: false }),
                assign(({ context, event }) => ({
                  retries: context.retries + 1,
                  wasThrottled: event.answer.error === 'RequestLimitExceeded',
                  throttledByEdit: event.throttledByEdit,
                })),
              ],
            },
            { target: '#sdk.idle', actions: ['answerCaller', 'reset'] },
          ],
        },
      },
      sleeping: { after: { retrySleep: sendOrWait } },
    },
  });
  // The driver's batcher gives a Describe call a time limit, which runs beside all its tries.
  const withinLimit = sdk.createStateConfig({
    type: 'parallel',
    states: {
      request,
      limit: {
        initial: 'none',
        states: {
          none: { always: { guard: 'isBatchedDescribe', target: 'running' } },
          running: { after: { batchTimeout: { target: '#sdk.idle', actions: ['answerCaller', 'reset'] } } },
        },
      },
    },
  });
  return sdk.createMachine({
    id: 'sdk',
    context: IDLE,
    initial: 'idle',
    // A caller that has given up on its last call may make another.
    on: {
      CANCEL: { target: '.idle', actions: 'reset' },
      CALL: {
        target: '.pausing',
        reenter: true,
        actions: assign(({ event }) => ({ ...IDLE, call: event.call })),
      },
    },
    states: {
      idle: {},
      pausing: { after: { pause: sendOrWait } },
      ...(limitsDescribes ? { trying: withinLimit } : request.states),
    },
  });
}

function about(context: Context, kind: 'call' | 'call-delayed') {
  return { actor: partyOf(context.call), kind, ...subjectOf(context) } as const;
}

const TIMERS = {
  pause: (context: Context) => (context.call?.pauseMs ? timer : flexible)(about(context, 'call')),
  retrySleep: (context: Context) => jittered(about(context, 'call'), retrySleepMs(context)),
  crossRequestDelay: (context: Context) => timer(about(context, 'call-delayed')),
  batchTimeout: (context: Context) => timer({ actor: 'driver', kind: 'call-timeout', ...subjectOf(context) }),
};

/** The AWS SDK's handling of one call, with the provider's cross-request delay in front of each try. */
export function sdkActor(config: Config) {
  return defineActor(toProvider.sdk, createMachine(config, PROVIDER_TRIES, false), {
    input: () => ({}),
    process: () => CONTROLLER_PROCESS,
    timers: TIMERS,
    facts: {
      crossRequestDelayMs: ({ timer }, _, world, { nowMs }) =>
        (timer === 'pause' || timer === 'retrySleep') &&
        (awsIn(world).crossRequestDelay.delayAt(nowMs) || undefined),
    },
    affect(message, _, world, { nowMs }) {
      const { crossRequestDelay } = awsIn(world);
      if (message.timer === 'pause' || message.timer === 'retrySleep') crossRequestDelay.countRequest(nowMs);
      else if (message.type === 'REPLY' && message.answer.error === 'RequestLimitExceeded')
        crossRequestDelay.countThrottle();
    },
  });
}

/** The same in the CSI driver, which has no cross-request delay but may try many more times. */
export function driverSdkActor(config: Config) {
  return defineActor(
    toDriver.sdk,
    createMachine(config, sdkTries(config), config.csi?.limitsDescribes ?? false),
    {
      input: () => ({}),
      process: () => DRIVER_PROCESS,
      timers: TIMERS,
      facts: { crossRequestDelayMs: () => undefined },
    },
  );
}
