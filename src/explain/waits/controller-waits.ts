import { asOf, nodeIn, type Frame, type NodeFrame } from '../../judge/history/history.ts';
import { lastNote } from '../../judge/summary/blockers.ts';
import { that } from '../../judge/summary/state-claims.ts';
import { say, type Statement } from '../../model/statement.ts';
import { decisionAt } from '../decision-at.ts';
import { attacherWork, finalizerWaits } from './attacher-waits.ts';
import { once } from './releases.ts';
import { notUnmounted, podStillCounts } from './unmount-waits.ts';
import { now } from './wait-claims.ts';
import { because, until, untilRetry, type Viewpoint, type Wait } from './wait.ts';

export function controllerDown(view: Viewpoint): Wait {
  return until(view, say`${that.controllerDown()}.`, once.controllerStarts());
}

/** The attach or detach that the cloud has yet to finish, if there is one. */
export function cloudWork(view: Viewpoint, { volume, cloud: { attachment } }: Frame): Wait[] {
  if (!attachment || attachment.state === 'attached') return [];
  const { node, state } = attachment;
  const { name, compute, whenStuck } = view.analysis.run.config.cloud;
  const holds = state === 'busy' ? `, because ${node} still has the device open` : '';
  const isOverLimit = asOf(view.analysis.run.history.disks.get(volume), view.index)?.view.isOverLimit;
  const truth = isOverLimit
    ? that.hangsOverLimit({ volume, node })
    : that.inState({ volume, node, state, cloud: name });
  const guard = say`${truth}${holds}. Kubernetes cannot hurry it.`;
  return [until(view, guard, once.cloudFinishes({ volume }, compute), whenStuck)];
}

function runningOperation(view: Viewpoint, frame: Frame): Wait[] {
  const { volume, slot } = frame;
  const guard = say`${now.operationRuns({ volume, node: slot.node, operation: slot.operation })}, and ${volume} has only one operation slot.`;
  const inCloud = [...attacherWork(view, frame, slot.node), ...cloudWork(view, frame)];
  return inCloud.length > 0
    ? [because(guard), ...inCloud]
    : [untilRetry(view, guard, once.operationEnds({ volume }))];
}

function backoffGuard({ analysis, index }: Viewpoint, frame: Frame): Statement {
  const {
    volume,
    slot: { operation, node, backoffMs },
  } = frame;
  const pair = { volume, node };
  const va = nodeIn(frame, node)?.va;
  const pause = now.slotBacksOff({ volume, ms: backoffMs });
  if (operation === 'attach' && va?.attached && !va.deleting)
    return say`${that.vaSaysAttached(pair)}, but after its earlier failures the controller ${pause} before it looks.`;
  const kind = operation === 'attach' ? 'attach-failed' : 'detach-failed';
  const error = lastNote(analysis.run, kind, (note) => note.volume === volume, index)?.error;
  if (!error) return say`The controller ${pause}.`;
  const failed = now.operationFailed({ ...pair, operation, error });
  if (error !== (operation === 'attach' ? va?.attachError : va?.detachError))
    return say`${failed}, and its slot ${pause}.`;
  return say`The controller's ${operation ?? ''} failed on the error saved in the VolumeAttachment, and ${pause}. Its retries only read that object again, and never reach ${analysis.run.config.cloud.api}.`;
}

function backoff(view: Viewpoint, frame: Frame): Wait {
  return untilRetry(view, backoffGuard(view, frame), once.operationStarts({ volume: frame.volume }));
}

function slotWaits(view: Viewpoint, frame: Frame, pending: string): Wait[] {
  const { volume, slot } = frame;
  if (slot.state === 'running') return runningOperation(view, frame);
  if (slot.state === 'backingOff')
    return [backoff(view, frame), ...attacherWork(view, frame, slot.node), ...cloudWork(view, frame)];
  return [
    untilRetry(
      view,
      say`The ${pending} waits for the reconciler to start it.`,
      once.operationStarts({ volume }),
    ),
  ];
}

