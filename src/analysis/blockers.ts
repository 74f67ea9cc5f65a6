import { podName } from '../model/api-server/pod-identity.ts';
import { nodeIn, type Frame } from './history.ts';
import { reasonFor } from './narration/story.ts';
import { noteOf, type RunRecord } from './run-record.ts';
import { pathMismatch } from './volume-findings.ts';

function lastAttachError({ trace }: RunRecord, { volume }: Frame, node: string): string | undefined {
  const failure = trace.events.findLast((event) => {
    const failed = event.route.about.volume === volume ? noteOf(event, 'attach-failed') : undefined;
    return failed?.node === node;
  });
  const error = failure && noteOf(failure, 'attach-failed')?.error;
  return error && reasonFor(error);
}

/** Why a kubelet that may mount a CSI volume does not manage to. */
export function stagingClause(
  { volume, aws }: Frame,
  node: string,
  { trace }: RunRecord,
  index = Infinity,
): string {
  const error = trace.events
    .flatMap((event) =>
      event.index <= index && event.route.about.volume === volume && event.route.about.node === node
        ? (noteOf(event, 'kubelet-finished') ?? [])
        : [],
    )
    .at(-1)?.error;
  if (error === 'plugin-down') return `the CSI node plugin on ${node} is down`;
  if (error === 'va-missing') return `node status lists ${volume}, but its VolumeAttachment is gone`;
  if (error === 'va-not-attached')
    return `node status lists ${volume}, but its VolumeAttachment is not attached, or is being deleted`;
  if (error === 'wrong-serial') return `the link for ${volume} leads to another disk`;
  if (!error) return `the kubelet is staging ${volume}`;
  return aws.attachment?.node === node
    ? `the device of ${volume} does not appear`
    : `the VolumeAttachment says that ${volume} is attached, but in AWS it is not, and nothing checks again`;
}

/** Why a volume does not leave the node that holds it, as a clause. */
export function holdClause(frame: Frame, holder: string): string {
  const { volume, aws, desired, controllerRunning } = frame;
  const at = nodeIn(frame, holder);
  if (aws.attachment?.state === 'busy')
    return `the detach of ${volume} hangs, because ${holder} never lets go of it`;
  if (!controllerRunning) return `the controller is down, so nothing detaches ${volume} from ${holder}`;
  if (!at?.asow)
    return `volume ${volume} is still attached to ${holder}, and the controller has no record of that`;
  if (at.va?.detachError)
    return `every detach of ${volume} from ${holder} fails, because ${reasonFor(at.va.detachError)}`;
  const other = desired.find(({ node }) => node === holder);
  if (!other) return `volume ${volume} is never detached from ${holder}`;
  const silent =
    at.host === 'kubeletRunning' ? '' : ', whose kubelet is down and cannot confirm that it has stopped';
  return `${podName(other.uid)} still holds volume ${volume} on ${holder}${silent}`;
}

/** What keeps a volume from a pod on `node` once the run has settled, as a clause. */
export function finalBlocker(frame: Frame, node: string | null, run: RunRecord): string {
  const { volume, aws, claim, phase } = frame;
  const at = nodeIn(frame, node);
  const claimIsGone = claim !== 'bound' || phase === 'gone';
  if (node === null || !at)
    return claimIsGone ? `the claim on ${volume} is deleted or lost` : 'no node can take it';
  if (at.host !== 'kubeletRunning') return `the kubelet on ${node} is down`;
  const path = at.kubelet?.device ?? null;
  const isHere = aws.attachment?.node === node;
  if (path !== null && run.config.csi) return stagingClause(frame, node, run);
  if (path !== null && at.device === 'appearing') return `the device of ${volume} never appears`;
  if (path !== null) return pathMismatch(frame, node, path);
  if (aws.attachment && !isHere) return holdClause(frame, aws.attachment.node);
  if (aws.attachment && aws.attachment.state !== 'attached' && !at.va?.attachError)
    return `${volume} hangs in the state ${aws.attachment.state}`;
  if (!frame.controllerRunning) return 'the controller is down';
  if (at.asow?.confirmed)
    return `the controller believes that ${volume} is attached, but never lists it in node status again`;
  if (claimIsGone) return `the claim on ${volume} is deleted or lost`;
  const believed = frame.nodes.find(({ asow }) => asow?.confirmed);
  const error = at.va?.attachError ? reasonFor(at.va.attachError) : lastAttachError(run, frame, node);
  if (error) return `every attach of ${volume} fails, because ${error}`;
  return believed
    ? `the controller believes that ${volume} is still attached to ${believed.node}`
    : `${volume} is never attached`;
}
