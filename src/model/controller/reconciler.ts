import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import type { Config } from '../config.ts';
import { RECONCILER_TICK, timer } from '../events.ts';
import { withItem, withMember } from '../lists.ts';
import { admits, FREE_SLOT, type Slot } from '../operation-slot.ts';
import { CONTROLLER_PROCESS, defineActor, note, tell, tellLast } from '../wiring.ts';
import type { AsowEntry } from './asow-entry.ts';
import {
  afterAttach,
  afterDetach,
  markAttached,
  type AttachResult,
  type DetachResult,
} from './operation-results.ts';
import { planStep, skipsSafetyCheck, type Caches, type PlannedStep } from './reconciler-plan.ts';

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
  /** The step under way. Once node status is being written, a change of mind comes too late. */
  readonly doing: (PlannedStep & { readonly forced: boolean }) | null;
}

function createMachine(config: Config) {
  const doingAny = (...steps: PlannedStep['step'][]) => {
    return ({ context }: { context: Context }) =>
      context.doing !== null && steps.includes(context.doing.step);
  };
  const subject = ({ volume, doing }: Context) => ({ volume, node: doing?.node ?? '' });
  const entryFor = (context: Context) => to.asowEntry(context.volume, subject(context).node);
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: ReconcilerEvent },
    guards: {
      passHasWork: ({ context }) => planStep(context, config) !== null,
      passIsIdle: ({ context }) => planStep(context, config) === null,
      unwantedButMounted: doingAny('await-unmount'),
      unwanted: doingAny('withdraw', 'detach'),
      wantedAndAttached: doingAny('touch'),
      attachedElsewhere: doingAny('multi-attach'),
      wantedNotAttached: doingAny('attach'),
      statusWriteFailed: ({ event }) => event.type === 'STATUS_FLUSHED' && !event.ok,
      mayDetach: ({ context }) =>
        context.doing?.step === 'detach' &&
        admits(context.slot, 'detach', config.on['backoff-per-operation']),
    },
    actions: {
      choose: assign(({ context }) => {
        const step = planStep(context, config);
        const entry = context.entries.find(({ node }) => node === step?.node);
        return { doing: step && { ...step, forced: entry !== undefined && skipsSafetyCheck(entry, config) } };
      }),
      finish: assign({ doing: null }),
      carryOn: ({ context }) => tellLast(to.reconciler(context.volume), { type: 'PASS' }),
      awaitUnmount: ({ context }) => [
        tell(entryFor(context), { type: 'START_UNMOUNT_WAIT' }),
        note({ kind: 'awaiting-unmount', ...subject(context) }),
      ],
      withdrawFromStatus: ({ context }) => [
        tell(entryFor(context), { type: 'START_UNMOUNT_WAIT' }),
        tell(entryFor(context), { type: 'WITHHOLD' }),
        tellLast(to.statusUpdater(subject(context).node), { type: 'FLUSH', volume: context.volume }),
      ],
      startDetach({ context }) {
        const { volume, node } = subject(context);
        const forced = context.doing?.forced ?? false;
        const isInUse = context.entries.some((entry) => entry.node === node && entry.mountedByNode);
        return [
          tell(to.controllerSlot(volume), { type: 'START', operation: 'detach', node }),
          config.csi
            ? tell(to.csiOperation(volume), { type: 'DETACH', node, verifySafeToDetach: !forced })
            : tell(to.detachDisk(volume), { type: 'START', node, verifySafeToDetach: !forced }),
          note({ kind: 'detach-started', volume, node, forced, isInUse }),
        ];
      },
      touch: ({ context }) => [
        tell(entryFor(context), { type: 'TOUCH' }),
        note({ kind: 'touched', ...subject(context) }),
      ],
      reportMultiAttach: ({ context }) => note({ kind: 'multi-attach', ...subject(context) }),
      rememberWarning: assign({ warned: ({ context }) => withMember(context.warned, subject(context).node) }),
      startAttach({ context }) {
        const { volume, node } = subject(context);
        return [
          tell(to.controllerSlot(volume), { type: 'START', operation: 'attach', node }),
          config.csi
            ? tell(to.csiOperation(volume), { type: 'ATTACH', node })
            : tell(to.attachDisk(volume), { type: 'START', node }),
          note({ kind: 'attach-started', volume, node }),
        ];
      },
    },
    delays: { nextPass: 0 },
  }).createMachine({
    id: 'reconciler',
    context: ({ input }) => ({ ...input, wanted: [], entries: [], slot: FREE_SLOT, warned: [], doing: null }),
    initial: 'idle',
    on: {
      WANTED: {
        actions: assign(({ context, event: { nodes } }) => ({
          wanted: nodes,
          warned: context.warned.filter((node) => nodes.includes(node)),
        })),
      },
      ENTRY: {
        actions: assign({
          entries: ({ context, event }) => withItem(context.entries, 'node', event.node, event.entry),
        }),
      },
      SLOT: { actions: assign({ slot: ({ event }) => event.slot }) },
      RESTORE: { actions: ({ context, event }) => markAttached(context, event.node, event.device, config) },
      ATTACH_DONE: { actions: ({ context, event }) => afterAttach(context, event.result, config) },
      DETACH_DONE: { actions: ({ context, event }) => afterDetach(context.volume, event.result) },
    },
    states: {
      idle: { always: { guard: 'passHasWork', target: 'due' } },
      due: {
        after: { nextPass: 'deciding' },
        always: { guard: 'passIsIdle', target: 'idle' },
        on: { PASS: 'deciding' },
      },
      deciding: {
        entry: 'choose',
        always: [
          { guard: 'unwantedButMounted', target: 'acted', actions: 'awaitUnmount' },
          { guard: 'unwanted', target: 'writingStatus', actions: 'withdrawFromStatus' },
          { guard: 'wantedAndAttached', target: 'acted', actions: 'touch' },
          { guard: 'attachedElsewhere', target: 'acted', actions: ['reportMultiAttach', 'rememberWarning'] },
          { guard: 'wantedNotAttached', target: 'acted', actions: 'startAttach' },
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
      acted: { entry: ['finish', 'carryOn'], on: { PASS: 'deciding' } },
    },
  });
}

/** The attach/detach reconciler's dealings with one volume. It sleeps until a pass would do something. */
export function reconcilerActor(config: Config) {
  return defineActor(to.reconciler, {
    machine: createMachine(config),
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
    timer(_, { context }) {
      const detail = planStep(context, config)?.step;
      return timer(
        { actor: 'controller', kind: 'reconcile', volume: context.volume, detail },
        RECONCILER_TICK,
      );
    },
  });
}
