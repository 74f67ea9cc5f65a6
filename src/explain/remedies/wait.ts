import { min } from 'd3-array';
import { downtimeOf, longestFirst, type Outage } from '../../judge/downtime/downtime.ts';
import { POD_WAITS } from '../../judge/findings/kinds.ts';
import { isLasting } from '../../judge/findings/lasting.ts';
import { asOf, type Frame } from '../../judge/history/history.ts';
import { lineagesOf, servicesOf } from '../../judge/history/services.ts';
import { isUnsafe, type Judgement } from '../../judge/judge.ts';
import { headline } from '../../judge/summary/summary.ts';
import type { Finding } from '../../judge/types.ts';
import { holdsAt } from '../../judge/holds-at.ts';

// A wait is a finding, or an outage that is too short to be one.

export function isPodWait({ kind }: Finding): boolean {
  return POD_WAITS.includes(kind);
}

function asFinding({ pod, fromMs, untilMs }: Outage, { history }: Judgement): Finding {
  const { volumes = [], node = null } = history.pods.get(pod)?.at(-1)?.view ?? {};
  const sentence = `${pod} is down.`;
  return {
    kind: 'pod-down',
    pod,
    node,
    volume: volumes[0] ?? null,
    fromMs,
    untilMs,
    eventId: null,
    label: sentence,
    sentence,
  };
}

/** The most noticeable wait that goes on at a time. Harm that is done is no wait. */
export function waitAt(run: Judgement, atMs: number): Finding | undefined {
  const open = run.findings.filter(
    (each) => !isUnsafe(each) && (holdsAt(each, atMs) || (each.sequel === 'recurs' && each.fromMs <= atMs)),
  );
  const [outage] = longestFirst(downtimeOf(run).filter((each) => holdsAt(each, atMs)));
  return headline(open.filter(isPodWait)) ?? (outage ? asFinding(outage, run) : headline(open));
}

/** The nodes that have a part in a wait, just after the event `index`. */
export function nodesIn(
  wait: Finding,
  { history }: Judgement,
  index: number,
): ReadonlySet<string | null | undefined> {
  const frame = asOf(history.frames.get(wait.volume ?? ''), index);
  return new Set([
    wait.node,
    frame?.cloud.attachment?.node,
    ...(frame?.nodes.flatMap(({ node, asow, va }) => (asow || va ? node : [])) ?? []),
    ...(frame?.pods.map(({ node }) => node) ?? []),
  ]);
}

/** A finding ends only when the kubelet has reported the start. */
const REPORT_MS = 1000;

/** When a pod next comes to serve with the volume, while no other is left waiting for it. */
function servedMs({ volume, pod }: Finding, run: Judgement, atMs: number): number {
  const { history, findings } = run;
  const lives = lineagesOf(history).flatMap((lineage) =>
    volume === null
      ? lineage.filter(() => lineage.some(([first]) => first?.view.pod === pod))
      : lineage.filter(([first]) => first?.view.volumes.includes(volume)),
  );
  const waits = findings.filter((each) => isPodWait(each) && each.volume === volume);
  const starts = lives.flatMap((life) => servicesOf(life, history).map(({ from }) => from.atMs));
  return (
    min(
      starts.filter(
        (startMs) => startMs >= atMs && !waits.some((each) => holdsAt(each, startMs + REPORT_MS)),
      ),
    ) ?? Infinity
  );
}

/** Where a volume is, for EC2, the controller and the API server, and which pods name it. */
function whereabouts({ cloud, nodes, pods }: Frame): string {
  const held = nodes.flatMap(({ node, asow, va }) => (asow || va ? [node] : []));
  return JSON.stringify([cloud.state, cloud.attachment, held, pods.map(({ uid }) => uid)]);
}

/** When the subject of a finding last changes. It stands for the end of one that has become too short to be a finding. */
function settledMs({ volume, workload }: Finding, { history }: Judgement): number {
  if (volume === null) {
    const lists =
      workload === undefined ? [...history.drains.values()] : [history.rollouts.get(workload) ?? []];
    return Math.max(0, ...lists.map((changes) => changes.at(-1)?.atMs ?? 0));
  }
  const frames = history.frames.get(volume) ?? [];
  const places = frames.map(whereabouts);
  return frames.findLast((_, index) => places[index] !== places[index - 1])?.atMs ?? 0;
}

/** When a wait that goes on at `atMs` ends, in a run that is the same until then. Infinity if it never does. */
export function endOf(wait: Finding, run: Judgement, atMs: number): number {
  if (isPodWait(wait)) return servedMs(wait, run, atMs);
  const alike = run.findings.filter(
    ({ kind, volume, node, untilMs }) =>
      kind === wait.kind &&
      volume === wait.volume &&
      (volume !== null || node === wait.node) &&
      (untilMs ?? Infinity) > atMs,
  );
  if (alike.some(isLasting)) return Infinity;
  return alike[0]?.untilMs ?? Math.max(atMs, settledMs(wait, run));
}
