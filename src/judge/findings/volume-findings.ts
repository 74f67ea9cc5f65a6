import { rememberLast } from '../../engine/remember.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { Config } from '../../model/config.ts';
import { say, type Statement } from '../../model/statement.ts';
import { noteOf } from '../../model/trace.ts';
import { allNodes, volumeNamed } from '../../scenario/inventory.ts';
import type { FindingKind } from '../../scenario/names.ts';
import { formatSpan, shortDevice } from '../../scenario/text.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { CloudTraits } from '../../versions/clouds.ts';
import { nodeIn, type Frame, type NodeFrame } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import {
  lengthMs,
  NO_KEYS,
  stretches,
  stretchesOnNodes,
  whenever,
  withoutCutOff,
} from '../history/stretches.ts';
import { that } from '../summary/state-claims.ts';
import type { Finding, Interval } from '../types.ts';
import type { Gap } from './gaps.ts';

/** The EBS CSI driver's own threshold for calling an attach stuck. */
const STUCK_ATTACHING_MS = 90_000;

type Located = Interval & { readonly first: Frame };

function finding(
  kind: FindingKind,
  { fromMs, untilMs, first }: Located,
  rest: Partial<Finding> & Pick<Finding, 'label' | 'sentence'>,
): Finding {
  return {
    kind,
    volume: first.volume,
    pod: null,
    node: null,
    fromMs,
    untilMs,
    eventId: first.event?.id ?? null,
    ...rest,
  };
}

function gapFinding(gap: Gap, { name: cloud }: CloudTraits): Finding {
  const { kind, node, first } = gap;
  return kind === 'ghost-attachment'
    ? finding(kind, gap, {
        node,
        label: `ASOW says attached, ${cloud} does not`,
        sentence: `The controller believes that volume ${first.volume} is attached to ${node}, but in ${cloud} it is not.`,
      })
    : finding(kind, gap, {
        node,
        label: `${cloud} says attached, ASOW has no entry`,
        sentence: `Volume ${first.volume} is attached to ${node}, but the controller has no record of that and does not detach it.`,
      });
}

/** The pod for which the kubelet is using its cached path, if it is. */
export function podAwaitingMount({ kubelet }: NodeFrame): string | undefined {
  if (!kubelet || kubelet.device === null) return undefined;
  for (const uid of kubelet.desired) if (!kubelet.mounted.includes(uid)) return uid;
  return undefined;
}

/** How the kubelet's path differs from the truth, if it does. */
export function pathMismatch(
  frame: Frame,
  node: string,
  path: string,
  run: RunRecord,
): Statement | undefined {
  const pair = { volume: frame.volume, node };
  if (path === '') return that.pathBlank(pair);
  const waits = that.waitsForPath({ ...pair, path });
  const attachment = frame.cloud.attachment?.node === node ? frame.cloud.attachment : null;
  const lookup = lookupsOf(run.scenario, run.config).get(node);
  if (lookup === 'never') return say`${waits}, a name that a Nitro instance never uses`;
  if (!attachment) return say`${waits}, but ${that.absentFrom(pair)}`;
  return lookup === 'link' || attachment.device === path
    ? undefined
    : say`${waits}, but ${that.attachedAt({ ...pair, device: attachment.device })}`;
}

const lookupsOf = rememberLast(
  (scenario: Scenario, config: Config) =>
    new Map(allNodes(scenario).map((node) => [node.name, config.cloud.deviceLookup(node, config)])),
);

function stalePaths(frames: readonly Frame[], run: RunRecord): Finding[] {
  const { scenario, config, trace } = run;
  if (config.csi) return [];
  const lookups = lookupsOf(scenario, config);
  const isStale = (each: NodeFrame, frame: Frame) => {
    if (podAwaitingMount(each) === undefined) return false;
    const path = each.kubelet?.device;
    const lookup = lookups.get(each.node);
    if (lookup !== 'path') return path === '' || lookup === 'never';
    return frame.cloud.attachment?.node !== each.node || frame.cloud.attachment.device !== path;
  };
  return withoutCutOff(stretchesOnNodes(frames, isStale), trace).map((stretch) => {
    const { key: node, first, moments } = stretch;
    const at = nodeIn(first, node);
    const last = moments.at(-1) ?? first;
    const path = nodeIn(last, node)?.kubelet?.device ?? '';
    const clause = pathMismatch(last, node, path, run)?.text;
    return finding('stale-device-path', stretch, {
      node,
      pod: podName((at && podAwaitingMount(at)) ?? ''),
      label:
        path === ''
          ? 'kubelet has an empty device path'
          : `kubelet waits on a wrong path, ${shortDevice(path)}`,
      sentence: `On ${node}, ${clause}.`,
    });
  });
}

function wrongMounts(frames: readonly Frame[]): Finding[] {
  const isWrong = ({ mount }: NodeFrame) =>
    mount !== null && mount.disk !== mount.volume && mount.pods.length > 0;
  return stretchesOnNodes(frames, isWrong).map((stretch) => {
    const mount = nodeIn(stretch.first, stretch.key)?.mount;
    const pod = podName(mount?.pods[0] ?? '');
    return finding('wrong-volume-mounted', stretch, {
      node: stretch.key,
      pod,
      label: `${pod} gets the wrong volume, ${mount?.disk}`,
      sentence: `${pod} asks for volume ${mount?.volume} and gets volume ${mount?.disk}, to which its device name now leads.`,
    });
  });
}

