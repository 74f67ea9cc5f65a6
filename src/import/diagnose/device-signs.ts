import { group } from 'd3-array';
import type { Case } from '../cases.ts';
import { deviceLetters, type Happening } from '../happening.ts';
import type { Report } from './sign.ts';

/** What a volume's signs need to know of the other volumes in the logs. */
export interface Neighbours<Event extends Happening> {
  /** By node and device, the events that tie a volume to it. */
  readonly onDevice: ReadonlyMap<string, readonly Event[]>;
  /** The first failed attach of each volume that has one. */
  readonly refused: readonly Event[];
}

function slotOf({ node, device }: Happening): string {
  return `${node} ${deviceLetters(device) ?? device}`;
}

function isGiven({ kind, device }: Happening): boolean {
  return ['device-assigned', 'device-already-assigned', 'attach-succeeded'].includes(kind) && Boolean(device);
}

function isUsed({ component, kind, device }: Happening): boolean {
  return component === 'kubelet' && kind !== 'kubelet-forgot' && Boolean(device?.startsWith('/dev/'));
}

export function neighboursOf<Event extends Happening>(events: readonly Event[]): Neighbours<Event> {
  const named = events.filter(({ volume }) => volume !== null);
  const failures = named.filter(({ kind }) => kind === 'attach-failed');
  return {
    onDevice: group(named.filter(isUsed), slotOf),
    refused: [...group(failures, ({ volume }) => volume).values()].flatMap((own) => own.slice(0, 1)),
  };
}

const MISMATCH = 'the kubelet uses one device name, and the attach another';
/** Two volumes may well use one device in turn. So close together, the first is hardly gone. */
const SAME_TIME_MS = 60_000;

export function deviceSigns<Event extends Happening>(
  { volume, events, facts }: Case<Event>,
  { onDevice }: Neighbours<Event>,
  report: Report<Event>,
): void {
  const differ = (a: string | null, b: string | null) => {
    const [ours, theirs] = [deviceLetters(a), deviceLetters(b)];
    return ours !== null && theirs !== null && ours !== theirs;
  };
  let given: Event | undefined;
  let used: Event | undefined;
  for (const event of events) {
    const { kind, device, cause, node, atMs } = event;
    if ((kind === 'waiting-for-device' && device === '') || cause === 'empty-device-path')
      report('the kubelet has an empty device path', [event]);
    if (['unmount-succeeded', 'device-unmounted', 'kubelet-forgot'].includes(kind)) used = undefined;
    if (kind === 'detach-succeeded') given = undefined;
    if (isGiven(event)) given = event;
    if (isUsed(event)) used = event;
    if (given && used && given.node === used.node && differ(given.device, used.device))
      report(MISMATCH, [used, given]);
    if (!isUsed(event) || node === null) continue;
    const rival = onDevice
      .get(slotOf(event))
      ?.find((other) => other.volume !== volume && Math.abs(other.atMs - atMs) < SAME_TIME_MS);
    if (rival) report('two volumes are mounted from one device', [event, rival]);
  }
  for (const fact of facts) {
    if (fact.kind === 'mount' && given && differ(given.device, fact.device)) report(MISMATCH, [fact, given]);
  }
}
