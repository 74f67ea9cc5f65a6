import { reworded, type CloudTraits } from '../../versions/clouds.ts';

/** Why a line misleads, each in a plain sentence or two. */
export const CAUTIONS = {
  kubeletDetached:
    'Nothing was detached. The kubelet only dropped the volume from its own cache, and AWS is not involved.',
  falseDetach:
    'The volume is still attached to this node in AWS. The controller only believes that it is not.',
  unsentDetach:
    'No DetachVolume call was sent, and the volume is still attached in AWS. The controller now forgets it.',
  forceDetach:
    'This only skips Kubernetes’ own check for a mount. AWS gets a plain DetachVolume, without its Force flag.',
  forcedButUnmounted:
    'The node has reported the volume unmounted, so the detach is safe. Any detach that starts after six minutes is logged like this.',
  attachFromNode: 'It says “from node”, but it is about attaching the volume to that node.',
  falseAttach: 'AWS does not have the volume attached to this node: the controller read an outdated answer.',
  oldPollDump:
    'The volume is not in this state, and the read was not stale. The dump is left over from an earlier poll.',
  syncRepair:
    'The check did not fail. It found the volume missing in AWS and removed the controller’s wrong entry, which is the repair.',
  syncMistake:
    'The check did not fail. It removed the controller’s entry for the volume, although AWS has it attached to this node.',
  staleHolder: 'By now AWS does not have the volume on that instance. The check read an outdated answer.',
  falseVerify:
    'The kubelet only copied this path from node status. AWS does not have the volume attached to this node at that path.',
  falseStatus: 'The kubelet only read node status. AWS does not have the volume attached to this node.',
  wrongDisk: 'The kubelet only saw that a device exists at the path. It is not this volume.',
  panic: 'The controller goes on running. It panicked while posting an attach error, which this line hides.',
  mountTimeout: 'The timeout cancels nothing and names no cause. The attach or mount behind it goes on.',
  failedPv: 'Failed is not final. The PV controller goes on trying to delete the volume.',
  multiAttach:
    'By itself this is no fault. The controller waits for the volume to leave its old node, and then attaches it.',
  detachedWithError:
    'The call failed. This attacher takes the error as final, and lets the VolumeAttachment go as if the volume were detached.',
  falseUnpublish: 'AWS still has the volume attached to this node.',
  storedError:
    'Nothing was tried again. The controller only read the same old error from the VolumeAttachment, so its count is not one of EC2 calls.',
  attachmentTimeout:
    'The timeout cancels nothing. The VolumeAttachment stays as it is, and the attacher goes on working on it.',
  callDeadline: 'Only the call gave up. An attach or a detach that EC2 has accepted goes on.',
  hiddenInUse:
    'EC2 refused with VolumeInUse: the volume is attached already. This driver leaves EC2’s own words out.',
  maybeInstance: 'The driver also says this of a volume that exists, when it cannot find the instance.',
  merelySlow: 'The attach is only slow. It is under way in AWS, and the driver gave up on it too early.',
  notPermissions:
    'No permission is missing. The VolumeAttachment does not exist, and a node may read only those that name it.',
  attachmentAsPath: 'This is the name of the VolumeAttachment, and not a device path.',
  wrongLink: 'An outdated link led to another volume’s disk, and nothing checked which disk it is.',
  notAttachedYet:
    'False does not mean detached: AWS has the volume on this node. Only a VolumeAttachment that is gone means that.',
  drainedButAttached:
    'Only the Pod objects are gone. AWS still has a volume of theirs attached to the node, and a drain does not wait for that.',
  ordinaryDrain:
    'Nothing has failed. Karpenter posts this whenever it first finds pods on a node that it is removing.',
  createDeadline: 'Only the call gave up. A disk that EC2 has begun to create is not cancelled.',
  noTimeout: 'No time ran out. The driver words any failure of its wait for the new disk like this.',
  stageDeadline: 'Only the kubelet gave up. The node plugin goes on staging the volume.',
  falseAttachment:
    'AWS does not have the volume attached to this node. Nothing checks a VolumeAttachment against EC2.',
  onlyAccepted: 'Nova has only accepted the request. The work comes afterwards, and can still fail.',
  notListedYet:
    'The attach has not failed. It is under way, and Cinder lists an attachment only once it is complete.',
  onlyTheWait: 'Only the driver’s wait ran out. It takes nothing back that Nova has accepted.',
} as const;

const WITHOUT_FORCE = 'This only skips Kubernetes’ own check for a mount. AWS gets an ordinary detach.';
const RECONCILED =
  'AWS does not have the volume attached to this node. The attacher compares it with the driver’s list once a minute.';

/** A caution in a cloud's own names, and without what is not so there. `reconciles` is the attacher's `ReconcileVA`. */
export function cautionOn(caution: string, cloud: CloudTraits, reconciles = false): string {
  if (caution === CAUTIONS.forceDetach && !cloud.hasForce) return reworded(WITHOUT_FORCE, cloud);
  return reworded(caution === CAUTIONS.falseAttachment && reconciles ? RECONCILED : caution, cloud);
}
