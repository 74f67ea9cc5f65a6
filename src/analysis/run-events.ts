import type { NodeObject } from '../model/api-server/node-object.ts';
import type { EventRoute } from '../model/events.ts';
import type { TraceEvent } from '../model/simulate.ts';
import type { FindingKind } from '../scenario/names.ts';
import { laneOf } from './actor-lanes.ts';
import type { Judgement } from './judge.ts';
import { storyOf } from './narration/index.ts';
import type { Story } from './narration/story.ts';
import { sourceOfRead } from './reads.ts';
import { changesOf } from './run-record.ts';
import type { Edge, Finding, Fold, RunEvent, VolumeViews } from './types.ts';

export interface RunEvents {
  readonly events: readonly RunEvent[];
  readonly folds: readonly Fold[];
  readonly storyEndMs: number;
}

function earliestOf({ route, cause, behind, plannedMs }: TraceEvent): Edge {
  if (route.rigid) return { kind: 'timer', atMs: plannedMs, eventId: cause?.id ?? null };
  if (behind && behind.atMs >= (cause?.atMs ?? 0) && behind !== cause)
    return { kind: 'watch', atMs: behind.atMs, eventId: behind.id };
  return cause
    ? { kind: 'cause', atMs: cause.atMs, eventId: cause.id }
    : { kind: 'start', atMs: 0, eventId: null };
}

/** The volume behind each item of a Node's two lists. */
function listings(object: NodeObject | null): Map<string, string> {
  return new Map([
    ...(object?.volumesAttached ?? []).map(({ volume, device }) => [`${device} ${volume}`, volume] as const),
    ...(object?.volumesInUse ?? []).map((volume) => [`in use ${volume}`, volume] as const),
  ]);
}

function volumesOf(event: TraceEvent, podVolumes: ReadonlyMap<string, readonly string[]>): readonly string[] {
  const { volume, pod } = event.route.about;
  if (volume !== undefined) return [volume];
  if (pod !== undefined) return podVolumes.get(pod) ?? [];
  const relisted = changesOf(event, 'node-object').flatMap(({ before, after }) => {
    const [was, now] = [listings(before.object), listings(after.object)];
    return [...was, ...now].flatMap(([key, name]) => (was.has(key) === now.has(key) ? [] : [name]));
  });
  return [...new Set([...relisted, ...changesOf(event, 'asow').map(({ after }) => after.volume)])];
}

function isRoutineCheck({ route: { about } }: TraceEvent, { weight }: RunEvent): boolean {
  return weight === 'minor' && (about.kind === 'sync' || about.detail === 'sync');
}

const LASTING_CAUSES: ReadonlySet<FindingKind> = new Set([
  'ghost-attachment',
  'forgotten-attachment',
  'stale-device-path',
]);

/** A refusal or a timeout is ordinary, unless it comes of a view that has gone wrong for good. */
function isSymptom({ atMs, route: { about } }: TraceEvent, lasting: readonly Finding[]): boolean {
  if (about.actor !== 'ec2' && about.kind !== 'device-timeout') return false;
  return lasting.some(({ volume, fromMs }) => volume === about.volume && fromMs <= atMs);
}

const foldSeriesByRoute = new WeakMap<EventRoute, string>();

/** A first try and its retries have different series, but belong in one fold. */
function foldSeries(route: EventRoute): string {
  let series = foldSeriesByRoute.get(route);
  if (series === undefined) {
    const { about } = route;
    const isPass = about.kind === 'reconcile' || about.kind === 'retry';
    series = isPass
      ? JSON.stringify([about.actor, about.volume, about.node])
      : route.series.replace(/-retry$/, '');
    foldSeriesByRoute.set(route, series);
  }
  return series;
}

/** The events at which some belief changes, and those among them that lead into a finding. */
function turningPoints(volumes: readonly VolumeViews[]) {
  const turning = new Set<string | null>();
  const troubled = new Set<string | null>();
  for (const { spans } of volumes.flatMap(({ lanes }) => lanes)) {
    for (const [index, span] of spans.entries()) {
      turning.add(span.eventId);
      const before = spans[index - 1];
      if (span.finding && !(before?.finding && before.untilMs === span.fromMs)) troubled.add(span.eventId);
    }
  }
  return { turning, troubled };
}

/**
 * Puts a trace into words, and folds its loops. A loop is all that descends from one event that changed a belief
 * without changing another; within it, an event that reads like an earlier one of its series is a repeat.
 */
export function runEventsOf(run: Judgement, volumes: readonly VolumeViews[]): RunEvents {
  const { scenario, trace, history } = run;
  const { turning, troubled } = turningPoints(volumes);
  const edited = new Set(scenario.edits.flatMap(({ event, enabled }) => (enabled ? [event] : [])));
  const podVolumes = new Map(
    [...history.pods.values()].flatMap(([first]) => (first ? [[first.view.pod, first.view.volumes]] : [])),
  );
  const labelOf = ({ route: { about } }: TraceEvent, { label }: Story) =>
    scenario.volumes.length > 1 && about.volume !== undefined && about.actor !== 'user'
      ? `${label} · ${about.volume}`
      : label;

  const lasting = run.findings.filter(({ kind, untilMs }) => untilMs === null && LASTING_CAUSES.has(kind));

  type Loop = Map<string, RunEvent[][]>;
  const loops: Loop[] = [];
  const folded: RunEvent[][] = [];
  let storyEndMs = 0;
  const events = trace.events.map((event): RunEvent => {
    const { id, index, atMs, cause, plannedMs, route } = event;
    const story = storyOf(event, run);
    const label = labelOf(event, story);
    const loop: Loop = (cause && !turning.has(id) ? loops[cause.index] : undefined) ?? new Map();
    loops.push(loop);
    const series = foldSeries(route);
    let variants = loop.get(series);
    if (!variants) loop.set(series, (variants = []));
    const standsOut = edited.size > 0 && edited.has(id);
    const alike = variants.find(([first]) => first?.label === label);
    const isTroubled = troubled.has(id) || (story.tone === 'failure' && isSymptom(event, lasting));
    const runEvent: RunEvent = {
      id,
      index,
      atMs,
      actor: laneOf(route.about, run),
      label,
      causeId: cause?.id ?? null,
      sourceId: story.weight === 'major' ? (sourceOfRead(event, history)?.id ?? null) : null,
      plannedMs,
      earliest: earliestOf(event),
      volumes: volumesOf(event, podVolumes),
      weight: isTroubled ? 'major' : story.weight,
      tone: isTroubled && route.about.actor !== 'user' ? 'trouble' : story.tone,
      repeat: alike !== undefined && !standsOut,
    };
    if (!alike) variants.push([runEvent]);
    else if (!standsOut && alike.push(runEvent) === 2) folded.push(alike);
    if (!runEvent.repeat && (standsOut || !isRoutineCheck(event, runEvent))) storyEndMs = atMs;
    return runEvent;
  });

  const folds = folded.flatMap((members): Fold[] => {
    const [first, last] = [members[0], members.at(-1)];
    if (!first || !last) return [];
    const endless = trace.ending === 'settled' && last.index > trace.lastNovelIndex;
    return [{ actor: first.actor, label: first.label, events: members, endless }];
  });
  return { events, folds, storyEndMs };
}
