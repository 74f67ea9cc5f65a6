import { podName } from '../model/api-server/pod-identity.ts';
import { allNodes } from '../model/world.ts';
import { rememberLast } from '../model/remember-last.ts';
import type { FindingKind } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { formatSpan, shortDevice } from './format.ts';
import type { Gap } from './gaps.ts';
import { nodeIn, type Frame, type NodeFrame } from './history.ts';
import { noteOf, type RunRecord } from './run-record.ts';
import { lengthMs, NO_KEYS, stretches, stretchesOnNodes, whenever } from './stretches.ts';
import type { Finding, Interval } from './types.ts';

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

function gapFinding(gap: Gap): Finding {
  const { kind, node, first } = gap;
  return kind === 'ghost-attachment'
    ? finding(kind, gap, {
        node,
        label: 'ASOW says attached, AWS does not',
        sentence: `The controller believes that volume ${first.volume} is attached to ${node}, but in AWS it is not.`,
      })
    : finding(kind, gap, {
        node,
        label: 'AWS says attached, ASOW has no entry',
        sentence: `Volume ${first.volume} is attached to ${node}, but the controller has no record of that and does not detach it.`,
      });
}

/** The pod for which the kubelet is using its cached path, if it is. */
export function podAwaitingMount({ kubelet }: NodeFrame): string | undefined {
  if (!kubelet || kubelet.device === null) return undefined;
  for (const uid of kubelet.desired) if (!kubelet.mounted.includes(uid)) return uid;
  return undefined;
}

/** How the kubelet's path differs from the truth, as a clause. */
export function pathMismatch(frame: Frame, node: string, path: string): string {
  if (path === '') return 'the kubelet has blanked its device path and never reads it again';
  const attachment = frame.aws.attachment?.node === node ? frame.aws.attachment : null;
  if (attachment?.device === path)
    return `the kubelet waits for ${path}, a name that a Nitro instance never uses`;
  const truth = attachment
    ? `the volume is at ${attachment.device}`
    : `the volume is not attached to ${node}`;
  return `the kubelet waits for ${path}, but ${truth}`;
}

const nitroNodesOf = rememberLast(
  (scenario: Scenario) =>
    new Set(allNodes(scenario).flatMap(({ name, hypervisor }) => (hypervisor === 'nitro' ? [name] : []))),
);

function stalePaths(frames: readonly Frame[], { scenario, config }: RunRecord): Finding[] {
  if (config.csi) return [];
  const nitro = nitroNodesOf(scenario);
  const isStale = (each: NodeFrame, frame: Frame) => {
    if (podAwaitingMount(each) === undefined) return false;
    const path = each.kubelet?.device;
    if (nitro.has(each.node)) return path === '' || !config.findsNvmeLinks;
    return frame.aws.attachment?.node !== each.node || frame.aws.attachment.device !== path;
  };
  return stretchesOnNodes(frames, isStale).map((stretch) => {
    const { key: node, first, moments } = stretch;
    const at = nodeIn(first, node);
    const path = at?.kubelet?.device ?? '';
    const clause = pathMismatch(moments.at(-1) ?? first, node, path);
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

function mountedDetaches(frames: readonly Frame[]): Finding[] {
  const found: Finding[] = [];
  for (const [index, frame] of frames.entries()) {
    const attachment = frame.aws.attachment;
    if (attachment?.state !== 'detaching' || frames[index - 1]?.aws.attachment?.state !== 'attached')
      continue;
    const { node } = attachment;
    if (nodeIn(frame, node)?.device !== 'mounted' || !frame.event || !noteOf(frame.event, 'ec2-served'))
      continue;
    const isUnmounted = (later: Frame) =>
      nodeIn(later, node)?.device !== 'mounted' && !nodeIn(later, node)?.mount;
    const untilMs = frames.slice(index).find(isUnmounted)?.atMs ?? null;
    found.push(
      finding(
        'detach-while-mounted',
        { first: frame, fromMs: frame.atMs, untilMs },
        {
          node,
          label: 'detach sent while still mounted',
          sentence: `EC2 is told to detach volume ${frame.volume} while it is still mounted on ${node}.`,
        },
      ),
    );
  }
  return found;
}

function stuckAttachments(frames: readonly Frame[]): Finding[] {
  return stretches(frames, ({ aws: { attachment } }) =>
    attachment?.state === 'busy' || attachment?.state === 'attaching' ? [attachment.state] : NO_KEYS,
  ).flatMap((stretch) => {
    const { key: state, first } = stretch;
    const node = first.aws.attachment?.node ?? null;
    if (state === 'busy') {
      const sentence = `The detach of ${first.volume} hangs in the state busy, because ${node} has not let go of the device.`;
      return [finding('attachment-stuck', stretch, { node, label: 'detach hangs: busy', sentence })];
    }
    if (lengthMs(stretch) <= STUCK_ATTACHING_MS) return [];
    const length = stretch.untilMs === null ? 'for good' : `for ${formatSpan(lengthMs(stretch))}`;
    const sentence = `The attach of ${first.volume} to ${node} stays in the state attaching ${length}.`;
    return [finding('attachment-stuck', stretch, { node, label: 'attach hangs', sentence })];
  });
}

function reclaimFindings(frames: readonly Frame[], { scenario, trace }: RunRecord): Finding[] {
  const failures = whenever(frames, ({ phase }) => phase === 'Failed').map((stretch) => {
    const { volume, aws } = stretch.first;
    const reason = aws.attachment
      ? `while it is still attached to ${aws.attachment.node}`
      : 'and the call fails';
    return finding('pv-failed', stretch, {
      label: 'PV is Failed',
      sentence: `The PV of ${volume} turns Failed, because the PV controller tries to delete the disk ${reason}.`,
    });
  });
  // PVC protection rightly keeps a deleted claim for as long as a pod names it.
  const isUnwanted = ({ claim, pods }: Frame) =>
    claim === 'gone' || (claim === 'terminating' && pods.length === 0);
  const leaks = whenever(frames, (frame) => isUnwanted(frame) && frame.aws.state !== 'deleted')
    .filter(({ untilMs }) => untilMs === null && trace.ending === 'settled')
    .filter(({ first }) =>
      scenario.volumes.some(({ name, reclaimPolicy }) => name === first.volume && reclaimPolicy === 'Delete'),
    )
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
    ...gaps.filter(({ harmless }) => !harmless).map(gapFinding),
    ...stalePaths(frames, run),
    ...wrongMounts(frames),
    ...mountedDetaches(frames),
    ...stuckAttachments(frames),
    ...reclaimFindings(frames, run),
  ];
}
