import { seriesOf } from '../../engine/event-id.ts';
import { leftOutMs } from '../../engine/trace.ts';
import { inSteps, type Work } from '../../engine/work.ts';
import type { EventRoute } from '../../model/events.ts';
import { storyOf } from '../../model/narrate.ts';
import { isInCloud } from '../../model/providers/vocabulary.ts';
import { changesOf, noteOf, type TraceEvent } from '../../model/trace.ts';
import type { FindingKind } from '../../scenario/names.ts';
import { perOutcome, type RunRecord } from '../history/run-record.ts';
import { relisted } from '../history/view-changes.ts';
import type { Judgement } from '../judge.ts';
import type { Earliest, Finding, Fold, RunEvent, VolumeViews } from '../types.ts';
import { laneOf } from './actor-lanes.ts';
import { sourceOfRead } from './reads.ts';

export interface RunEvents {
  readonly events: readonly RunEvent[];
  readonly folds: readonly Fold[];
  readonly storyEndMs: number;
}

export function earliestOf({ route, cause, behind, plannedMs }: TraceEvent): Earliest {
  if (route.rigid) {
    const eventId = cause?.id ?? null;
    // A wait of more than one period is mostly for a timer, which the loop then notices.
    return route.tick && plannedMs - (cause?.atMs ?? 0) <= route.tick.periodMs
      ? { kind: 'loop', atMs: plannedMs, eventId, periodMs: route.tick.periodMs }
      : { kind: 'timer', atMs: plannedMs, eventId };
  }
  if (behind && behind.atMs >= (cause?.atMs ?? 0) && behind !== cause)
    return {
      kind: route.channel !== undefined && behind.route.channel === route.channel ? 'watch' : 'partition',
      atMs: behind.atMs,
      eventId: behind.id,
    };
  return cause
    ? { kind: 'cause', atMs: cause.atMs, eventId: cause.id }
    : { kind: 'start', atMs: 0, eventId: null };
}

/** Null for an event that names only a pod, whose volumes the run knows. */
function volumesOf(event: TraceEvent): readonly string[] | null {
  const { volume, pod } = event.route.about;
  if (volume !== undefined) return [volume];
  // A refused eviction is about its drain, and must not be folded away with a volume to which nothing happens.
  if (pod !== undefined) return noteOf(event, 'eviction-refused') ? [] : null;
  const listed = changesOf(event, 'node-object').flatMap(({ before, after }) => relisted(before, after));
  return [...new Set([...listed, ...changesOf(event, 'asow').map(({ after }) => after.volume)])];
}

const LASTING_CAUSES: ReadonlySet<FindingKind> = new Set([
  'ghost-attachment',
  'forgotten-attachment',
  'stale-device-path',
]);

/** A refusal or a timeout is ordinary, unless it comes of a view that has gone wrong for good. */
function isSymptom({ atMs, route: { about } }: TraceEvent, lasting: readonly Finding[]): boolean {
  if (!isInCloud(about.actor) && about.kind !== 'device-timeout') return false;
  return lasting.some(({ volume, fromMs }) => volume === about.volume && fromMs <= atMs);
}

/** A first try and its retries have different series, but belong in one fold. */
function foldSeries({ about, series }: EventRoute): string {
  const isPass = about.kind === 'reconcile' || about.kind === 'retry';
  return isPass ? seriesOf([about.actor, '', about.volume ?? '', about.node]) : series.replace(/-retry$/, '');
}

/** All that can be said of an event without knowing when it occurs. */
const wordsOf = perOutcome((event, run: RunRecord) => {
  const { about } = event.route;
  const { label, weight, tone } = storyOf(event, run.config);
  return {
    label,
    labelAmongVolumes:
      about.volume === undefined || about.actor === 'user' ? label : `${label} · ${about.volume}`,
    weight,
    tone,
    actor: laneOf(about, run),
    volumes: volumesOf(event),
    node: about.node,
    /** Equal for events that read alike. No series has a `#`. */
    likeness: `${foldSeries(event.route)}#${label}`,
    isPeriodic: about.kind === 'sync' || about.detail === 'sync',
  };
});

