import type { EventEdit } from '../engine/edit.ts';
import type { ProfileName } from '../versions/presets.ts';
import type { Versions } from '../versions/releases.ts';
import type { SwitchName } from '../versions/switches.ts';
import type { Command } from './actions.ts';
import type { FaultEffect } from './faults.ts';
import type { TimingName } from './timings.ts';

/** A checked scenario: durations are whole milliseconds, defaults are filled in, and every name resolves. */
export interface Scenario {
  readonly version: 1;
  readonly title?: string;
  /** The wall-clock time of 0 s, in RFC 3339, with the offset that it was written in. */
  readonly startsAt?: string;
  readonly profile: ProfileName;
  /** Never empty. Only the releases that the scenario chooses over its profile. */
  readonly versions?: Partial<Versions>;
  /** Only the switches that the scenario sets over its profile. */
  readonly switches: Readonly<Partial<Record<SwitchName, boolean>>>;
  readonly seed: number;
  /** The seed decides where in its period each loop is. Without it, every loop has a round at time 0. */
  readonly phases?: 'random';
  /** Only the timings that the scenario sets, in milliseconds. */
  readonly timings: Readonly<Partial<Record<TimingName, number>>>;
  readonly nodes: readonly NodeSpec[];
  /** Healthy nodes beyond those listed, which take no pods. Without it, there are many. */
  readonly otherNodes?: number;
  readonly volumes: readonly VolumeSpec[];
  /** Only those that have settings. A pod may name any other. */
  readonly workloads: readonly WorkloadSpec[];
  /** Running at time 0, with their volumes attached and mounted. */
  readonly pods: readonly PodSpec[];
  readonly actions: readonly Action[];
  readonly faults: readonly FaultWindow[];
  readonly edits: readonly Edit[];
  /** Never empty. Like the title and `startsAt`, they have no effect on the run. */
  readonly notes?: readonly PinnedNote[];
}

/** What the author says of an event, or of a time. */
export type PinnedNote = { readonly text: string } & ({ readonly event: string } | { readonly atMs: number });

export interface NodeSpec {
  readonly name: string;
  /** Without one, the node is in the default zone. */
  readonly zone?: string;
  /** Data volumes that the instance can take. Without one, the hypervisor's usual limit. */
  readonly attachLimit?: number;
  /** What the node plugin tells the scheduler instead, as with `--volume-attach-limit`. */
  readonly advertisedLimit?: number;
  /** Without one, EC2 refuses an attach for which there is no slot. */
  readonly overLimit?: 'refused' | 'hangs';
  readonly hypervisor: 'xen' | 'nitro';
  readonly mountedDetach: 'stays-busy' | 'pulled-from-guest' | 'leaves-stale-line';
  /** Its kubelet registers it with `ebs.csi.aws.com/agent-not-ready`. */
  readonly startupTaint?: boolean;
  /** Its kubelet also delays a stop, a reboot and a termination, as it does for `shutdown-node`. */
  readonly gracefulShutdown?: boolean;
}

export interface VolumeSpec {
  readonly name: string;
  readonly reclaimPolicy: 'Delete' | 'Retain';
  /** Without one, the zone of the node that holds it at time 0, or else of the first node. */
  readonly zone?: string;
  /** Its PV is an in-tree one, which CSI migration translates. */
  readonly migrated?: boolean;
  /** Set if an action creates its claim. Without a `zone`, provisioning then decides that. */
  readonly bindingMode?: 'Immediate' | 'WaitForFirstConsumer';
}

export interface WorkloadSpec {
  readonly name: string;
  readonly strategy: 'RollingUpdate' | 'Recreate';
  /** The `maxUnavailable` of its PodDisruptionBudget, if it has one. */
  readonly disruptionBudget?: number;
}

export type PodOwner = 'deployment' | 'statefulset';

export interface PodSpec {
  readonly name: string;
  readonly node: string;
  readonly volumes: readonly string[];
  readonly owner?: PodOwner;
  readonly workload?: string;
  /** Without these, the timings `podGracePeriod` and `containerStop` hold. */
  readonly gracePeriodMs?: number;
  readonly stopTakesMs?: number;
}

export type Action = Command & { readonly atMs: number };

export type FaultWindow = FaultEffect & {
  readonly fromMs: number;
  /** Without one, the fault never ends. */
  readonly untilMs?: number;
  readonly node?: string;
  readonly volume?: string;
};

/** A fault on one event. The first three go on a call to the cloud, the last on an unmount. */
export type EventFault =
  | { readonly kind: 'throttle' }
  | { readonly kind: 'stale-read'; readonly lagMs: number }
  | { readonly kind: 'lost-reply' }
  | { readonly kind: 'unmount-fails' };

export type Edit = EventEdit<EventFault>;
