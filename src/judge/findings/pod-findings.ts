import { isBeingDeleted } from '../../model/api-server/pod-update.ts';
import type { ViewOf } from '../../model/components.ts';
import { notesOf, type TraceEvent } from '../../model/trace.ts';
import { formatSpan } from '../../scenario/text.ts';
import { nodeIn, type Change, type Frame } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import type { Finding } from '../types.ts';
import { LONGEST_ORDINARY_WAIT_MS, podOutages } from './pod-outages.ts';

/** A pod that takes longer to start once it has its volumes has not waited for them all that time. */
const PROMPT_START_MS = 5000;

function isMountedFor(frame: Frame, { uid, node }: ViewOf<'pod'>): boolean {
  return nodeIn(frame, node)?.mount?.pods.includes(uid) ?? false;
}

/** The volume that a pod gets last, or never, and when. */
function slowestVolume(
  pod: ViewOf<'pod'>,
  { history }: RunRecord,
): { volume: string; atMs: number } | undefined {
  return pod.volumes
    .map((volume) => ({
      volume,
      atMs: history.frames.get(volume)?.find((frame) => isMountedFor(frame, pod))?.atMs ?? Infinity,
    }))
    .reduce<{ volume: string; atMs: number } | undefined>(
      (a, b) => (a && a.atMs >= b.atMs ? a : b),
      undefined,
    );
}

/** The timer runs out on a Ready node too, but from 1.25 it forces nothing there. */
function waitsOutTimer(events: readonly TraceEvent[], volume: string): boolean {
  return (
    events.some(({ route: { about } }) => about.kind === 'unmount-wait-expired' && about.volume === volume) &&
    events
      .flatMap(notesOf)
      .some((note) => note.kind === 'detach-started' && note.volume === volume && note.forced && note.isInUse)
  );
}

function podFinding(changes: readonly Change<'pod'>[], run: RunRecord): Finding[] {
  const last = changes.at(-1)?.view;
  const waitsFrom = changes.find(({ view }) => view.node !== null) ?? changes[0];
  if (!last || !waitsFrom) return [];
  const started = changes.find(({ view }) => view.running);
  const slowest = slowestVolume(last, run);
  const { pod, node } = last;
  const located = {
    volume: slowest?.volume ?? null,
    pod,
    node,
    fromMs: waitsFrom.atMs,
    eventId: waitsFrom.event?.id ?? null,
  };
  if (!started) {
    // A failed pod with an owner is replaced, and the outage of its lineage tells the rest.
    const isWanted = last.phase === 'active' || (last.phase === 'failed' && last.owner === null);
    if (!isWanted || run.trace.ending !== 'settled') return [];
    return [
      {
        kind: 'pod-stuck',
        ...located,
        untilMs: null,
        label: `${pod} never starts`,
        sentence: `${pod} never starts.`,
      },
    ];
  }
  if (!slowest || slowest.atMs - waitsFrom.atMs <= LONGEST_ORDINARY_WAIT_MS) return [];
  const wait = formatSpan(started.atMs - waitsFrom.atMs);
  const timedOut = waitsOutTimer(
    run.trace.events.slice(waitsFrom.event?.index, started.event?.index),
    slowest.volume,
  );
  const reason = timedOut
    ? `: no unmount is confirmed, so the controller waits out its ${formatSpan(run.config.ms.maxWaitForUnmount)} timer`
    : '';
  const sentence =
    started.atMs - slowest.atMs > PROMPT_START_MS
      ? `${pod} waits ${wait} to start, ${formatSpan(slowest.atMs - waitsFrom.atMs)} of it for volume ${slowest.volume}${reason}.`
      : `${pod} waits ${wait} for volume ${slowest.volume}${reason || ' before it starts'}.`;
  return [
    { kind: 'pod-delayed', ...located, untilMs: started.atMs, label: `${pod} waits ${wait}`, sentence },
  ];
}

/** A StatefulSet makes a new pod only once the old one is gone, so for it this also means no successor (KEP-2268). */
function endlessDeletion(changes: readonly Change<'pod'>[], { trace }: RunRecord): Finding[] {
  const last = changes.at(-1)?.view;
  const deleted = changes.find(({ view }) => isBeingDeleted(view));
  if (!last || !deleted || !isBeingDeleted(last) || trace.ending !== 'settled') return [];
  const { pod, node, volumes, owner } = last;
  const located = {
    volume: volumes[0] ?? null,
    pod,
    node,
    fromMs: deleted.atMs,
    untilMs: null,
    eventId: deleted.event?.id ?? null,
  };
  return [
    owner === 'statefulset'
      ? {
          kind: 'pod-not-replaced',
          ...located,
          label: `${pod} is never replaced`,
          sentence: `${pod} stays Terminating, so its StatefulSet never replaces it.`,
        }
      : {
          kind: 'pod-not-removed',
          ...located,
          label: `${pod} stays Terminating`,
          sentence: `${pod} stays Terminating.`,
        },
  ];
}

export function podFindings(run: RunRecord): Finding[] {
  const byUid = new Map(
    [...run.history.pods].map(([uid, changes]) => [
      uid,
      [...podFinding(changes, run), ...endlessDeletion(changes, run)],
    ]),
  );
  return [...[...byUid.values()].flat(), ...podOutages(run, byUid)];
}