function mountedDetaches(frames: readonly Frame[], { config }: RunRecord): Finding[] {
  const found: Finding[] = [];
  for (const [index, frame] of frames.entries()) {
    const attachment = frame.cloud.attachment;
    if (attachment?.state !== 'detaching' || frames[index - 1]?.cloud.attachment?.state !== 'attached')
      continue;
    const { node } = attachment;
    if (nodeIn(frame, node)?.device !== 'mounted' || !frame.event || !noteOf(frame.event, 'cloud-served'))
      continue;
    const isUnmounted = (later: Frame) =>
      nodeIn(later, node)?.device !== 'mounted' && !nodeIn(later, node)?.mount;
    const rest = frames.slice(index);
    const outcome = rest.find(({ cloud }) => cloud.attachment?.state !== 'detaching');
    const rollback = outcome?.cloud.attachment?.state === 'attached' ? outcome : undefined;
    const end = rest.find((later) => later === rollback || isUnmounted(later));
    const untilMs = end?.atMs ?? null;
    const sequel = end && end === rollback ? ', and gives up when the guest will not let go' : '';
    found.push(
      finding(
        'detach-while-mounted',
        { first: frame, fromMs: frame.atMs, untilMs },
        {
          node,
          label: 'detach sent while still mounted',
          sentence: `${config.cloud.compute} is told to detach volume ${frame.volume} while it is still mounted on ${node}${sequel}.`,
        },
      ),
    );
  }
  return found;
}

function stuckAttachments(frames: readonly Frame[], { trace }: RunRecord): Finding[] {
  const hangs = stretches(frames, ({ cloud: { attachment } }) =>
    attachment?.state === 'busy' || attachment?.state === 'attaching' ? [attachment.state] : NO_KEYS,
  );
  return withoutCutOff(hangs, trace).flatMap((stretch) => {
    const { key: state, first } = stretch;
    const node = first.cloud.attachment?.node ?? null;
    if (state === 'busy') {
      const sentence = `The detach of ${first.volume} hangs in the state busy, because ${node} has not let go of the device.`;
      return [finding('attachment-stuck', stretch, { node, label: 'detach hangs: busy', sentence })];
    }
    const seenMs =
      trace.ending === 'settled'
        ? lengthMs(stretch)
        : (stretch.untilMs ?? trace.events.at(-1)?.atMs ?? 0) - stretch.fromMs;
    if (seenMs <= STUCK_ATTACHING_MS) return [];
    const length = seenMs === Infinity ? 'for good' : `for ${formatSpan(seenMs)}`;
    const sentence = `The attach of ${first.volume} to ${node} stays in the state attaching ${length}.`;
    return [finding('attachment-stuck', stretch, { node, label: 'attach hangs', sentence })];
  });
}

export function hasDisk({ cloud: { state } }: Frame): boolean {
  return state !== 'absent' && state !== 'deleted';
}

function reclaimFindings(frames: readonly Frame[], { scenario, trace }: RunRecord): Finding[] {
  const failures = whenever(frames, ({ phase }) => phase === 'Failed').map((stretch) => {
    const { volume, cloud } = stretch.first;
    const reason = cloud.attachment
      ? `while it is still attached to ${cloud.attachment.node}`
      : 'and the call fails';
    return finding('pv-failed', stretch, {
      label: 'PV is Failed',
      sentence: `The PV of ${volume} turns Failed, because the PV controller tries to delete the disk ${reason}.`,
    });
  });
  // PVC protection rightly keeps a deleted claim for as long as a pod names it.
  const isUnwanted = ({ claim, users }: Frame) =>
    claim === 'gone' || (claim === 'terminating' && users.length === 0);
  const leaks = whenever(frames, (frame) => isUnwanted(frame) && hasDisk(frame))
    .filter(({ untilMs }) => untilMs === null && trace.ending === 'settled')
    .filter(({ first }) => volumeNamed(scenario, first.volume)?.reclaimPolicy === 'Delete')
    .map((stretch) =>
      finding('volume-leaked', stretch, {
        label: 'disk is never deleted',
        sentence: `The claim on ${stretch.first.volume} is deleted, but its disk never is.`,
      }),
    );
  return [...failures, ...leaks];
}

/** The findings that one volume's frames show. */
export function volumeFindings(frames: readonly Frame[], gaps: readonly Gap[], run: RunRecord): Finding[] {
  return [
    ...gaps.filter(({ harmless }) => !harmless).map((gap) => gapFinding(gap, run.config.cloud)),
    ...stalePaths(frames, run),
    ...wrongMounts(frames),
    ...mountedDetaches(frames, run),
    ...stuckAttachments(frames, run),
    ...reclaimFindings(frames, run),
  ];
}

/** What should go and never does. It is asked only of a volume that has no other lasting finding to show for it. */
export function cleanupFinding(frames: readonly Frame[]): Finding[] {
  const leftovers = ({ volume, cloud, users, pods, nodes, claim }: Frame) => {
    const isUnwanted = (node: string) => pods.every((pod) => pod.node !== node);
    const holder = cloud.attachment?.node;
    if (holder !== undefined && isUnwanted(holder))
      return {
        node: holder,
        label: 'never detached',
        sentence: `Volume ${volume} stays attached to ${holder}, where no pod wants it.`,
      };
    const node = nodes.find((each) => each.va && isUnwanted(each.node))?.node;
    if (node !== undefined)
      return {
        node,
        label: 'VolumeAttachment never goes',
        sentence: `The VolumeAttachment of ${volume} for ${node} stays, though no pod wants it.`,
      };
    if (claim !== 'terminating' || users.length > 0) return undefined;
    return {
      node: null,
      label: 'claim never goes',
      sentence: `The claim on ${volume} stays Terminating, though no pod uses it.`,
    };
  };
  const last = frames.at(-1);
  const left = last && leftovers(last);
  if (!left) return [];
  const first = frames[frames.findLastIndex((frame) => leftovers(frame) === undefined) + 1] ?? last;
  return [finding('cleanup-stuck', { first, fromMs: first.atMs, untilMs: null }, left)];
}
