import { assign, raise, setup } from 'xstate';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor } from '../define-actor.ts';
import { RECONCILER_TICK, timer } from '../events.ts';
import { withItem, withMember } from '../lists.ts';
import { admits, FREE_SLOT, type Slot } from '../operation-slot.ts';
import { CONTROLLER_PROCESS, note, tell, tellLast } from '../wiring.ts';
import { toController } from './addresses.ts';
import type { AsowEntry } from './asow-entry.ts';
import {
  decide,
  decisionGuards,
  isOutOfService,
  NO_WALK,
  skipsSafetyCheck,
  startWalk,
  type Caches,
  type Decision,
  type ReconcilerStep,
  type Walk,
} from './decision.ts';
import {
  afterAttach,
  afterDetach,
  markAttached,
  type AttachResult,
  type DetachResult,
} from './operation-results.ts';

export type ReconcilerEvent =
  | { type: 'WANTED'; nodes: readonly string[] }
  | { type: 'ENTRY'; node: string; entry: AsowEntry | null }
  | { type: 'SLOT'; slot: Slot }
  | { type: 'RESTORE'; node: string; device: string }
  | { type: 'PASS' }
  | { type: 'STATUS_FLUSHED'; ok: boolean }
  | { type: 'ATTACH_DONE'; result: AttachResult }
  | { type: 'DETACH_DONE'; result: DetachResult };

interface Context extends Caches {
  readonly volume: string;
  readonly walk: Walk;
  readonly decisions: readonly Decision[];
  /** The step under way. Once node status is being written, a change of mind comes too late. */
  readonly doing: (Decision & { readonly forced: boolean }) | null;
}

function nextDecision({ decisions }: Context): Decision | undefined {
  return decisions.find(({ step }) => step !== null);
}

const because = (reason: Decision['reason']) => ({ type: 'because', params: reason }) as const;

/** Settles the node that the walk is at, and goes on to the next. */
const settle = (step: ReconcilerStep | null, reason?: Decision['reason']) =>
  ({ target: 'nextNode', actions: { type: 'settle', params: { step, reason } } }) as const;

