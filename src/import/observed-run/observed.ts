import { max } from 'd3-array';
import type { EventKind } from '../../model/log/meanings.ts';
import { inWords } from '../../scenario/text.ts';
import type { DiagnosedCase } from '../diagnose/diagnose.ts';
import type { Disagreement } from '../diagnose/disagreements.ts';
import { cite, firstMs, isFailedSnapshot, isSetback } from '../comparable.ts';
import type { Clock, Fact, Observations, ObservedEvent } from '../observations.ts';
import { foldsInFocus, foldRepeats, timesOf, type Repeated } from '../repeats.ts';
import { capitalised, factLabel, labelOf } from '../words.ts';
import { beliefRows } from './beliefs.ts';
import { updatesOfEvent, updatesOfFact } from './belief-updates.ts';
import { inLaneOrder, laneOf } from './lanes.ts';
import { dayOf } from './times.ts';
import type { Mark, ObservedRun } from './types.ts';

/** Room for what held before the first line, and between things that have no time. */
const MARGIN_MS = 1000;
const MOST_FACTS = 24;
const MOST_REPEATS_CITED = 20;

/** With more events than this, the routine ones are drawn small. */
const MOST_LARGE = 16;
const ROUTINE: ReadonlySet<EventKind> = new Set([
  'attach-wanted',
  'attachment-polled',
  'device-found',
  'device-released',
  'device-unmounted',
  'kubelet-forgot',
  'node-status-written',
  'safe-to-detach',
  'unmount-started',
  'verify-attached-started',
]);

const TIMING_NOTES = {
  exact: [],
  relative: ['Its time is a rounded age, which places it only among the rows of its own table.'],
  ordered: ['It has no timestamp, so it is placed by its position in the text.'],
};

function notesOn({ timing, inferred, caution, spanMs }: ObservedEvent): string[] {
  return [
    ...TIMING_NOTES[timing],
    ...(inferred.length > 0
      ? [`The line does not name its ${inWords(inferred)}: that comes from other lines.`]
      : []),
    ...(spanMs > 0 ? ['It is drawn from its first occurrence to its last.'] : []),
    ...(caution === null ? [] : [caution]),
  ];
}

function eventMark(
  fold: Repeated<ObservedEvent>,
  originMs: number,
  evidenceIds: ReadonlySet<string>,
  {
    crowded,
    dated,
    endId,
  }: { readonly crowded: boolean; readonly dated: boolean; readonly endId: string | null },
): Mark {
  const { event, repeats } = fold;
  const { timing, clock, inferred, spanMs } = event;
  const all = [event, ...repeats].map(cite);
  const cited = all.filter(({ id }, place) => place <= MOST_REPEATS_CITED || evidenceIds.has(id));
  const evidence = cited.filter(({ id }) => evidenceIds.has(id));
  const troubling = evidence.some(({ id }) => id !== endId);
  return {
    id: cite(event).id,
    atMs: firstMs(event) - originMs,
    untilMs: (max(repeats, ({ atMs }) => atMs) ?? event.atMs) - originMs,
    actor: laneOf(event.component, event.node).id,
    label: labelOf(event),
    weight:
      crowded && ROUTINE.has(event.kind) && evidence.length === 0 && !isSetback(event) ? 'minor' : 'major',
    tone: troubling ? 'trouble' : isSetback(event) ? 'failure' : 'normal',
    basis: timing === 'exact' && !inferred.includes('volume') ? 'observed' : 'inferred',
    times: timesOf(fold),
    time: timing === 'exact' ? new Date(event.atMs - spanMs).toISOString().slice(11, 23) : null,
    day: dated && timing === 'exact' ? dayOf(firstMs(event)) : null,
    timeline: timing === 'exact' ? timing : timing === 'relative' ? clock : null,
    lines: cited,
    notes: notesOn(event),
  };
}

/** A poll tells of whichever attachment the volume has, which need not be on the node that its neighbours name. */
function asStated(event: ObservedEvent): ObservedEvent {
  return event.kind === 'attachment-polled' && event.inferred.includes('node')
    ? { ...event, node: null }
    : event;
}