/** Why a volume has not left the node that the cloud or the controller has it on. */
export function detachWaits(view: Viewpoint, frame: Frame, node: string): Wait[] {
  const { volume, cloud, slot } = frame;
  const pair = { volume, node };
  const at = nodeIn(frame, node);
  const { config } = view.analysis.run;
  if (!frame.controllerRunning) return [controllerDown(view)];
  if (slot.state === 'running' && slot.node === node) return runningOperation(view, frame);
  const isElsewhere = slot.node !== node || slot.state !== 'backingOff';
  if (at?.va?.deleting && isElsewhere)
    return [...finalizerWaits(view, frame, node), ...cloudWork(view, frame)];
  if (!at?.asow) {
    const inCloud = cloudWork(view, frame);
    if (inCloud.length > 0) return inCloud;
    const leftover =
      cloud.attachment?.node === node
        ? that.attached(pair)
        : say`${volume} has a VolumeAttachment for ${node}`;
    const otherwise = config.csi
      ? `No timer will change that: ${config.csi.reconcilesAttachments ? 'the attacher checks only the VolumeAttachments that exist' : `nothing compares ${config.cloud.api} with the VolumeAttachments`}, and the driver never detaches from another holder.`
      : 'No timer will change that: the sync only ever removes entries.';
    return [
      until(
        view,
        say`${leftover}, but ${that.noRecord(pair)}, so it sees nothing to detach.`,
        once.controllerLearns(pair),
        otherwise,
      ),
    ];
  }
  const desired = frame.desired.find((pod) => pod.node === node);
  if (desired) return podStillCounts(view, frame, at, desired);
  const isMounted = decisionAt(view.analysis.run, volume, node, view.index)?.reason === 'still-mounted';
  return isMounted ? notUnmounted(view, frame, at) : slotWaits(view, frame, 'detach');
}

function believedAttached(view: Viewpoint, frame: Frame, at: NodeFrame): Wait[] {
  const { volume, cloud, slot } = frame;
  const pair = { volume, node: at.node };
  if (slot.state === 'running') return runningOperation(view, frame);
  if (cloud.attachment?.node !== at.node) {
    const {
      csi,
      cloud: { api },
    } = view.analysis.run.config;
    const otherwise =
      csi && at.va
        ? `The sync reads only the VolumeAttachment${csi.reconcilesAttachments ? '' : `, and nothing checks that against ${api}`}.`
        : 'No sync will find it missing, and nothing else checks.';
    return [
      until(
        view,
        say`${that.believesAttached(pair)}, so it does not attach it.`,
        once.controllerForgets(pair),
        otherwise,
      ),
    ];
  }
  const reason = at.asow?.reported
    ? 'has yet to write it there'
    : 'took it out for a detach that it then gave up';
  return [
    until(
      view,
      say`${that.unlisted(pair)}: the controller ${reason}.`,
      once.listedInStatus(pair),
      'It does not put it back.',
    ),
  ];
}

/** Why the controller has not attached a volume to a node and said so. */
export function attachWaits(view: Viewpoint, frame: Frame, at: NodeFrame): Wait[] {
  const { volume, cloud, desired, slot } = frame;
  const pair = { volume, node: at.node };
  if (!frame.controllerRunning) return [controllerDown(view)];
  if (at.nodeState === 'missing' && at.asow?.confirmed)
    return [
      until(
        view,
        say`${that.nodeDeleted({ node: at.node })}, so no status can list ${volume}.`,
        once.nodeRegisters(pair),
      ),
    ];
  if (at.asow?.confirmed) return believedAttached(view, frame, at);
  if (desired.every(({ node }) => node !== at.node)) {
    const isMigrated = view.analysis.scenario.volumes.some(
      ({ name, migrated }) => name === volume && migrated,
    );
    const isSkipped = isMigrated && frame.skipped.some(({ node }) => node === at.node);
    const guard =
      frame.claim === 'gone' || frame.phase === 'gone'
        ? say`${that.claimLost({ volume })}, so the controller cannot tell which volume the pod wants.`
        : say`${(isSkipped ? that.podSkipped : now.controllerUnaware)(pair)}.`;
    return [until(view, guard, once.controllerSeesPod(pair))];
  }
  const decision = decisionAt(view.analysis.run, volume, at.node, view.index);
  const [blocking] = decision?.blockedBy ?? [];
  if (blocking !== undefined) {
    const belief = (nodeIn(frame, blocking)?.asow?.confirmed ? that.believesAttached : now.uncertain)({
      volume,
      node: blocking,
    });
    return [
      because(say`The Multi-Attach guard holds the attach back: ${belief}.`),
      ...detachWaits(view, frame, blocking),
    ];
  }
  const holder = cloud.attachment?.node;
  if (holder === undefined || holder === at.node) {
    const own = slot.node === at.node ? [] : attacherWork(view, frame, at.node);
    return [...own, ...slotWaits(view, frame, 'attach')];
  }
  const behind = detachWaits(view, frame, holder);
  const retry = slot.state === 'backingOff' ? [backoff(view, frame)] : [];
  const refused = [...retry, ...attacherWork(view, frame, at.node)].filter((wait) =>
    behind.every(({ guard }) => guard !== wait.guard),
  );
  const unguarded = decision?.passedOver.includes(holder)
    ? ` The Multi-Attach guard does not hold it back, since ${holder} is only uncertain.`
    : '';
  const guard = say`${view.analysis.run.config.cloud.compute} will not attach it to ${at.node} while ${that.attached({ volume, node: holder })}.${unguarded}`;
  return [because(guard), ...refused, ...behind];
}