function createMachine(config: Config) {
  const doing =
    (...steps: ReconcilerStep[]) =>
    ({ context }: { context: Context }) =>
      steps.some((step) => step === context.doing?.step);
  const subject = ({ volume, doing }: Context) => ({ volume, node: doing?.node ?? '' });
  const entryFor = (context: Context) => toController.asowEntry(context.volume, subject(context).node);
  return setup({
    types: {} as {
      context: Context;
      input: { volume: string };
      events: ReconcilerEvent | { type: 'WARNED'; node: string };
    },
    guards: {
      ...decisionGuards(config),
      passHasWork: ({ context }) => nextDecision(context) !== undefined,
      passIsIdle: ({ context }) => nextDecision(context) === undefined,
      awaitsUnmount: doing('await-unmount'),
      unreports: doing('withdraw', 'detach'),
      touches: doing('touch'),
      warns: doing('multi-attach'),
      attaches: doing('attach'),
      statusWriteFailed: ({ event }) => event.type === 'STATUS_FLUSHED' && !event.ok,
      mayDetach: ({ context }) =>
        context.doing?.step === 'detach' &&
        admits(context.slot, 'detach', config.on['backoff-per-operation']),
    },
    actions: {
      startWalk: assign({ walk: ({ context }) => startWalk(context, config) }),
      because: assign(({ context }, reason: Decision['reason']) => ({
        walk: decide(context.walk, { reason }),
      })),
      settle: assign(
        (
          { context: { walk } },
          { step, reason = walk.open[walk.at]?.reason }: Pick<Decision, 'step'> & Partial<Decision>,
        ) => ({ walk: { ...decide(walk, { step, reason }), at: walk.at + 1 } }),
      ),
      publish: assign(({ context }) => ({ decisions: context.walk.open, walk: NO_WALK })),
      choose: assign(({ context }) => {
        const step = nextDecision(context) ?? null;
        const entry = context.entries.find(({ node }) => node === step?.node);
        return { doing: step && { ...step, forced: entry !== undefined && skipsSafetyCheck(entry, config) } };
      }),
      finish: assign({ doing: null }),
      carryOn: ({ context }) => tellLast(toController.reconciler(context.volume), { type: 'PASS' }),
      awaitUnmount: ({ context }) => [
        tell(entryFor(context), { type: 'START_UNMOUNT_WAIT' }),
        note({ kind: 'awaiting-unmount', ...subject(context) }),
      ],
      withdrawFromStatus: ({ context }) => [
        tell(entryFor(context), { type: 'START_UNMOUNT_WAIT' }),
        tell(entryFor(context), { type: 'WITHHOLD' }),
        tellLast(toController.statusUpdater(subject(context).node), {
          type: 'FLUSH',
          volume: context.volume,
        }),
      ],
      startDetach({ context }) {
        const { volume, node } = subject(context);
        const forced = context.doing?.forced ?? false;
        const entry = context.entries.find((each) => each.node === node);
        return [
          tell(toController.slot(volume), { type: 'START', operation: 'detach', node }),
          config.csi
            ? tell(toCsi.operation(volume), { type: 'DETACH', node, verifySafeToDetach: !forced })
            : config.cloud.detachDisk(volume, node, !forced),
          note({
            kind: 'detach-started',
            volume,
            node,
            forced,
            isInUse: entry?.mountedByNode ?? false,
            timedOut: entry?.unmountWait === 'expired',
            outOfService: entry !== undefined && isOutOfService(entry, config),
          }),
        ];
      },
      touch: ({ context }) => [
        tell(entryFor(context), { type: 'TOUCH' }),
        note({ kind: 'touched', ...subject(context) }),
      ],
      reportMultiAttach: ({ context }) =>
        note({ kind: 'multi-attach', ...subject(context), holders: context.doing?.blockedBy ?? [] }),
      rememberWarning: raise(({ context }) => ({ type: 'WARNED' as const, node: subject(context).node })),
      startAttach({ context }) {
        const { volume, node } = subject(context);
        return [
          tell(toController.slot(volume), { type: 'START', operation: 'attach', node }),
          config.csi
            ? tell(toCsi.operation(volume), { type: 'ATTACH', node })
            : config.cloud.attachDisk(volume, node),
          note({ kind: 'attach-started', volume, node }),
        ];
      },
    },
    delays: { nextPass: 0 },
  }).createMachine({
    id: 'reconciler',
    context: ({ input }) => ({
      ...input,
      wanted: [],
      entries: [],
      slot: FREE_SLOT,
      warned: [],
      walk: NO_WALK,
      decisions: [],
      doing: null,
    }),
    type: 'parallel',
    on: {
      RESTORE: { actions: ({ context, event }) => markAttached(context, event.node, event.device, config) },
      ATTACH_DONE: { actions: ({ context, event }) => afterAttach(context, event.result, config) },
      DETACH_DONE: { actions: ({ context, event }) => afterDetach(context.volume, event.result) },
    },
    states: {
      // What a pass would do now, worked out afresh whenever a cache changes.
      decision: {
        initial: 'decided',
        on: {
          WANTED: {
            target: '.nextNode',
            actions: [
              assign(({ context, event: { nodes } }) => ({
                wanted: nodes,
                warned: context.warned.filter((node) => nodes.includes(node)),
              })),
              'startWalk',
            ],
          },
          ENTRY: {
            target: '.nextNode',
            actions: [
              assign({
                entries: ({ context, event }) => withItem(context.entries, 'node', event.node, event.entry),
              }),
              'startWalk',
            ],
          },
          SLOT: { target: '.nextNode', actions: [assign({ slot: ({ event }) => event.slot }), 'startWalk'] },
          WARNED: {
            target: '.nextNode',
            actions: [
              assign({ warned: ({ context, event }) => withMember(context.warned, event.node) }),
              'startWalk',
            ],
          },
        },
        states: {
          nextNode: {
            always: [
              { guard: 'noNodeLeft', target: 'decided', actions: 'publish' },
              { guard: 'inDesiredState', target: 'attachDesiredVolume' },
              { target: 'detachUnwantedVolume' },
            ],
          },
          detachUnwantedVolume: {
            always: [
              { guard: 'mountedByNode', target: 'cannotDetach', actions: because('still-mounted') },
              { guard: 'isOperationPending', target: 'cannotDetach', actions: because('operation-pending') },
              { guard: 'detachBacksOff', target: 'cannotDetach', actions: because('backing-off') },
              { target: 'detachVolume' },
            ],
          },
          detachVolume: { always: settle('detach') },
          cannotDetach: {
            always: [
              { guard: 'skipsBusyVolume', ...settle(null) },
              { guard: 'unreportsFirst', ...settle('withdraw') },
              { guard: 'detachNotYetRequested', ...settle('await-unmount') },
              settle(null),
            ],
          },
          attachDesiredVolume: {
            always: [
              { guard: 'attachedConfirmed', target: 'attached', actions: because('attached') },
              { guard: 'attachedElsewhere', target: 'multiAttach', actions: because('multi-attach') },
              { guard: 'isOperationPending', ...settle(null, 'operation-pending') },
              { guard: 'attachBacksOff', ...settle(null, 'backing-off') },
              { target: 'attachVolume' },
            ],
          },
          attachVolume: { always: settle('attach') },
          attached: { always: [{ guard: 'detachWasRequested', ...settle('touch') }, settle(null)] },
          multiAttach: { always: [{ guard: 'errorIsUnreported', ...settle('multi-attach') }, settle(null)] },
          decided: {},
        },
      },
      loop: {
        initial: 'idle',
        states: {
          idle: { always: { guard: 'passHasWork', target: 'due' } },
          due: {
            after: { nextPass: 'acting' },
            always: { guard: 'passIsIdle', target: 'idle' },
            on: { PASS: 'acting' },
          },
          acting: {
            entry: 'choose',
            always: [
              { guard: 'awaitsUnmount', target: 'acted', actions: 'awaitUnmount' },
              { guard: 'unreports', target: 'writingStatus', actions: 'withdrawFromStatus' },
              { guard: 'touches', target: 'acted', actions: 'touch' },
              { guard: 'warns', target: 'acted', actions: ['reportMultiAttach', 'rememberWarning'] },
              { guard: 'attaches', target: 'acted', actions: 'startAttach' },
              { target: 'idle' },
            ],
          },
          writingStatus: {
            on: {
              STATUS_FLUSHED: [
                { guard: 'statusWriteFailed', target: 'idle', actions: 'finish' },
                { guard: 'mayDetach', target: 'acted', actions: 'startDetach' },
                { target: 'acted' },
              ],
            },
          },
          acted: { entry: ['finish', 'carryOn'], on: { PASS: 'acting' } },
        },
      },
    },
  });
}

/** The attach/detach reconciler's dealings with one volume. It sleeps until a pass would do something. */
export function reconcilerActor(config: Config) {
  return defineActor(toController.reconciler, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
    timers: {
      nextPass: (context) =>
        timer(
          {
            actor: 'controller',
            kind: 'reconcile',
            volume: context.volume,
            detail: nextDecision(context)?.step ?? undefined,
          },
          RECONCILER_TICK,
        ),
    },
    view: ({ context: { volume, decisions } }) => ({ of: 'reconciler', volume, decisions }),
  });
}
