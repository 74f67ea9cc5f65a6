import type { LoggedError, EventKind, Speaker } from '../model/log/meanings.ts';
import type { MinorRange } from '../versions/releases.ts';
import type { ClusterObject } from './cluster/object-types.ts';

/** What a set of logs says, as plain data that can be posted from a worker. */
export interface Observations {
  /** Those with the most failures first. */
  readonly volumes: readonly ObservedVolume[];
  /** Those that volumes or pods are on. A host that only wrote a controller's log is not one. */
  readonly nodes: readonly ObservedNode[];
  /** The claims that pods name, with their namespace where it is given. */
  readonly podClaims: readonly { readonly pod: string; readonly claim: string }[];
  /** In time order. */
  readonly events: readonly ObservedEvent[];
  readonly facts: readonly Fact[];
  /** The API objects among the input, in the order written. */
  readonly objects: readonly ClusterObject[];
  /** Of all the input together. `settingFinder` gives that of one volume. */
  readonly version: VersionHints;
  /** By source, where its prompts, versions or names tell. */
  readonly platforms: readonly (Platform | null)[];
  readonly sources: readonly SourceReport[];
  readonly clocks: readonly Clock[];
  readonly ambiguities: readonly Ambiguity[];
}

export interface ObservedVolume {
  /** Its `vol-…` id or Cinder's UUID, else its PV name, else its `csi-<hash>`. Events and facts refer to it by this. */
  readonly id: string;
  readonly diskId: string | null;
  readonly pvName: string | null;
  /** All that it goes by: the above, its unique name and its VolumeAttachments. */
  readonly names: readonly string[];
  readonly claim: string | null;
  /** Node ids, in order of first appearance. */
  readonly nodes: readonly string[];
  readonly pods: readonly string[];
  readonly eventCount: number;
  /** How many of its events and facts tell of a failure. */
  readonly troubleCount: number;
}

export interface ObservedNode {
  /** Its fullest name, else its instance id. Events and facts refer to it by this. */
  readonly id: string;
  readonly instanceId: string | null;
}

/** Where something was read. */
export interface Origin {
  /** Its place in `Observations.sources`. */
  readonly source: number;
  readonly file: string;
  /** The first line of the record, from 1. */
  readonly line: number;
  /** The record as it was written, cut short if it is very long. */
  readonly text: string;
}

/**
 * `exact`: it has a timestamp. `relative`: it has a rounded age, such as `4m`, which places it only among the
 * rows of its own table. `ordered`: it has only its place in the text.
 */
export type Timing = 'exact' | 'relative' | 'ordered';

export interface ObservedEvent extends Origin {
  /** Its place in `Observations.events`. */
  readonly index: number;
  readonly kind: EventKind;
  /** Epoch milliseconds, with the clock's offset applied. Unless the timing is exact, good only for drawing. */
  readonly atMs: number;
  readonly timing: Timing;
  /** Its age when its table was printed, if the timing is relative. */
  readonly ageMs: number | null;
  /** ISO 8601, if the timing is exact. It lacks the zone if that is unknown, and starts `--MM-DD` if the year is. */
  readonly at: string | null;
  /** It was read from a Kubernetes Event, and not from a log. */
  readonly isPosted: boolean;
  /** The id of the clock that timed it. */
  readonly clock: string;
  /** The order of two events is known only if they have the same. */
  readonly track: string;
  readonly component: Speaker;
  readonly volume: string | null;
  /** For an attach, the node that it is going to. */
  readonly node: string | null;
  /** Which of the two the record does not name itself: they come from its pod, or from the records around it. */
  readonly inferred: readonly ('volume' | 'node')[];
  /** With its namespace only if another has a pod of that name. The UID, where no record gives the name. */
  readonly pod: string | null;
  readonly namespace: string | null;
  /** Without its namespace. */
  readonly claim: string | null;
  /** A path, such as `/dev/xvdba`. An empty string is a path that was logged empty. */
  readonly device: string | null;
  readonly error: LoggedError | null;
  /** What the line states as the reason for its error, in its own words. */
  readonly reason: string | null;
  /** The pod that holds the volume, where the record tells of one. It is empty if that is not named. */
  readonly otherPod: string | null;
  /** The node that holds the volume, where the record names one. It can be `node` itself. */
  readonly otherNode: string | null;
  /** A PV's phase, a reclaim policy, the attachment state that a poll saw, or why OpenStack refuses an unnamed call. */
  readonly state: string | null;
  /** The EC2 call, such as `DescribeVolumes`, where the record names one. */
  readonly call: string | null;
  /** The `durationBeforeRetry` of a failed operation. */
  readonly backoffMs: number | null;
  /** How often it happened, for a Kubernetes Event. It stands at its last occurrence. */
  readonly count: number;
  /** How long before that it first happened. */
  readonly spanMs: number;
  /** Why lines of this wording mislead, if they are known to. */
  readonly caution: string | null;
  /** The Kubernetes minor versions that its wording allows. */
  readonly era: MinorRange;
}

/** An error that an object keeps in its status. */
export interface KeptError {
  readonly error: LoggedError;
  readonly reason: string | null;
}