/** The usual fields of a mark that has no timestamp and no repeats. */
export function untimedMark(atMs: number) {
  return { atMs, untilMs: atMs, times: 1, weight: 'major', time: null, day: null, timeline: null } as const;
}

function factMark(
  fact: Fact,
  atMs: number,
  evidenceIds: ReadonlySet<string>,
  disagreement?: Disagreement,
): Mark {
  const line = cite(fact);
  return {
    ...untimedMark(atMs),
    id: line.id,
    actor: laneOf('snapshots', null).id,
    label: factLabel(fact),
    tone:
      disagreement || evidenceIds.has(line.id) ? 'trouble' : isFailedSnapshot(fact) ? 'failure' : 'normal',
    basis: 'snapshot',
    lines: [line],
    notes: [
      ...(disagreement ? [`${capitalised(disagreement.text)}.`] : []),
      'A snapshot has no time. It is drawn after the events, but may have been taken before them.',
    ],
  };
}

/** Once any clock states its zone, the others are lined up with UTC or taken for it. */
function zoneOf(clocks: readonly Clock[]): ObservedRun['zone'] {
  const zones = new Set(clocks.filter(({ timing }) => timing === 'exact').map(({ zone }) => zone));
  return zones.has('set-by-user') ? 'set-by-user' : zones.has('stated') ? 'utc' : 'unknown';
}

/** One volume's events and snapshots as swimlanes. */
export function observedRunOf(subject: DiagnosedCase, { clocks }: Observations): ObservedRun {
  const { events, facts, disagreements, causes, diagnoses } = subject;
  const reasons = [...(causes[0]?.evidence ?? []), ...(diagnoses[0]?.evidence ?? [])];
  const evidenceIds = new Set(reasons.flatMap(({ lines }) => lines.map(({ id }) => id)));
  const all = foldRepeats(events);
  const folds = foldsInFocus(all);
  const originMs = folds[0] ? firstMs(folds[0].event) - MARGIN_MS : 0;
  const stamped = folds.filter(({ event }) => event.timing === 'exact');
  const days = new Set(stamped.map(({ event }) => dayOf(firstMs(event))));
  const style = {
    crowded: folds.length > MOST_LARGE,
    dated: days.size > 1,
    endId: causes[0]?.endedBy ?? null,
  };
  const happened = folds.map((fold) => ({ ...fold, mark: eventMark(fold, originMs, evidenceIds, style) }));

  const distinct = [...new Map(facts.map((fact) => [cite(fact).id, fact])).values()].slice(0, MOST_FACTS);
  const snapshotsMs =
    distinct.length > 0 ? (max(happened, ({ mark }) => mark.untilMs) ?? 0) + MARGIN_MS : Infinity;
  const shown = distinct.map((fact, place) => {
    const disagreement = disagreements.find((each) =>
      each.facts.some((one) => cite(one).id === cite(fact).id),
    );
    const mark = factMark(fact, snapshotsMs + place * MARGIN_MS, evidenceIds, disagreement);
    return { fact, mark, finding: disagreement?.kind };
  });

  const timed = ({ id, atMs }: Mark) => ({ markId: id, atMs });
  const updates = [
    ...happened.flatMap(({ event, mark }) =>
      updatesOfEvent(asStated(event)).map((update) => ({ ...update, ...timed(mark) })),
    ),
    ...shown.flatMap(({ fact, mark, finding }) => {
      const about =
        fact.kind === 'pod'
          ? fact.pod
          : `${fact.kind} ${'node' in fact && fact.kind !== 'ec2-attachment' ? fact.node : ''}`;
      return updatesOfFact(fact).map((update) => ({ ...update, ...timed(mark), about, finding }));
    }),
  ];
  return {
    beliefs: beliefRows(updates, snapshotsMs),
    lanes: inLaneOrder([
      ...folds.map(({ event }) => laneOf(event.component, event.node)),
      ...shown.map(() => laneOf('snapshots', null)),
    ]),
    marks: [...happened, ...shown].map(({ mark }) => mark),
    zone: stamped.length > 0 ? zoneOf(clocks) : null,
    links: [],
    omitted: all.length - folds.length + facts.length - distinct.length,
  };
}
