import type { Address } from '../../engine/outputs.ts';
import type { NodeSpec, VolumeSpec } from '../../scenario/types.ts';
import type { CloudTraits } from '../../versions/clouds.ts';
import type { AddressOf, PerPair, PerVolume } from '../address.ts';
import type { View } from '../components.ts';
import type { Config } from '../config.ts';
import type { Rpc } from '../csi/attacher.ts';
import type { Moment, Output } from '../wiring.ts';
import type { World } from '../world.ts';
import type { Answer } from './answers.ts';
import type { InstanceState, Mapping } from './records.ts';
import type { CloudParty } from './vocabulary.ts';

/** What a person does at the cloud's console, behind Kubernetes' back. */
export type ConsoleCommand =
  | {
      readonly type: 'LAUNCH' | 'START' | 'STOP' | 'REBOOT' | 'TERMINATE' | 'SHUT_DOWN';
      readonly node: string;
    }
  | { readonly type: 'INTERRUPT' | 'ADD_INTERFACE' | 'REMOVE_INTERFACE'; readonly node: string }
  | { readonly type: 'DELETE'; readonly volume: string }
  | { readonly type: 'ATTACH'; readonly volume: string; readonly node: string }
  | { readonly type: 'DETACH'; readonly volume: string; readonly force: boolean };

/** By the name that the cloud gave it, by a link that is named after the volume, or by a name that never appears. */
export type DeviceLookup = 'path' | 'link' | 'never';

/** The names and ids that a cluster on this cloud has. An id is made from 32 hexadecimal `digits`. */
export interface Naming {
  readonly driver: string;
  /** The in-tree plugin, after `kubernetes.io/`. */
  readonly plugin: string;
  /** The Go type in that plugin that attaches a disk and waits for its device. */
  readonly attacher: string;
  disk(digits: string): string;
  instance(digits: string): string;
  /** A disk, as the in-tree plugin knows it. */
  inTreeId(disk: string, zone: string): string;
}

export interface CloudState {
  observe(view: View, world: World, moment: Moment): void;
}

/** The seam between Kubernetes and a cloud. Nothing else in the model addresses a cloud's actors. */
export interface Cloud extends CloudTraits {
  /** Its services, each of which has a lane. */
  readonly parties: readonly CloudParty[];
  readonly naming: Naming;
  /** The machine that stands for the disk itself. */
  readonly volumeKind: string;

  // The in-tree provider. It answers the reconciler with `ATTACH_DONE` or `DETACH_DONE`, and the PV controller with `DELETE_DONE`.
  attachDisk(volume: string, node: string): Output;
  detachDisk(volume: string, node: string, verifySafeToDetach: boolean): Output;
  deleteDisk(volume: string): Output;
  /** `node` names the call in event ids. */
  describeInstances(
    caller: Address<Answer>,
    purpose: 'sync' | 'node-check',
    nodes: readonly string[],
    node?: string,
  ): Output;
  /** Whether a lookup by node name finds an instance in this state. */
  finds(state: InstanceState, config: Config): boolean;

  /** The CSI driver's controller. It answers the sidecar with `RPC_DONE`. */
  readonly driver: Readonly<Record<Rpc, AddressOf<{ type: 'CALL' | 'CALLER_GONE' }, PerPair>>> & {
    readonly delete: AddressOf<{ type: 'CALL' }, PerVolume>;
  };

  /** Makes a disk, in the driver or in the in-tree provider. It answers the provisioning of the claim with `RPC_DONE`. */
  creator(volume: string, config: Config): Address<{ type: 'CALL'; zone: string } | { type: 'CALLER_GONE' }>;

  // The guest.
  guestHalted(node: string): Output;
  attachLimit(node: NodeSpec): number;
  guestHolds(volume: string, node: string, holds: boolean): Output;
  deviceUnreleased(node: string, device: string): Output[];
  /** How the kubelet or the node plugin gets from a volume to its device. */
  deviceLookup(node: NodeSpec, config: Config): DeviceLookup;

  // Time 0, and the scenario's actions.
  firstDevices(count: number, node: string, seed: number, config: Config): readonly string[];
  alreadyRunning(node: string, mappings: readonly Mapping[]): Output[];
  /** Tells the in-tree provider which device names it has handed out. */
  alreadyGiven(node: string, devices: readonly string[]): Output[];
  perform(command: ConsoleCommand): Output;

  /** What the cloud keeps beside its machines. */
  createState(volumes: readonly VolumeSpec[]): CloudState;
}