/** What a snapshot shows. Volumes and nodes are given by their ids. */
export type FactBody =
  | {
      readonly kind: 'pv';
      readonly volume: string;
      readonly phase: string;
      readonly reclaimPolicy: string | null;
      readonly deleting?: boolean;
    }
  | {
      /** Only of a claim that is not simply Bound. */
      readonly kind: 'claim';
      readonly claim: string;
      readonly volume: string | null;
      /** As kubectl shows it, so also `Terminating`. */
      readonly phase: string;
      /** The scheduler has picked a node, so a disk is due. */
      readonly hasNode?: boolean;
      readonly resizeError?: KeptError;
      /** The first pod that uses it. Null if it is shown that none does. */
      readonly usedBy?: string | null;
    }
  | {
      readonly kind: 'pod';
      readonly pod: string;
      /** As kubectl shows it: `Running`, `Pending`, `ContainerCreating`, `Terminating` and so on. */
      readonly phase: string;
      readonly node: string | null;
      /** Null if it has several, or if nothing ties it to one. */
      readonly volume: string | null;
      readonly ageMs?: number;
      readonly scheduledAtMs?: number;
      /** It is being deleted, and all its containers have ended. */
      readonly hasStopped?: boolean;
      /** Why the scheduler or the kubelet turned it down. */
      readonly refusal?: KeptError;
    }
  | {
      readonly kind: 'node';
      readonly node: string;
      readonly ready: boolean;
      readonly outOfService?: boolean;
      /** When its kubelet last wrote its status, which it does every five minutes at least. */
      readonly heardAtMs?: number;
    }
  /** A CSINode that does not list the EBS or the Cinder driver. */
  | { readonly kind: 'no-plugin'; readonly node: string }
  | {
      readonly kind: 'volumes-attached';
      readonly volume: string;
      readonly node: string | null;
      readonly device: string | null;
    }
  | { readonly kind: 'volumes-in-use'; readonly volume: string; readonly node: string | null }
  | {
      readonly kind: 'volume-attachment';
      readonly volume: string;
      readonly node: string | null;
      readonly attached: boolean;
      readonly deleting: boolean;
      readonly error: LoggedError | null;
      readonly reason?: string | null;
      /** The attacher adds its finalizer before it does anything else. Left out if the snapshot does not show. */
      readonly hasFinalizer?: boolean;
    }
  | {
      readonly kind: 'mount';
      readonly volume: string;
      readonly node: string | null;
      readonly device: string;
      /** Null for the node's global mount. */
      readonly pod: string | null;
    }
  | {
      readonly kind: 'ec2-attachment';
      readonly volume: string;
      /** Null, with the state `detached`, for a volume that has no attachment. */
      readonly node: string | null;
      readonly device: string | null;
      readonly state: string;
    };

export type Fact = Origin & FactBody & { readonly namespace?: string };

export type Stack = 'in-tree' | 'csi';

export type Platform = 'eks' | 'openshift';

export interface VersionHints {
  readonly stack: Stack | null;
  /** The Kubernetes minor versions that the wording allows, both ends included. Null is no bound. */
  readonly minMinor: number | null;
  readonly maxMinor: number | null;
  /** Versions that the text states, in the order written. A report often names the fixed one too. */
  readonly stated: readonly StatedVersion[];
}

export interface StatedVersion extends Origin {
  readonly product: 'kubernetes' | 'openshift' | 'ebs-csi-driver';
  /** Such as `3.4.0.28`. */
  readonly version: string;
  /** The Kubernetes minor version that it is or that it ships, if that is known. */
  readonly minor: number | null;
}

export interface SourceReport {
  readonly name: string;
  /** Why it was not read, if it was not. */
  readonly refusal: string | null;
  /** After inflating. */
  readonly bytes: number;
  /** Those that are not blank. */
  readonly lines: number;
  readonly understoodLines: number;
  readonly unreadLines: number;
  /** A sample of the unread lines, in order. Warnings and those that speak of volumes are the last to be left out. */
  readonly unread: readonly { readonly line: number; readonly text: string }[];
  /** Events and facts that were read but not kept, because there were too many. */
  readonly dropped: number;
  /** The first line on which a volume fails that is on neither EBS nor Cinder, such as a secret. */
  readonly foreignFailure?: number;
  /** For a file in a folder or an archive, the name of that. Its own name then starts with this. */
  readonly within?: string;
  /** For a folder or an archive. It has no lines itself, and the files that were not skipped follow it. */
  readonly contents?: Contents;
}

export type SkipReason = 'secret' | 'unrelated' | 'copy' | 'not-text' | 'empty' | 'hidden' | 'link';

export interface Contents {
  readonly filesRead: number;
  readonly skipped: Readonly<Partial<Record<SkipReason, number>>>;
}

/** One host's timestamps, or one table's ages, within a source. A single paste can hold several. */
export interface Clock {
  readonly id: string;
  readonly source: number;
  /** Such as `kubelet on ip-10-0-1-5`. */
  readonly label: string;
  readonly timing: Timing;
  /** What is added to its times as written: the user's offset if there is one, else the one found. */
  readonly offsetMs: number;
  /** `stated`: the text gives the zone. `guessed`: it was lined up with another clock. `unknown`: taken as written. */
  readonly zone: 'stated' | 'guessed' | 'unknown' | 'set-by-user';
  readonly eventCount: number;
}

export interface Ambiguity {
  readonly kind: 'order' | 'year' | 'zone' | 'dropped';
  /** The ids of the clocks that it concerns. */
  readonly clocks: readonly string[];
  /** A sentence or two for the user. */
  readonly message: string;
}

/** By clock id, what to add to the times as written. It replaces the offset that was found. */
export type ClockOffsets = Readonly<Record<string, number>>;
