import { leftOutMs } from '../engine/trace.ts';
import { asOf, type Frame, type NodeFrame } from '../judge/history/history.ts';
import type { Position } from '../judge/history/position.ts';
import type { Analysis } from '../judge/types.ts';
import { toApi } from '../model/api-server/addresses.ts';
import { podName } from '../model/api-server/pod-identity.ts';
import { unmountTimerWords } from '../model/attach-detach/unmount-timer.ts';
import type { Config } from '../model/config.ts';
import { toCsi } from '../model/csi/addresses.ts';
import type { Slot } from '../model/operation-slot.ts';
import { contentOf, stateOf } from '../model/providers/answer-words.ts';
import { codeOf, reasonFor } from '../model/providers/errors.ts';
import { noteOf } from '../model/trace.ts';
import type { Ec2Call } from '../scenario/names.ts';
import { formatSpan, formatTime, inWords } from '../scenario/text.ts';
import { nameOn } from '../versions/clouds.ts';
import { viewAt } from './charts/actor-history.ts';

export interface StateRow {
  readonly label: string;
  readonly value: string;
  /** Its value before the event at this place, if that event changed it. */
  readonly was: string | null;
}

export interface StateSection {
  readonly title: string;
  readonly rows: readonly StateRow[];
}

type Row = readonly [label: string, value: string];
type Section = readonly [title: string, rows: readonly Row[]];

const NONE = 'none';

function podList(uids: readonly string[] | undefined): string {
  return inWords((uids ?? []).map(podName), Infinity) || NONE;
}

function slotText({ state, operation, node }: Slot, backoffMs: number, namesNode: boolean): string {
  const job = `${operation}${namesNode ? ` (${node})` : ''}`;
  if (state === 'running') return `running ${job}`;
  if (state === 'backingOff') return `${job} failed; backs off ${formatSpan(backoffMs)}`;
  return operation === null ? 'free' : `free; the last ${job} failed`;
}

function asowText({ asow }: NodeFrame, config: Config): string {
  if (!asow) return 'no entry';
  const { name, isUp } = unmountTimerWords(config);
  const wait = { notStarted: [], counting: [`${name} running`], expired: [isUp] }[asow.unmountWait];
  return [
    asow.confirmed ? `attached${asow.device && ` at ${asow.device}`}` : 'uncertain',
    asow.mountedByNode ? 'mounted by node' : 'not mounted by node',
    ...(asow.confirmed && !asow.reported ? ['withheld from node status'] : []),
    ...wait,
  ].join('; ');
}

/** The last reply to a Describe call about the volume that has reached a controller. */
function lastAnswer({ run }: Analysis, volume: string, { index, atMs }: Position, call: Ec2Call): string {
  for (let at = index; at >= 0; at--) {
    const event = run.trace.events[at];
    const about = event?.route.about;
    if (
      !event ||
      about?.kind !== 'call-reply' ||
      about.call !== call ||
      (about.volume !== volume && about.detail !== 'sync')
    )
      continue;
    const answer = noteOf(event, 'cloud-replied')?.answer;
    if (!answer) continue;
    const isStale =
      event.cause !== null && Boolean(noteOf(event.cause, 'cloud-served')?.staleFor) && !answer.error;
    const since = leftOutMs(run.trace, event.atMs, atMs) > 0 ? ', before the rounds that are left out' : '';
    return `${answer.error ? codeOf(answer.error) : contentOf(answer, volume)} (${isStale ? 'stale, ' : ''}at ${formatTime(event.atMs)}${since})`;
  }
  return 'not asked yet';
}

function csiNodeRows({ run }: Analysis, { node, host }: NodeFrame, index: number): Row[] {
  const view = viewAt(run.trace, toApi.nodeObject(node), index);
  if (view?.of !== 'node-object' || !view.object) return [];
  const plugin = viewAt(run.trace, toCsi.nodePlugin(node), index);
  const isStruck = run.scenario.faults.some((fault, place) => {
    const changes = run.history.faults.filter((change) => change.view.index === place);
    return (
      fault.kind === 'node-plugin-down' && (fault.node ?? node) === node && asOf(changes, index)?.view.active
    );
  });
  const isUp = host !== 'off' && !isStruck && plugin?.of === 'node-plugin' && plugin.registered;
  return [
    ['out-of-service taint', view.object.outOfService ? 'set' : 'not set'],
    ['CSINode', view.hasCsiNode ? 'lists the driver' : 'does not list the driver'],
    ['Node plugin', isUp ? 'running' : 'not running'],
  ];
}

