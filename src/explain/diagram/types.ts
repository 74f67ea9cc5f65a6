import type { BeliefSpan, RunEvent } from '../../judge/types.ts';

export type PartyKind = 'controller' | 'api' | 'driver' | 'cloud';

/** Something in the Cluster view that can be pointed at. A pod goes by its UID, and a party has no name. */
export interface Thing {
  readonly kind: PartyKind | 'node' | 'pod' | 'disk' | 'folded';
  readonly name: string;
}

/** A short statement in a box. */
export interface Chip {
  /** The longest first. */
  readonly wordings: readonly string[];
  readonly tone: BeliefSpan['tone'];
  /** True where the lanes mark the same belief as part of a finding. */
  readonly isWrong: boolean;
}

export interface Timer {
  /** What comes when it is up, as in "next try". */
  readonly what: string;
  readonly fromMs: number;
  readonly dueMs: number;
}

export interface Party {
  readonly kind: PartyKind;
  readonly title: string;
  readonly role: string;
  readonly isDown: boolean;
  readonly rows: readonly { readonly label: string; readonly chip: Chip }[];
  readonly timer: Timer | undefined;
}

export interface Pod {
  readonly uid: string;
  readonly name: string;
  readonly status: string;
  readonly tone: Chip['tone'];
}

/** A device path at which a kubelet looks for a volume. */
export interface Watch {
  readonly volume: string;
  readonly device: string;
  readonly isWrong: boolean;
}

export interface Machine {
  readonly name: string;
  readonly isOff: boolean;
  /** Of the instance and of its Node object, the longest wording first. */
  readonly status: readonly string[];
  readonly isWell: boolean;
  /** What takes up its attachment slots. Only for a node that is full, or that advertises more or fewer than it has. */
  readonly slots: string | undefined;
  readonly kubelet: Chip;
  readonly pods: readonly Pod[];
  readonly watches: readonly Watch[];
  readonly timer: Timer | undefined;
}

export interface Disk {
  readonly volume: string;
  /** The cloud's own word: that of the attachment, if there is one. */
  readonly state: string;
  readonly isGone: boolean;
  readonly isWrong: boolean;
}

/**
 * The first five are real: `unknown` is one that the controller has no record of. The others are not there: `ghost` is
 * believed in and is a finding, `lag` is believed in for the moment, `uncertain` is ASOW's own word.
 */
export type CableKind =
  'attached' | 'attaching' | 'detaching' | 'busy' | 'unknown' | 'ghost' | 'lag' | 'uncertain' | 'wanted';

export interface Cable {
  readonly volume: string;
  readonly node: string;
  /** Empty if it has no port yet. */
  readonly device: string;
  readonly kind: CableKind;
}

/** An event on its way, or at the place where it has just occurred. */
export interface Message {
  readonly event: RunEvent;
  readonly text: string;
  /** Null for what a party does by itself. */
  readonly from: Thing | null;
  readonly to: Thing;
  /** From 0, when it is sent, to 1. */
  readonly progress: number;
}

/** The cluster at one place in a run. */
export interface Diagram {
  /** The name of the cloud. */
  readonly cloud: string;
  readonly atMs: number;
  /** The volume that the parties' rows are about. */
  readonly focus: string | null;
  readonly parties: readonly Party[];
  readonly machines: readonly Machine[];
  readonly disks: readonly Disk[];
  readonly cables: readonly Cable[];
  readonly messages: readonly Message[];
}

export function isSameThing(a: Thing | null | undefined, b: Thing): boolean {
  return a?.kind === b.kind && a.name === b.name;
}
