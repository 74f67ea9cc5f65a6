import type { History, Since } from '../judge/history/history.ts';
import type { Analysis, BeliefSpan, Finding, Interval, RunEvent } from '../judge/types.ts';

const LINGER_MS = 1000;
const NOTHING_YET = {
  label: 'nothing so far',
  shortLabel: 'nothing',
  tone: 'empty',
  finding: null,
  eventId: null,
  fromMs: 0,
} as const;

/** A moment after an event and before the next major one, so that what the event changed can be seen. */
export function pauseAfter({ events }: Analysis, event: RunEvent): number {
  const next = events.find(({ atMs, weight }) => atMs > event.atMs && weight === 'major');
  return event.atMs + Math.floor(Math.min(LINGER_MS, ((next?.atMs ?? Infinity) - event.atMs) / 2));
}

/** The Cluster view lays itself out from the frames and the pods, so later ones would show as empty ports and places. */
function historyUntil(history: History, untilMs: number): History {
  const soFar = <Change extends Since>(all: ReadonlyMap<string, readonly Change[]>) =>
    new Map(
      [...all]
        .map(([key, changes]) => [key, changes.filter(({ atMs }) => atMs <= untilMs)] as const)
        .filter(([, changes]) => changes.length > 0),
    );
  return { ...history, frames: soFar(history.frames), pods: soFar(history.pods) };
}

function isMarkedFor(span: BeliefSpan, { kind, untilMs }: Finding): boolean {
  return span.finding === kind && span.fromMs < (untilMs ?? Infinity);
}

/**
 * A run as far as `untilMs`, with no trace of how it goes on. Covering the picture would not do: the axis, the keys
 * and the text for screen readers would all tell. Findings go too, since each is judged by what follows it, but for
 * those that are `told`.
 */
export function cutShort(analysis: Analysis, untilMs: number, told: readonly Finding[] = []): Analysis {
  const events = analysis.events
    .filter(({ atMs }) => atMs <= untilMs)
    .map((event): RunEvent => (event.tone === 'trouble' ? { ...event, tone: 'normal' } : event));
  const known = (some: readonly RunEvent[]) => some.flatMap(({ index }) => events[index] ?? []);
  const clipped = <Item extends Interval>(items: readonly Item[]) =>
    items
      .filter(({ fromMs }) => fromMs <= untilMs)
      .map((item) => ({ ...item, untilMs: Math.min(item.untilMs ?? untilMs, untilMs) }));
  const event = (id: string) => events[analysis.event(id)?.index ?? -1];

  return {
    ...analysis,
    run: { ...analysis.run, history: historyUntil(analysis.run.history, untilMs) },
    isCutShort: true,
    verdict: 'undecided',
    verdictTitle: '',
    summary: '',
    circumstances: '',
    briefCircumstances: '',
    findings: told,
    endMs: untilMs,
    storyEndMs: untilMs,
    events,
    event,
    folds: analysis.folds
      .map((fold) => ({ ...fold, events: known(fold.events), endless: false }))
      .filter((fold) => fold.events.length > 1),
    activities: clipped(analysis.activities),
    disturbances: clipped(analysis.disturbances),
    disagreements: analysis.disagreements.filter(
      (each) => each.finding === null && (each.untilMs ?? Infinity) <= untilMs,
    ),
    volumes: analysis.volumes.map(({ volume, nodes, lanes }) => ({
      volume,
      troubled: false,
      nodes,
      lanes: lanes.map((lane) => {
        const marked = lane.spans.map((span): BeliefSpan =>
          (span.untilMs ?? Infinity) > untilMs ? { ...span, isCutShort: true } : span,
        );
        const spans = clipped(marked).map((span) =>
          told.some((finding) => isMarkedFor(span, finding)) ? span : { ...span, finding: null },
        );
        // A lane with no span at all is drawn as empty throughout, which is not known yet.
        return { ...lane, spans: spans.length > 0 ? spans : [{ ...NOTHING_YET, untilMs }] };
      }),
    })),
    edits: analysis.edits.filter(({ edit }) => (event(edit.event)?.plannedMs ?? Infinity) <= untilMs),
  };
}
