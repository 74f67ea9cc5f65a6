import { assign, setup } from 'xstate';
import type { Address } from '../../../../engine/outputs.ts';
import type { NodeRead } from '../../../api-server/node-object.ts';
import type { DetachSkipped } from '../../../attach-detach/operation-results.ts';
import { readNodeBeforeDetach } from '../../../attach-detach/safety-check.ts';
import type { Config } from '../../../config.ts';
import { note, tell, type Output } from '../../../wiring.ts';
import { answerOf, callFailed, foundInstance, listsAttachment, type Answer } from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';
import { callOpenStack, clientOf, type Purpose } from '../calls.ts';

// The guards and actions from which the operations of the in-tree plugin and of the driver are put together.

export type OperationEvent =
  | { type: 'CALL'; node?: string; zone?: string; verifySafeToDetach?: boolean }
  | { type: 'CALLER_GONE' }
  | NodeRead
  | Answer;

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly zone: string;
  readonly polls: number;
}

interface Result {
  readonly error: ProviderError | null;
  readonly device: string;
  readonly skipped?: DetachSkipped;
}

interface Operation {
  readonly self: (context: Context) => Address<OperationEvent>;
  readonly report: (context: Context, result: Result) => Output | Output[];
  readonly announce?: (context: Context, kind: 'driver-called' | 'driver-cancelled') => Output;
}

/** `WaitDiskAttached` and `WaitDiskDetached`: the first check is at once, and the pauses grow by a fifth from 1 s. */
const CHECKS = { 'attach-poll': 15, 'detach-poll': 13 };

export function ask(purpose: Purpose) {
  return { type: 'call', params: purpose } as const;
}

/** Without an error of its own, it passes on that of the call, if any. */
export function finish(outcome: Partial<Result> = {}) {
  return { target: '#operation.idle', actions: { type: 'finish', params: outcome } } as const;
}

export const ON_FAILURE = { guard: 'callFailed', ...finish() } as const;

export function pollAgain(purpose: keyof typeof CHECKS) {
  return [
    { guard: { type: 'outOfChecks', params: CHECKS[purpose] }, ...finish({ error: 'wait-timeout' }) },
    { actions: ['countPoll', ask(purpose)] },
  ] as const;
}

function volumeIn(event: OperationEvent) {
  return answerOf(event).volume;
}

function notFound({ event }: { readonly event: OperationEvent }): boolean {
  const { error } = answerOf(event);
  return error === 'no-such-volume' || error === 'no-such-server';
}

function listedHere({
  context,
  event,
}: {
  readonly context: Context;
  readonly event: OperationEvent;
}): boolean {
  return volumeIn(event)?.attachment?.node === context.node;
}

export function operationSetup(config: Config, { self, report, announce }: Operation) {
  const { on } = config;
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'volume' | 'node'>; events: OperationEvent },
    guards: {
      callFailed,
      listsAttachment,
      waitsForAttach: () => on['cinder-attach-waits'],
      checksIfUsed: () => on['delete-in-use-stays-released'],
      ignoresOtherHolder: () => on['cinder-unpublish-idempotent'],
      refusesOtherHolder: (args) => listsAttachment(args) && config.csi?.refusesOtherHolder === true,
      cancelsCalls: () => config.csi?.cancelsCloudCalls === true,
      verifySafeToDetach: ({ event }) => event.type === 'CALL' && event.verifySafeToDetach === true,
      stillInUse: ({ event }) => event.type === 'NODE_READ' && event.inUse,
      needsMissingNode: ({ event }) =>
        event.type === 'NODE_READ' && !event.found && !on['detach-from-deleted-node'],
      serverNotFound: ({ event }) => foundInstance(event, config) === undefined,
      notFound,
      failedButNot404: (args) => callFailed(args) && !notFound(args),
      missingIsDetached: (args) => notFound(args) && on['cinder-missing-is-detached'],
      listedHere,
      notListedHere: (args) => !listedHere(args),
      volumeAvailable: ({ event }) => volumeIn(event)?.state === 'available',
      notInUse: ({ event }) => volumeIn(event)?.status !== 'in-use',
      detachIsUnderWay: ({ event }) =>
        volumeIn(event)?.status === 'detaching' && on['cinder-detaching-is-underway'],
      volumeExists: ({ event }) =>
        !['absent', 'deleting', 'deleted'].includes(volumeIn(event)?.state ?? 'absent'),
      outOfChecks: ({ context }, checks: number) => context.polls + 1 >= checks,
    },
    actions: {
      begin: assign(({ context, event }) =>
        event.type === 'CALL' ? { node: event.node ?? context.node, zone: event.zone ?? '', polls: 0 } : {},
      ),
      rest: assign({ zone: '', polls: 0 }),
      countPoll: assign({ polls: ({ context }) => context.polls + 1 }),
      call({ context }, purpose: Purpose) {
        const { volume, node, zone, polls } = context;
        // The in-tree plugin looks for a server by its name, where the driver has its id.
        const byName = purpose === 'create-lookup' || (purpose.endsWith('lookup') && !config.csi);
        const about = {
          volume,
          nodes: node === '' ? [] : [node],
          ...(zone !== '' && { zone }),
          ...(byName && { byName }),
        };
        const pauseMs = purpose.endsWith('poll') && polls > 0 ? Math.round(1000 * 1.2 ** (polls - 1)) : 0;
        return callOpenStack(self(context), purpose, about, { pauseMs });
      },
      cancelCall: ({ context }) => tell(clientOf(self(context)), { type: 'CANCEL' }),
      announce: ({ context }, kind: 'driver-called' | 'driver-cancelled') => announce?.(context, kind) ?? [],
      getNode: ({ context }) => readNodeBeforeDetach(self(context), context.volume, context.node, config),
      reportSafe: ({ context: { volume, node } }) => note({ kind: 'safe-to-detach', volume, node }),
      finish: ({ context, event }, outcome: Partial<Result>) =>
        report(context, {
          error: answerOf(event).error,
          device: volumeIn(event)?.attachment?.device ?? '',
          ...outcome,
        }),
    },
  });
}

/** What every operation's machine begins with. */
export const OPERATION = {
  id: 'operation',
  context: ({ input }: { input: Pick<Context, 'volume' | 'node'> }): Context => ({
    ...input,
    zone: '',
    polls: 0,
  }),
  initial: 'idle',
} as const;

export function wiringIn(process: string) {
  return {
    input: ([volume = '', node = '']: readonly string[]) => ({ volume, node }),
    process: () => process,
  };
}
