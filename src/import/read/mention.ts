import type { MinorRange } from '../../versions/releases.ts';
import type {
  FactBody,
  ObservedEvent,
  Origin,
  Platform,
  SourceReport,
  Stack,
  StatedVersion,
} from '../observations.ts';
import type { ClusterObject } from '../cluster/object-types.ts';

/** A line of the source, or a part of one. */
export interface Line {
  readonly number: number;
  readonly text: string;
}

/** The parts of one line are joined with nothing between. */
export function textOf(lines: readonly Line[]): string {
  return lines
    .map(({ number, text }, at) => (at > 0 && number !== lines[at - 1]?.number ? `\n${text}` : text))
    .join('');
}

/** A time as it was written. */
export interface Stamp {
  readonly year: number | null;
  /** From 0. */
  readonly month: number;
  readonly day: number;
  readonly msOfDay: number;
  /** How far ahead of UTC. */
  readonly zoneMs: number | null;
}

export type When =
  | { readonly timing: 'exact'; readonly stamp: Stamp }
  | { readonly timing: 'relative'; readonly ageMs: number }
  | { readonly timing: 'ordered' };

/** What one record calls things. All the names in it are of one volume, one node and one pod. */
export interface Names {
  readonly disk?: string;
  readonly pv?: string;
  readonly uniqueName?: string;
  readonly attachment?: string;
  readonly claim?: string;
  readonly node?: string;
  readonly instance?: string;
  readonly pod?: string;
  readonly podUid?: string;
  /** Of the pod, and of a claim that is named without one. */
  readonly namespace?: string;
}

export type Place = Pick<Origin, 'line' | 'text'>;

/** What a message says, whatever wrapper it came in. */
export interface Meaning extends Pick<
  ObservedEvent,
  'kind' | 'component' | 'device' | 'error' | 'otherNode' | 'state' | 'call' | 'backoffMs' | 'caution'
> {
  readonly names: Names;
  readonly reason?: string | null;
  readonly otherPod?: string;
  readonly era?: MinorRange;
  /** The start of the message, by which a quotation of it is known. */
  readonly opening: string;
}

/** What a message's wrapper, such as a klog header or a JSON record, says about it. */
export interface Metadata {
  readonly when: When;
  /** `log` is a process's own clock. The others are read from the API server or from AWS. */
  readonly medium: 'log' | 'events' | 'cloudtrail' | 'watch';
  /** Numbers the watches within a source. What one of them gives is in order, even where it has no time. */
  readonly stream?: number;
  readonly host?: string;
  readonly pid?: string;
  /** Counts the pastes within a source: a prompt, a heading or a table's header begins the next. */
  readonly section: number;
  /** What the wrapper names, such as the object of an Event. The message's own names come first. */
  readonly about?: Names;
  readonly count?: number;
  readonly spanMs?: number;
}

/** An event, before its names are joined and its clock is lined up. */
export interface Mention extends Place, Meaning, Omit<Metadata, 'about'> {
  /** Its place among the mentions and snapshots of its source. */
  readonly order: number;
  /** True if it was quoted with `>`, as in an email. */
  readonly quoted: boolean;
}

type Unnamed<Body> = Body extends unknown ? Omit<Body, 'volume' | 'node' | 'pod' | 'claim'> : never;

/** What one object, or one row of a table, shows. */
export interface SnapshotContent {
  readonly names: Names;
  /** Null if it only ties names together. */
  readonly body: Unnamed<FactBody> | null;
}

export interface Snapshot extends Place, SnapshotContent {
  readonly order: number;
}

export interface SourceReading {
  readonly report: SourceReport;
  readonly mentions: readonly Mention[];
  readonly snapshots: readonly Snapshot[];
  readonly objects: readonly ClusterObject[];
  readonly versions: readonly Omit<StatedVersion, 'source' | 'file'>[];
  readonly platform: Platform | null;
  readonly stacks: readonly Stack[];
  /** The names of volumes that are known to be on neither EBS nor Cinder. */
  readonly foreign: readonly string[];
  /** The first line whose own words show that such a volume fails. Others are known only once names are joined. */
  readonly foreignFailure: number | undefined;
  /** The file was damaged or cut short, and only its start was read. */
  readonly endsEarly: boolean;
}

/** `extra` fills what `names` leaves open. */
export function withNames(names: Names, extra: Names = {}): Names {
  // This runs several times for each line that is understood, so it makes no arrays of entries.
  const given: Record<string, string> = {};
  for (const some of [extra, names] as Readonly<Record<string, string | undefined>>[])
    for (const key in some) if (some[key]) given[key] = some[key];
  return given;
}

/** The entry for a claim in `SourceReading.foreign`, which cannot clash with the name of a PV. */
export function foreignClaim(claim: string): string {
  return `claim ${claim}`;
}
