import { formatSpan } from './format.ts';
import { nodeIn, type Change, type Frame } from './history.ts';
import { LONGEST_ORDINARY_WAIT_MS } from './pod-findings.ts';
import type { RunRecord } from './run-record.ts';

function podEnds(changes: readonly Change<'pod'>[]): string[] {
  const [first, last] = [changes[0], changes.at(-1)];
  if (!first || !last) return [];
  const { pod, phase } = last.view;
  if (phase === 'terminating' || phase === 'terminated') return [`${pod} stays Terminating`];
  const deleted = changes.find(({ view }) => view.phase !== 'active');
  if (!deleted || changes.some(({ view }) => view.running)) return [];
  const waitedMs = deleted.atMs - first.atMs;
  return waitedMs > LONGEST_ORDINARY_WAIT_MS
    ? [`${pod} has waited ${formatSpan(waitedMs)} without starting when it is deleted`]
    : [];
}

function volumeEnds({ volume, aws, pods, claim, controllerRunning }: Frame): string[] {
  const ends = claim === 'terminating' ? [`the claim on ${volume} stays Terminating`] : [];
  const holder = aws.attachment?.node;
  if (holder === undefined || pods.length > 0) return ends;
  const reason = controllerRunning ? '' : ' while the controller is down';
  return [`volume ${volume} stays attached to ${holder}${reason}`, ...ends];
}

/** What an operator would not call fine at the end of a run, though no finding is defined for it. */
export function looseEnds({ history }: RunRecord): string[] {
  return [
    ...[...history.pods.values()].flatMap(podEnds),
    ...[...history.frames.values()].flatMap((frames) => frames.slice(-1).flatMap(volumeEnds)),
  ];
}

/** True if the run ends with a pod that cannot get the volume or be rid of it. Its finding may name another volume. */
export function isLeftWaiting(volume: string, { history, trace }: RunRecord): boolean {
  const last = history.frames.get(volume)?.at(-1);
  if (!last || trace.ending !== 'settled') return false;
  return last.pods.some(
    ({ uid, node, phase }) => phase !== 'active' || !nodeIn(last, node)?.mount?.pods.includes(uid),
  );
}
