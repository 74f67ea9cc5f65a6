import type { Failure } from './failures.ts';
import type { Selector } from '../../cluster/selector.ts';

export type Labels = Readonly<Record<string, string>>;

interface Named {
  readonly name: string;
  /** Empty for a kind that has none. */
  readonly namespace: string;
}

interface Changing extends Named {
  readonly isDeleting: boolean;
  /** When it was made, or asked to go. */
  readonly changedMs?: number;
}

export interface NodeObject extends Named {
  readonly kind: 'Node';
  readonly zone?: string;
  readonly instanceType?: string;
  readonly kubeletVersion?: string;
  readonly platform?: 'eks' | 'openshift';
  readonly isReady: boolean;
  readonly heartbeatMs?: number;
  /** The cloud controller has found its instance stopped. */
  readonly isShutDown: boolean;
  readonly isCordoned: boolean;
  readonly isOutOfService: boolean;
  /** It has a taint of its owner's that keeps ordinary pods off, as a control-plane node does. */
  readonly isReserved: boolean;
  /** What the in-tree code advertises. */
  readonly attachLimit?: number;
  /** False if it is quoted in part, and may have lost its lists of volumes along with its `nodeInfo`. */
  readonly showsLists: boolean;
  /** The ids of the EBS disks in each list. */
  readonly volumesAttached: readonly string[];
  readonly volumesInUse: readonly string[];
}

export interface CsiNodeObject extends Named {
  readonly kind: 'CSINode';
  readonly hasDriver: boolean;
  readonly attachLimit?: number;
}

/** What a pod and a pod template have in common. */
export interface Template {
  readonly labels: Labels;
  readonly claims: readonly string[];
  /** The names of its generic ephemeral volumes, whose claims are named after the pod. */
  readonly ephemerals: readonly string[];
  /** The disks that it names itself, with no claim. */
  readonly disks: readonly string[];
  readonly graceSeconds?: number;
  readonly node?: string;
}

export interface PodObject extends Changing, Template {
  readonly kind: 'Pod';
  /** A Deployment stands for its ReplicaSet. */
  readonly owner?: { readonly kind: string; readonly name: string };
  /** `running`: it has got its volumes. `stopped`: its containers have exited. A manifest has none. */
  readonly state?: 'waiting' | 'running' | 'stopped';
  readonly isUnready?: boolean;
}

/** A pod with no volume. It shows only that the input lists the pods of its namespace. */
export interface OtherPodObject extends Named {
  readonly kind: 'OtherPod';
}

export interface ClaimSpec {
  readonly storageClass?: string;
  /** It asks for ReadWriteMany or ReadOnlyMany. */
  readonly isShared: boolean;
}

export interface WorkloadObject extends Named {
  readonly kind: 'Deployment' | 'StatefulSet';
  readonly replicas: number;
  readonly template: Template;
  readonly claimTemplates: readonly (ClaimSpec & { readonly name: string })[];
  readonly recreates: boolean;
  /** It sets a surge, a partition or a pod management policy that the model lacks. */
  readonly hasOwnPace: boolean;
  readonly isManifest: boolean;
}

export interface ClaimObject extends Changing, ClaimSpec {
  readonly kind: 'PersistentVolumeClaim';
  readonly pv?: string;
  /** Set once Kubernetes has asked for a disk. */
  readonly provisioner?: string;
  readonly hasSelectedNode: boolean;
  readonly phase?: string;
}

export interface PvObject extends Changing {
  readonly kind: 'PersistentVolume';
  readonly source: 'csi' | 'in-tree' | 'other';
  readonly disk?: string;
  /** `namespace/name`. */
  readonly claim?: string;
  readonly zone?: string;
  readonly retains: boolean;
  readonly isReleased: boolean;
}

export interface AttachmentObject extends Changing {
  readonly kind: 'VolumeAttachment';
  readonly isEbs: boolean;
  readonly pv?: string;
  readonly node: string;
  readonly isAttached: boolean;
  readonly hasFinalizer: boolean;
  readonly attachError: Failure | null;
  readonly detachError: Failure | null;
}

export interface BudgetObject extends Named {
  readonly kind: 'PodDisruptionBudget';
  readonly selector: Selector | null;
  readonly maxUnavailable?: number | string;
  readonly minAvailable?: number | string;
  readonly expectedPods?: number;
}

export interface ClassObject extends Named {
  readonly kind: 'StorageClass';
  readonly provisioner: string;
  readonly retains: boolean;
  readonly bindsAtOnce: boolean;
  readonly isDefault: boolean;
  readonly zones: readonly string[];
}

/** A pod or a workload that runs the EBS CSI driver, with the tags of its images. */
export interface DriverObject extends Named {
  readonly kind: 'Driver';
  readonly driver?: string;
  readonly attacher?: string;
  readonly provisioner?: string;
}

/** The little that is kept of an API object, from which a scenario is made. */
export type ClusterObject =
  | NodeObject
  | CsiNodeObject
  | PodObject
  | OtherPodObject
  | WorkloadObject
  | ClaimObject
  | PvObject
  | AttachmentObject
  | BudgetObject
  | ClassObject
  | DriverObject;
