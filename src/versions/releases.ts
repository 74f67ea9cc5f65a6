import { max, min } from 'd3-array';

/** The release of each program that a cluster runs. The last three matter only with CSI. */
export type Versions = Readonly<Record<Program, string>>;
export const PROGRAMS = ['kubernetes', 'driver', 'attacher', 'provisioner'] as const;
export type Program = (typeof PROGRAMS)[number];

export interface Release {
  readonly program: Program;
  readonly version: string;
}

/** The releases of one program from `from` up to, but not including, `before`. */
export interface Releases {
  readonly program: Program;
  readonly from?: string;
  readonly before?: string;
}

/** Kubernetes minor versions, both ends included. Null is no bound. */
export type MinorRange = readonly [first: number | null, last: number | null];

export function since(from: string, program: Program = 'kubernetes'): Releases {
  return { program, from };
}

export function before(version: string, program: Program = 'kubernetes'): Releases {
  return { program, before: version };
}

export function between(from: string, version: string, program: Program = 'kubernetes'): Releases {
  return { program, from, before: version };
}

export function isOlder(version: string, other: string): boolean {
  const own = version.split('.');
  const differences = other.split('.').map((part, index) => Number(own[index] ?? 0) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}

export function isAmong(versions: Versions, { program, from, before: end }: Releases): boolean {
  const own = versions[program];
  return (from === undefined || !isOlder(own, from)) && (end === undefined || isOlder(own, end));
}

/** The N of 1.N. */
export function minorOf(version: string): number {
  return Number(version.split('.')[1]);
}

/** The Kubernetes versions from the first to the last of `all`, or undefined if that rules none out. */
export function minorsOf(all: readonly (Releases | undefined)[]): MinorRange | undefined {
  const own = all.map((each) => (each?.program === 'kubernetes' ? each : undefined));
  const first = Math.min(...own.map((each) => (each?.from ? minorOf(each.from) : -Infinity)));
  const last = Math.max(...own.map((each) => (each?.before ? minorOf(each.before) - 1 : Infinity)));
  const bound = (minor: number) => (Number.isFinite(minor) ? minor : null);
  return (bound(first) ?? bound(last)) === null ? undefined : [bound(first), bound(last)];
}

/** The versions that every range allows. Ranges that contradict each other rule nothing out. */
export function commonMinors(ranges: readonly MinorRange[]): MinorRange {
  const [first = null, last = null] = [max(ranges, ([from]) => from), min(ranges, ([, to]) => to)];
  return first !== null && last !== null && first > last ? [null, null] : [first, last];
}

/** How many minor versions lie between `minor` and a range. */
export function distanceTo([first, last]: MinorRange, minor: number): number {
  return Math.max((first ?? 0) - minor, minor - (last ?? Infinity), 0);
}

/** OpenShift 3.x ships Kubernetes 1.x. 4.1 ships 1.13, and 4.3 skipped 1.15. */
export function minorInOpenShift(version: string): number {
  const minor = minorOf(version);
  return isOlder(version, '4') ? minor : minor + (isOlder(version, '4.3') ? 12 : 13);
}

/** Such as "Kubernetes 1.15" or "driver 1.27". */
export function releaseName({ program, version }: Release): string {
  return `${program === 'kubernetes' ? 'Kubernetes' : program} ${version}`;
}

export const ANY: Releases = { program: 'kubernetes' };
