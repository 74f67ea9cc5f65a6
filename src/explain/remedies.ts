import { isLasting } from '../judge/findings/lasting.ts';
import { nodeIn, type Frame } from '../judge/history/history.ts';
import { judge, type Judgement } from '../judge/judge.ts';
import { lastNote } from '../judge/summary/blockers.ts';
import { headline } from '../judge/summary/summary.ts';
import type { Analysis, Finding } from '../judge/types.ts';
import type { Rejection } from '../model/scheduler/scheduler.ts';
import type { Command } from '../scenario/actions.ts';
import type { Action, Scenario } from '../scenario/types.ts';
import { volumesOn } from './waits/attacher-waits.ts';

/** Something that an operator might try on a stuck run. */
export interface Remedy {
  readonly label: string;
  /** Adds it to the scenario. For some that takes a run of its own. */
  readonly apply: () => Scenario;
}

export interface RemedyPlan {
  /** When the operator steps in. */
  readonly atMs: number;
  /** The finding that the remedies are chosen for. */
  readonly target: Finding;
  readonly remedies: readonly Remedy[];
}

const MINUTE_MS = 60_000;
const RESTART_MS = 5000;

function endless({ findings }: Judgement): Finding[] {
  return findings.filter(isLasting);
}

/** A whole minute, after the last change to the troubled volume and after all that the scenario itself does. */
function interventionMs({ run, volumes, events }: Analysis, volume: string | null): number {
  const spans = volumes.find((each) => each.volume === volume)?.lanes.flatMap((lane) => lane.spans) ?? [];
  const scripted = events.filter(({ causeId }) => causeId === null);
  const lastMs = [...endless(run), ...spans].reduce(
    (latest, { fromMs }) => Math.max(latest, fromMs),
    scripted.at(-1)?.atMs ?? 0,
  );
  return (Math.floor(lastMs / MINUTE_MS) + 2) * MINUTE_MS;
}

function freshName(pod: string, { history }: Judgement): string {
  const taken = new Set([...history.pods.values()].map(([first]) => first?.view.pod));
  let name = `${pod}-new`;
  while (taken.has(name)) name += '-new';
  return name;
}

/** A pod that no owner replaces is created again by hand, since being rid of it is no cure for its never starting. */
function podRemedies(run: Judgement, frame: Frame, atMs: number): Remedy[] {
  const { scenario } = run;
  const withActions = (...added: Action[]) => ({ ...scenario, actions: [...scenario.actions, ...added] });
  return frame.pods.flatMap(({ pod, node, volumes, phase, hasRun }) =>
    (phase === 'active' ? [false, true] : [true]).map((force): Remedy => {
      const deletion: Action = { atMs, do: 'delete-pod', pod, force };
      const verb = force ? 'Force-delete' : 'Delete';
      const specs = [
        ...scenario.pods.map((each) => ({ ...each, pod: each.name })),
        ...scenario.actions,
      ].flatMap((each) => ('volumes' in each && each.pod === pod ? [each] : []));
      const isOwned = specs.every(({ owner }) => owner !== undefined);
      const isPinned = node !== null && specs.some((spec) => spec.node !== undefined);
      if (hasRun || phase !== 'active' || isOwned)
        return { label: `${verb} ${pod}`, apply: () => withActions(deletion) };
      return {
        label: `${verb} ${pod}, and create it again once that has settled`,
        apply() {
          const frames = judge(withActions(deletion)).history.frames.get(frame.volume) ?? [];
          const lastChange = frames.findLast((each, index) => {
            const before = frames[index - 1];
            return (
              each.cloud !== before?.cloud ||
              nodeIn(each, node)?.inUse !== nodeIn(before, node)?.inUse ||
              each.pods.length !== before.pods.length
            );
          });
          const againMs = (Math.floor(Math.max(atMs, lastChange?.atMs ?? 0) / MINUTE_MS) + 1) * MINUTE_MS;
          return withActions(deletion, {
            atMs: againMs,
            do: 'create-pod',
            pod: freshName(pod, run),
            volumes,
            ...(isPinned && { node }),
          });
        },
      };
    }),
  );
}

/** The nodes that the scheduler refuses, for one of `reasons`, to a pod that is unscheduled at the end. */
function refusedNodes(run: Judgement, ...reasons: Rejection['reason'][]): string[] {
  const pending = [...run.history.pods.values()]
    .flatMap((life) => life.slice(-1))
    .filter(({ view }) => view.node === null && view.phase === 'active');
  const rejections = pending.flatMap(
    ({ view }) => lastNote(run, 'unschedulable', ({ pod }) => pod === view.pod)?.rejections ?? [],
  );
  return [...new Set(rejections.flatMap(({ node, reason }) => (reasons.includes(reason) ? [node] : [])))];
}

