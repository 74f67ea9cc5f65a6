import { dequal } from 'dequal/lite';
import { assign, not, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { fromKubelet, loopOf, timer } from '../events.ts';
import { withMember } from '../lists.ts';
import { kubeletProcess, send, tell } from '../wiring.ts';
import { toKubelet } from './addresses.ts';

export type NodeStatusEvent =
  | { type: 'ALREADY_REPORTED' | 'RESUME'; volumesInUse: readonly string[] }
  | { type: 'STATES_SYNCED' }
  | { type: 'VOLUME'; volume: string; inUse: boolean; awaitsReport: boolean }
  | { type: 'AWAITED'; volume: string; awaited: boolean }
  | { type: 'WRITTEN'; ok: boolean };

interface Context {
  readonly node: string;
  readonly inUse: readonly string[];
  readonly written: readonly string[];
  readonly writing: readonly string[];
  /** Desired volumes whose `reportedInUse` is still false. */
  readonly unreported: readonly string[];
  /** Volumes whose new ASOW entry in the controller has seen no Node update yet. */
  readonly awaited: readonly string[];
  readonly holdingList: boolean;
}

function listToWrite({ holdingList, written, inUse }: Context): readonly string[] {
  return holdingList ? written : inUse;
}

function wouldMatter(context: Context, writesUnchanged: boolean): boolean {
  const list = listToWrite(context);
  const unblocksVolume = context.unreported.some((volume) => list.includes(volume));
  // An update that lists the volume leaves the controller's entry as it is, so it is the same whenever it comes.
  const isAwaited = context.awaited.some((volume) => writesUnchanged || list.includes(volume));
  return !dequal(list, context.written) || unblocksVolume || isAwaited;
}

function createMachine({ on, ms, unchangedStatusPeriodMs }: Config) {
  const writesUnchanged = unchangedStatusPeriodMs === null;
  return setup({
    types: {} as { context: Context; input: { node: string }; events: NodeStatusEvent },
    guards: {
      updateWouldMatter: ({ context }) => wouldMatter(context, writesUnchanged),
      updateWouldBeIdle: ({ context }) => !wouldMatter(context, writesUnchanged),
      isAwaited: ({ context }) => context.awaited.length > 0,
      writeFailed: ({ event }) => event.type === 'WRITTEN' && !event.ok,
    },
    actions: {
      takeList: assign(({ context }) => ({ writing: listToWrite(context), awaited: [] })),
      updateStatus: ({ context: { node, writing } }) =>
        send(
          toApi.nodeObject(node),
          { type: 'UPDATE_IN_USE', volumesInUse: writing },
          ms.apiLatency,
          fromKubelet(node, { actor: 'api', kind: 'volumes-in-use', node }),
        ),
      markReportedInUse: ({ context: { node, writing } }) =>
        writing.map((volume) => tell(toKubelet.volumeManager(volume, node), { type: 'REPORTED_IN_USE' })),
      commit: assign(({ context: { writing, unreported } }) => ({
        written: writing,
        writing: [],
        unreported: unreported.filter((volume) => !writing.includes(volume)),
      })),
    },
    delays: { nextUpdate: 0, nextReport: 0 },
  }).createMachine({
    id: 'nodeStatus',
    context: ({ input }) => ({
      ...input,
      inUse: [],
      written: [],
      writing: [],
      unreported: [],
      awaited: [],
      holdingList: false,
    }),
    initial: 'unregistered',
    on: {
      VOLUME: {
        actions: assign(({ context, event: { volume, inUse, awaitsReport } }) => ({
          inUse: withMember(context.inUse, volume, inUse),
          unreported: withMember(context.unreported, volume, awaitsReport),
        })),
      },
      AWAITED: {
        actions: assign({
          awaited: ({ context, event }) => withMember(context.awaited, event.volume, event.awaited),
        }),
      },
      STATES_SYNCED: { actions: assign({ holdingList: false }) },
    },
    states: {
      unregistered: {
        on: {
          ALREADY_REPORTED: {
            target: 'upToDate',
            actions: assign({ written: ({ event }) => event.volumesInUse }),
          },
          RESUME: {
            target: 'upToDate',
            actions: assign(({ event }) => ({
              written: event.volumesInUse,
              holdingList: on['hold-in-use-until-synced'],
            })),
          },
        },
      },
      upToDate: {
        always: [
          { guard: 'updateWouldMatter', target: 'due' },
          { guard: 'isAwaited', target: 'unchanged' },
        ],
      },
      unchanged: {
        after: { nextReport: 'writing' },
        always: [
          { guard: 'updateWouldMatter', target: 'due' },
          { guard: not('isAwaited'), target: 'upToDate' },
        ],
      },
      due: { after: { nextUpdate: 'writing' }, always: { guard: 'updateWouldBeIdle', target: 'upToDate' } },
      writing: {
        entry: ['takeList', 'updateStatus'],
        on: {
          WRITTEN: [
            { guard: 'writeFailed', target: 'upToDate' },
            { target: 'upToDate', actions: ['markReportedInUse', 'commit'] },
          ],
        },
      },
    },
  });
}

/** The kubelet's periodic status update, which is the only time that `volumesInUse` changes. */
export function nodeStatusActor(config: Config) {
  const tick = loopOf('statusUpdate', config.ms);
  const reportTick = { ...tick, periodMs: config.unchangedStatusPeriodMs ?? tick.periodMs };
  return defineActor(toKubelet.nodeStatus, createMachine(config), {
    input: ([node]) => ({ node }),
    process: ([node]) => kubeletProcess(node),
    timers: {
      nextUpdate: ({ node }) => timer({ actor: 'kubelet', kind: 'status-update', node }, tick),
      nextReport: ({ node }) =>
        timer({ actor: 'kubelet', kind: 'status-update', node, detail: 'unchanged' }, reportTick),
    },
  });
}