/** Marks by index the events at which some belief changes, and lists those among them that lead into a finding. */
function turningPoints(volumes: readonly VolumeViews[], eventCount: number) {
  const turning = new Uint8Array(eventCount);
  const troubled = new Set<number>();
  for (const { spans } of volumes.flatMap(({ lanes }) => lanes)) {
    spans.forEach(({ eventIndex, finding, fromMs }, place) => {
      if (eventIndex === undefined) return;
      turning[eventIndex] = 1;
      if (!finding) return;
      const before = spans[place - 1];
      if (!(before?.finding && before.untilMs === fromMs)) troubled.add(eventIndex);
    });
  }
  return { turning, troubled };
}

/**
 * Puts a trace into words, and folds its loops. A loop is all that descends from one event that changed a belief
 * without changing another; within it, an event that reads like an earlier one of its series is a repeat.
 */
export function* narrating(run: Judgement, volumes: readonly VolumeViews[]): Work<RunEvents> {
  const { scenario, trace, history } = run;
  const { turning, troubled } = turningPoints(volumes, trace.events.length);
  const edited = new Set(scenario.edits.flatMap(({ event, enabled }) => (enabled ? [event] : [])));
  const podVolumes = new Map(
    [...history.pods.values()].flatMap(([first]) => (first ? [[first.view.pod, first.view.volumes]] : [])),
  );
  const hasManyVolumes = history.frames.size > 1;
  const lasting = run.findings.filter(({ kind, untilMs }) => untilMs === null && LASTING_CAUSES.has(kind));

  // A loop and a likeness each go by the index of their first event.
  const loops = new Int32Array(trace.events.length);
  const likenesses = new Map<string, number>();
  const firsts = new Map<number, RunEvent>();
  const folded = new Map<RunEvent, RunEvent[]>();
  let storyEndMs = 0;
  const events: RunEvent[] = [];
  yield* inSteps(trace.events, (event) => {
    const { id, index, atMs, cause, plannedMs, route } = event;
    const told = wordsOf(event, run);
    const loop = (cause && !turning[index] ? loops[cause.index] : undefined) ?? index;
    loops[index] = loop;
    const likeness = likenesses.get(told.likeness) ?? index;
    if (likeness === index) likenesses.set(told.likeness, index);
    const place = likeness * loops.length + loop;
    const isInFirstLoop = loops[likeness] === loop;
    const first = isInFirstLoop ? events[likeness] : firsts.get(place);
    const standsOut = edited.size > 0 && edited.has(id);
    const isTroubled = troubled.has(index) || (told.tone === 'failure' && isSymptom(event, lasting));
    const runEvent: RunEvent = {
      id,
      index,
      atMs,
      actor: told.actor,
      label: hasManyVolumes ? told.labelAmongVolumes : told.label,
      causeId: cause?.id ?? null,
      causeIndex: cause?.index ?? null,
      sourceId: told.weight === 'major' ? (sourceOfRead(event, history)?.id ?? null) : null,
      plannedMs,
      earliest: earliestOf(event),
      volumes: told.volumes ?? podVolumes.get(route.about.pod ?? '') ?? [],
      node: told.node,
      weight: isTroubled ? 'major' : told.weight,
      tone: isTroubled && route.about.actor !== 'user' ? 'trouble' : told.tone,
      repeat: first !== undefined && !standsOut,
    };
    if (!first && !isInFirstLoop) firsts.set(place, runEvent);
    if (first && !standsOut) {
      const members = folded.get(first);
      if (members) members.push(runEvent);
      else folded.set(first, [first, runEvent]);
    }
    const isRoutine = told.isPeriodic && runEvent.weight === 'minor';
    if (!runEvent.repeat && (standsOut || !isRoutine)) storyEndMs = atMs;
    events.push(runEvent);
  });

  const folds = [...folded].map(([{ actor, label, atMs }, members]): Fold => {
    const endless = trace.ending === 'settled' && (members.at(-1)?.index ?? -1) > trace.lastNovelIndex;
    const isAbridged = leftOutMs(trace, atMs, members.at(-1)?.atMs ?? atMs) > 0;
    return { actor, label, events: members, endless, isAbridged };
  });
  return { events, folds, storyEndMs };
}
