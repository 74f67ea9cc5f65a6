import type { ViewKind } from '../../../judge/types.ts';
import type { CloudId } from '../../../versions/clouds.ts';

export interface Term {
  readonly name: string;
  /** How the term appears in running text. It has no capturing groups. */
  readonly pattern: RegExp;
  readonly meaning: string;
  /** If it is a word of one cloud. */
  readonly cloud?: CloudId;
}

function term(name: string, pattern: RegExp, meaning: string): Term {
  return { name, pattern, meaning };
}

export const TERMS: readonly Term[] = [
  term(
    'ASOW',
    /ASOW/,
    'Actual state of world: the controller’s own record of which volume is attached to which node. It lives in memory, and can be wrong.',
  ),
  term(
    'Desired state',
    /[Dd]esired state|DSW/,
    'The attachments that the scheduled pods call for. The controller works to make ASOW match it.',
  ),
  term(
    'PV controller',
    /PV controller/,
    'Releases a PersistentVolume when its claim goes, and deletes the disk if the reclaim policy says so.',
  ),
  term(
    'Controller',
    /[Cc]ontroller/,
    'The attach/detach controller in kube-controller-manager. It decides what to attach and detach, and asks the cloud itself or, with CSI, through a VolumeAttachment.',
  ),
  term(
    'kubelet',
    /[Kk]ubelet/,
    'The agent on each node. It mounts a volume once node status says that it is attached, and then starts the pod.',
  ),
  term(
    'API server',
    /API server/,
    'Holds the Pod, Node and PV objects. The controller and the kubelets hear of each other only through it.',
  ),
  {
    ...term(
      'EC2',
      /EC2/,
      'The AWS API that attaches, detaches and deletes EBS volumes. Its answers can lag behind the truth.',
    ),
    cloud: 'aws',
  },
  {
    ...term(
      'Nova',
      /Nova/,
      'OpenStack’s compute service. It attaches and detaches volumes, and keeps a record of its own of each.',
    ),
    cloud: 'openstack',
  },
  {
    ...term(
      'Cinder',
      /Cinder/,
      'OpenStack’s volume service. It lists an attachment only once that is complete.',
    ),
    cloud: 'openstack',
  },
  term(
    'Node status',
    /[Nn]ode status|volumesAttached/,
    'The Node object’s volumesAttached list, in which the controller tells the kubelet what is attached and, without CSI, at which device path.',
  ),
  term(
    'volumesInUse',
    /volumesInUse/,
    'The list in the Node object in which the kubelet tells the controller what it must not detach yet.',
  ),
  term(
    'VolumeAttachment',
    /VolumeAttachments?|VA/,
    'With CSI, the API object that asks for one volume to be attached to one node, and says whether it is.',
  ),
  term(
    'Attacher',
    /external-attacher|[Aa]ttacher/,
    'The CSI sidecar that turns each VolumeAttachment into calls to the driver, and retries them on its own clock.',
  ),
  term('Driver', /[Dd]river/, 'The CSI driver. Its controller calls the cloud, and its node plugin mounts.'),
  term(
    'Node plugin',
    /[Nn]ode plugin/,
    'The CSI driver’s pod on each node. Without it the kubelet can neither mount nor unmount.',
  ),
  term(
    'Provisioner',
    /[Pp]rovisioner/,
    'The CSI sidecar that has the driver create the disk for a new claim, and delete the disk of a released PV.',
  ),
  term(
    'Finalizer',
    /finalizer/,
    'A mark on an API object that keeps it from going until its owner has cleaned up.',
  ),
  term(
    'Publish',
    /Controller(?:Unp|P)ublishVolume|unpublish|publish(?= call| for)/,
    'The CSI words for attach and detach: the attacher’s ControllerPublishVolume and ControllerUnpublishVolume calls to the driver.',
  ),
  term(
    'Staging',
    /Node(?:Uns|S)tageVolume|staging/,
    'With CSI, mounting a device once on its node. Each pod then gets a bind mount of that.',
  ),
  term(
    'CSI',
    /CSI/,
    'Container Storage Interface: the calls through which Kubernetes drives a storage vendor’s own driver.',
  ),
  term(
    'CSINode',
    /CSINode/,
    'The API object that holds a node’s instance id and attach limit, once its node plugin has registered.',
  ),
  term(
    'Multi-Attach',
    /Multi-Attach/,
    'The controller holds back an attach while it has the volume as attached to another node. The warning is no fault by itself.',
  ),
  term(
    'Six-minute timer',
    /six-minute timer/,
    'How long the controller waits for an unmount, once no pod wants the volume there, before it may detach anyway.',
  ),
  term(
    'Out-of-service taint',
    /out-of-service taint|out of service/,
    'An operator’s word that a node is off. Its terminating pods are removed, and its volumes detached with no wait for an unmount.',
  ),
  term(
    'Attach limit',
    /AttachmentLimitExceeded|attachment slots|attach limit/,
    'An instance takes only so many volumes. The scheduler knows how many from the CSINode object.',
  ),
  term('PV', /PV|PersistentVolume/, 'PersistentVolume: the Kubernetes object that stands for one disk.'),
  term('Claim', /claim|PVC/, 'PersistentVolumeClaim: a pod’s request for storage, bound to one PV.'),
  term(
    'Device path',
    /device path/,
    'The name that the disk has on its node, under /dev. Each attach can give it another.',
  ),
  term(
    'Pre-check',
    /pre-check/,
    'A read of the volume before an attach or a delete, to see whether the volume is free.',
  ),
  term(
    'Dangling volume',
    /dangling/,
    'A volume that the cloud lists on an instance where the controller did not expect it.',
  ),
  term(
    'Uncertain',
    /uncertain/,
    'An ASOW entry for an attachment that may or may not exist. It is not published, does not block an attach elsewhere, and is retried or undone.',
  ),
  term(
    'Sync',
    /sync/,
    'The controller’s periodic check of ASOW against the cloud or, with CSI, against the VolumeAttachments. It drops entries, and never adds one.',
  ),
  term(
    'Backoff',
    /backoff|backs off|backing off/,
    'The pause before a failed operation is tried again. It doubles each time, up to about two minutes, or five in the attacher.',
  ),
  {
    ...term('Stale read', /stale (?:read|answer)/, 'An answer from EC2 that describes an earlier moment.'),
    cloud: 'aws',
  },
  {
    ...term(
      'Throttling',
      /throttl(?:e[ds]?|ing)/,
      'EC2 refusing a call with RequestLimitExceeded, because the account makes too many.',
    ),
    cloud: 'aws',
  },
  {
    ...term(
      'VolumeInUse',
      /VolumeInUse/,
      'EC2’s refusal to attach or delete a volume that is attached to an instance.',
    ),
    cloud: 'aws',
  },
  term(
    'Drain',
    /\b[Dd]rain(?:s|ed)?\b/,
    'Cordons a node and evicts its pods. It is over when the pods are gone, which is before their volumes are detached.',
  ),
  term(
    'Cordon',
    /\b[Cc]ordon(?:s|ed)?\b/,
    'Marks a node so that the scheduler gives it no more pods. Those that it has stay.',
  ),
  term(
    'Disruption budget',
    /[Dd]isruption budget/,
    'A PodDisruptionBudget: how many pods of a workload may be down at once. It refuses an eviction, but not a deletion.',
  ),
  term(
    'Grace period',
    /[Gg]race period/,
    'How long a pod’s containers get to exit by themselves before they are killed.',
  ),
  term(
    'Rolling update',
    /[Rr]olling update/,
    'A Deployment’s default way to roll out: it starts a new pod before it stops an old one. Recreate stops the old ones first.',
  ),
  {
    ...term(
      'Karpenter',
      /Karpenter/,
      'A node autoscaler. To remove a node it drains it, and then terminates its instance.',
    ),
    cloud: 'aws',
  },
  term(
    'fsGroup',
    /fsGroup/,
    'A pod’s setting that has the kubelet give every file on its volumes to one group before the containers start.',
  ),
];

export const VIEW_MEANINGS: Readonly<Record<ViewKind, string>> = {
  pods: 'The desired state: which pods need this volume, and on which node.',
  asow: 'The controller’s actual state of world (ASOW): where it believes the volume is attached. It acts on this record, not on the cloud.',
  'node-status':
    'What the controller has published in the Node object. The kubelet waits for this and, without CSI, takes the device path from here.',
  'volume-attachment':
    'The API object in which the controller asks the CSI attacher for an attachment, and the attacher answers. Only its absence means detached.',
  aws: 'Where the volume really is. The other lanes are beliefs; this one is the truth.',
  kubelet: 'What this node’s kubelet is doing with the volume: waiting for it, or holding it mounted.',
  pv: 'The phase of the PersistentVolume object, which the PV controller sets.',
};