/** A pod that holds an attachment slot of a node that EC2 or the scheduler finds too full. */
function slotHolders(run: Judgement, frame: Frame | undefined): { pod: string; node: string }[] {
  const lastFrames = [...run.history.frames.values()].map((frames) => frames.at(-1));
  const failure = lastNote(run, 'attach-failed', ({ volume }) => volume === frame?.volume);
  const full =
    frame?.nodes.find(
      ({ node, va }) =>
        (va?.attachError ?? (failure?.node === node && failure.error)) === 'AttachmentLimitExceeded',
    )?.node ?? refusedNodes(run, 'full')[0];
  const holder =
    full &&
    volumesOn(lastFrames, full)
      .flatMap(({ pods }) => pods)
      .find(({ node }) => node === full);
  return holder ? [{ pod: holder.pod, node: full }] : [];
}

/** The operator actions that apply to the worst thing that never ends in a run; null if everything ends. */
export function remedyPlan(analysis: Analysis): RemedyPlan | null {
  const { run, scenario } = analysis;
  const worst = run.trace.ending === 'settled' ? headline(endless(run)) : undefined;
  if (!worst) return null;
  const atMs = interventionMs(analysis, worst.volume);
  const withActions = (label: string, added: readonly Action[]): Remedy => ({
    label,
    apply: () => ({ ...scenario, actions: [...scenario.actions, ...added] }),
  });
  const remedy = (label: string, ...commands: Command[]) =>
    withActions(
      label,
      commands.map((command, index) => ({ atMs: atMs + index * RESTART_MS, ...command })),
    );
  const frame = run.history.frames.get(worst.volume ?? '')?.at(-1);
  const involved = new Set([
    frame?.cloud.attachment?.node,
    ...(frame?.pods.map(({ node }) => node) ?? []),
    worst.node,
  ]);
  const hosts = [...run.history.hosts].flatMap(([node, changes]) =>
    involved.has(node) ? [{ node, state: changes.at(-1)?.view.state }] : [],
  );
  const volume = frame?.cloud.attachment ? frame.volume : null;
  const remedies = [
    ...hosts.map(({ node, state }) => {
      if (state === 'off') return remedy(`Start the instance ${node}`, { do: 'start-instance', node });
      if (state === 'kubeletStopped')
        return remedy(`Start the kubelet on ${node}`, { do: 'start-kubelet', node });
      return remedy(
        `Restart the kubelet on ${node}`,
        { do: 'stop-kubelet', node },
        { do: 'start-kubelet', node },
      );
    }),
    run.history.controller.at(-1)?.view.running
      ? remedy('Restart the controller', { do: 'stop-controller' }, { do: 'start-controller' })
      : remedy('Start the controller', { do: 'start-controller' }),
    ...(run.config.csi
      ? [
          remedy('Restart the attacher', { do: 'restart-attacher' }),
          remedy('Restart the driver', { do: 'restart-driver' }),
        ]
      : []),
    ...(frame?.nodes ?? []).flatMap(({ node, va }) =>
      frame && va && !va.deleting
        ? [
            remedy(`Delete the VolumeAttachment for ${node}`, {
              do: 'delete-volume-attachment',
              volume: frame.volume,
              node,
            }),
          ]
        : [],
    ),
    ...hosts.flatMap(({ node, state }) => {
      if (!run.config.on['out-of-service-taint'] || state === 'kubeletRunning') return [];
      const taint: Command = { do: 'taint-out-of-service', node };
      // The taint is meant for a machine that is known to be off: KEP-2268.
      const whenOff = withActions(`Stop the instance ${node}, and taint it out of service once it is off`, [
        { atMs, do: 'stop-instance', node },
        { atMs: atMs + run.config.ms.instanceStop + RESTART_MS, ...taint },
      ]);
      return [remedy(`Taint ${node} out of service`, taint), ...(state === 'off' ? [] : [whenOff])];
    }),
    ...refusedNodes(run, 'out-of-service', 'impaired').map((node) =>
      remedy(`Remove the taint from ${node}`, { do: 'remove-taint', node }),
    ),
    ...slotHolders(run, frame).map(({ pod, node }) =>
      remedy(`Delete ${pod}, to free a slot on ${node}`, { do: 'delete-pod', pod, force: false }),
    ),
    ...(frame ? podRemedies(run, frame, atMs) : []),
    ...(volume === null
      ? []
      : [
          remedy(`Detach ${volume} by hand`, { do: 'aws-detach', volume, force: false }),
          remedy(`Detach ${volume} by hand, with Force`, { do: 'aws-detach', volume, force: true }),
        ]),
    ...hosts.flatMap(({ node, state }) =>
      state === 'off' ? [] : [remedy(`Stop the instance ${node}`, { do: 'stop-instance', node })],
    ),
  ];
  return { atMs, target: worst, remedies };
}
