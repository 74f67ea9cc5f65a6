import { podAwaitingMount } from '../../judge/findings/volume-findings.ts';
import { asOf, isCutOff, nodeIn, type Frame } from '../../judge/history/history.ts';
import { kubeletOn } from '../../judge/lanes/belief-readers.ts';
import type { ViewOf } from '../../model/components.ts';
import { counted } from '../../scenario/text.ts';
import { nameOn } from '../../versions/clouds.ts';
import type { CastNode } from './cast.ts';
import { chip, isFound, laneChip, type Moment } from './moment.ts';
import { timerOf } from './timers.ts';
import type { Chip, Machine, Pod, Watch } from './types.ts';

/** What `kubectl get pods` would say, unless the containers tell otherwise. Undefined once nothing is left of it. */
export function podAt(uid: string, { analysis, index }: Moment): Pod | undefined {
  const { pods, hosts } = analysis.run.history;
  const pod = asOf(pods.get(uid), index)?.view;
  if (!pod) return undefined;
  const runs = asOf(hosts.get(pod.node ?? ''), index)?.view.containers.includes(uid) ?? false;
  const being = (status: string, tone: Pod['tone']) => ({ uid, name: pod.pod, status, tone });
  if (pod.phase === 'gone') return runs ? being('deleted, still runs', 'changing') : undefined;
  if (pod.phase === 'failed') return being('Failed', 'empty');
  if (pod.phase !== 'active') return being('Terminating', 'changing');
  if (runs) return being('Running', 'firm');
  if (pod.hasRun) return being('down', 'empty');
  return being(pod.node === null ? 'Pending' : 'ContainerCreating', 'wanted');
}

const SHORT_MARKS: Readonly<Record<string, string>> = {
  'shutting down': 'halting',
  'being removed': 'leaving',
  'no free slot': 'full',
  'no CSI plugin': 'no CSI',
};

function slotsOf(name: string, frames: readonly Frame[], { analysis, index }: Moment) {
  const { nodes, instances } = analysis.run.history;
  const { slots = Infinity, interfaces = 0 } = asOf(instances.get(name), index)?.view ?? {};
  const advertised = asOf(nodes.get(name), index)?.view.advertisedLimit ?? slots;
  const used = frames.filter(({ cloud }) => cloud.attachment?.node === name).length;
  const parts = [
    `room for ${counted(slots, 'volume')}`,
    ...(interfaces > 0 ? [`${counted(interfaces, 'slot')} lost to network interfaces`] : []),
    ...(advertised === slots ? [] : [`the scheduler is told ${advertised}`]),
  ];
  return { isFull: used >= slots, words: used >= slots || parts.length > 1 ? parts.join(', ') : undefined };
}

function statusOf(name: string, host: ViewOf<'host'>['state'], isFull: boolean, { analysis, index }: Moment) {
  const { nodes, instances, shutdowns } = analysis.run.history;
  const view = asOf(nodes.get(name), index)?.view;
  const object = view?.object;
  const instance = asOf(instances.get(name), index)?.view.state ?? 'unknown';
  const condition = object ? (object.ready ? 'Ready' : 'NotReady') : 'no Node';
  const marks = Object.entries({
    'shutting down': asOf(shutdowns.get(name), index)?.view.step,
    'cut off': host !== 'off' && isCutOff(name, analysis.run.history, index),
    'being removed': object?.disrupted,
    cordoned: object?.cordoned,
    tainted: object?.outOfService || object?.impaired || object?.agentNotReady,
    'no free slot': isFull,
    'no CSI plugin': analysis.run.config.csi && host !== 'off' && object && !view.hasCsiNode,
  }).flatMap(([mark, holds]) => (holds ? [mark] : []));
  const marked = [condition, ...marks].join(', ');
  if (host !== 'off')
    return {
      status: [marked, ...marks.slice(0, 1).flatMap((mark) => [mark, SHORT_MARKS[mark] ?? mark]), condition],
      isWell: marked === 'Ready',
    };
  if (instance === 'unknown') return { status: ['not launched yet', 'not yet'], isWell: false };
  const state = instance === 'running' ? 'rebooting' : nameOn(analysis.run.config.cloud, instance);
  const said = object ? `Node says ${marked}` : condition;
  return { status: [`${state}, ${said}`, state, 'off'], isWell: false };
}

/** Of several volumes, the kubelet shows the one in focus, or else one that is wrong, or else a count. */
function kubeletChip(name: string, frames: readonly Frame[], focus: string | null, moment: Moment): Chip {
  const { run } = moment.analysis;
  const reader = kubeletOn(name, run.config.csi !== null);
  const beliefs = frames.flatMap((frame) => {
    const belief = laneChip(frame, 'kubelet', reader, moment, name);
    return belief ? [{ volume: frame.volume, belief }] : [];
  });
  const shown =
    beliefs.find(({ volume }) => volume === focus) ??
    beliefs.find(({ belief }) => belief.isWrong) ??
    beliefs.find(({ belief }) => belief.tone !== 'firm') ??
    (beliefs.length === 1 ? beliefs[0] : undefined);
  if (!shown)
    return beliefs.length === 0
      ? chip('empty', 'idle')
      : chip('firm', `${counted(beliefs.length, 'volume')} mounted`, `${beliefs.length} mounted`);
  const { volume, belief } = shown;
  if (run.history.frames.size === 1) return belief;
  return {
    ...belief,
    wordings: [...belief.wordings.map((words) => `${volume}: ${words}`), ...belief.wordings.slice(-1)],
  };
}

/** With CSI the node plugin finds a disk by its serial, so no kubelet has a path to watch. */
function watchesOn(name: string, frames: readonly Frame[], moment: Moment): Watch[] {
  if (moment.analysis.run.config.csi) return [];
  return frames.flatMap((frame) => {
    const at = nodeIn(frame, name);
    const device =
      at && podAwaitingMount(at) !== undefined && !at.mount?.pods.length ? at.kubelet?.device : '';
    const { volume } = frame;
    return device ? [{ volume, device, isWrong: isFound('stale-device-path', volume, name, moment) }] : [];
  });
}

/** `frames` are those of every volume, drawn or not. */
export function machineAt(
  { name, seats }: Pick<CastNode, 'name' | 'seats'>,
  frames: readonly Frame[],
  focus: string | null,
  moment: Moment,
): Machine {
  const { hosts, pods } = moment.analysis.run.history;
  const host = asOf(hosts.get(name), moment.index)?.view.state ?? 'off';
  const own = frames.filter((frame) => nodeIn(frame, name));
  const kubelet = host === 'off' ? chip('empty', 'off') : kubeletChip(name, own, focus, moment);
  const slots = slotsOf(name, own, moment);
  const stillMounted = own.some((frame) => nodeIn(frame, name)?.mount);
  const stopped = {
    ...chip('empty', stillMounted ? 'stopped; mounts stay' : 'stopped', 'stopped'),
    isWrong: kubelet.isWrong,
  };
  return {
    name,
    isOff: host === 'off',
    ...statusOf(name, host, slots.isFull, moment),
    slots: slots.words,
    kubelet: host === 'kubeletStopped' ? stopped : kubelet,
    pods: [...seats.keys()].flatMap((uid) =>
      asOf(pods.get(uid), moment.index)?.view.node === name ? (podAt(uid, moment) ?? []) : [],
    ),
    watches: watchesOn(name, own, moment),
    timer:
      host === 'kubeletRunning'
        ? timerOf(
            { kind: 'node', name },
            own.find(({ volume }) => volume === focus),
            moment,
          )
        : undefined,
  };
}