function kubeletRows({ kubelet, kubeletBackoffMs, host, mount, device }: NodeFrame, isCsi: boolean): Row[] {
  const path = kubelet?.device ?? null;
  const memory: Row[] =
    host === 'kubeletRunning'
      ? [
          ['Wanted by', podList(kubelet?.desired)],
          // Under CSI it caches no path: each try reads the VolumeAttachment.
          isCsi
            ? ['Seen in node status', path === null ? 'no' : 'yes']
            : ['Cached path', path === null ? NONE : path || 'empty'],
          ['Operation slot', kubelet ? slotText(kubelet.slot, kubeletBackoffMs, false) : 'free'],
        ]
      : [['Process', host === 'off' ? 'the instance is off' : 'stopped']];
  return [
    ...memory,
    [
      'Device',
      {
        absent: 'absent',
        lingering: 'gone, but its link is still there',
        appearing: 'not visible yet',
        free: 'present',
        mounted: 'present, open',
        held: 'present, held open',
      }[device],
    ],
    [
      'Device mount',
      mount
        ? `${mount.device}${mount.disk === mount.volume ? '' : `, which is ${mount.disk}`}${mount.isStale ? ', a stale line' : ''}`
        : NONE,
    ],
    ['Pod mounts', podList(mount?.pods)],
    ...(mount?.preparing === undefined
      ? []
      : [['Changing ownership for', podName(mount.preparing)] as const]),
  ];
}

function volumeAttachmentRows({ va, attacher }: NodeFrame, attacherIsDown: boolean): Row[] {
  const marks = [
    va?.attached ? `attached at ${va.device}` : 'not attached',
    ...(va?.deleting ? ['being deleted'] : []),
    ...(va?.finalizer ? ['has the finalizer'] : []),
  ];
  const errors = [
    ...(va?.attachError ? [`attach: ${reasonFor(va.attachError)}`] : []),
    ...(va?.detachError ? [`detach: ${reasonFor(va.detachError)}`] : []),
  ];
  const doing = {
    idle: 'idle',
    writing: 'writing to it',
    publish: 'in a publish call',
    unpublish: 'in an unpublish call',
    backingOff: `backs off ${formatSpan(attacher?.backoffMs ?? 0)}`,
  };
  return [
    ['Object', va ? marks.join('; ') : NONE],
    ['Saved error', errors.join('; ') || NONE],
    ['Attacher', attacherIsDown ? 'down' : doing[attacher?.state ?? 'idle']],
  ];
}

function sectionsOf(analysis: Analysis, frame: Frame, position: Position): Section[] {
  const { index } = position;
  const { volume, nodes, desired, slot, claim, phase } = frame;
  const { csi, cloud } = analysis.run.config;
  const isCsi = csi !== null;
  const attacherIsDown = asOf(analysis.run.history.sidecars, index)?.view.attacherRunning === false;
  const wanted = desired.map(
    ({ uid, node, deleted }) => `${podName(uid)} on ${node}${deleted ? ' (deleted)' : ''}`,
  );
  const controller: Row[] = frame.controllerRunning
    ? [
        ['Desired state', inWords(wanted, Infinity) || NONE],
        ...nodes.map((at): Row => [`ASOW, ${at.node}`, asowText(at, analysis.run.config)]),
        ['Operation slot', slotText(slot, slot.backoffMs, true)],
      ]
    : [['Process', 'stopped: it remembers nothing']];
  return [
    ['Controller', controller],
    [
      cloud.api,
      [
        ['Truth', stateOf(frame.cloud)],
        [
          `Last ${nameOn(cloud, 'DescribeVolumes')}`,
          lastAnswer(analysis, volume, position, 'DescribeVolumes'),
        ],
        [
          `Last ${nameOn(cloud, 'DescribeInstances')}`,
          lastAnswer(analysis, volume, position, 'DescribeInstances'),
        ],
      ],
    ],
    ...nodes.flatMap((at): Section[] => [
      [
        `Node ${at.node}`,
        [
          ['Condition', { ready: 'Ready', notReady: 'NotReady', missing: 'no Node object' }[at.nodeState]],
          ...(at.isCutOff ? [['API server', 'cut off'] as const] : []),
          ['volumesAttached', at.published === null ? 'not listed' : at.published || 'listed'],
          ['volumesInUse', at.inUse ? 'listed' : 'not listed'],
          ...(isCsi ? csiNodeRows(analysis, at, index) : []),
        ],
      ],
      ...(isCsi
        ? [[`VolumeAttachment for ${at.node}`, volumeAttachmentRows(at, attacherIsDown)] as const]
        : []),
      [`kubelet on ${at.node}`, kubeletRows(at, isCsi)],
    ]),
    [
      'Claim and PV',
      [
        ['Claim', claim],
        ['PV phase', phase],
      ],
    ],
  ];
}

/** All that is held about one volume at a place in the run, with what the event there changed. */
export function stateAt(analysis: Analysis, volume: string, { index, atMs }: Position): StateSection[] {
  const sectionsAfter = (at: number) => {
    const frame = asOf(analysis.run.history.frames.get(volume), at);
    return frame ? sectionsOf(analysis, frame, { index: at, atMs }) : [];
  };
  const isOnEvent = analysis.events[index]?.atMs === atMs;
  const before = isOnEvent
    ? new Map(sectionsAfter(index - 1).map(([title, rows]) => [title, new Map(rows)]))
    : undefined;
  return sectionsAfter(index).map(([title, rows]) => ({
    title,
    rows: rows.map(([label, value]) => {
      const was = before?.get(title)?.get(label) ?? value;
      return { label, value, was: was === value ? null : was };
    }),
  }));
}
