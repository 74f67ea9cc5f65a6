import type { Analysis, BeliefSpan } from '../../judge/types.ts';
import type { Fit } from '../fit/fit.ts';
import { cite, isSetback, type Comparable } from '../comparable.ts';
import type { ObservedEvent } from '../observations.ts';
import type { Repeated } from '../repeats.ts';
import { labelOf } from '../words.ts';
import { inViewOrder, NOTHING_KNOWN } from './beliefs.ts';
import { inLaneOrder, laneOf, simulatedLane } from './lanes.ts';
import { untimedMark } from './observed.ts';
import type { BeliefRow, Mark, ObservedRun } from './types.ts';

const SIMULATED = { basis: 'simulated', tone: 'normal', lines: [], notes: [] } as const;

/** For each of the model's nodes that a matched event ties to a real one, the real one. */
export function realNodesOf({ pairings, folds }: Fit): Map<string, string> {
  const nodes = new Map<string, string>();
  for (const { observed, model } of pairings) {
    const [ours, real] = [model?.event.node, observed.event.node];
    if (ours && real && !nodes.has(ours) && ![...nodes.values()].includes(real)) nodes.set(ours, real);
  }
  // With one left over on each side, two lanes would show one node twice.
  const named = (events: readonly Comparable[]) => [...new Set(events.flatMap(({ node }) => node ?? []))];
  const [ours, ...moreOfOurs] = named(folds.map(({ event }) => event)).filter((node) => !nodes.has(node));
  const [real, ...moreReal] = named(pairings.map(({ observed }) => observed.event)).filter(
    (node) => ![...nodes.values()].includes(node),
  );
  if (ours && real && moreOfOurs.length + moreReal.length === 0) nodes.set(ours, real);
  return nodes;
}

/** What to add to the run's times so that it meets the logs: at a setback with a timestamp, if one is matched. */
function lagOf({ pairings }: Fit, marks: readonly Mark[]): number {
  const matched = pairings.filter(({ outcome }) => outcome === 'matched');
  const timed = matched.filter(({ observed }) => observed.event.timing === 'exact');
  const anchor = timed.find(({ observed }) => isSetback(observed.event)) ?? timed[0] ?? matched[0];
  const mark = anchor && marks.find(({ id }) => id === cite(anchor.observed.event).id);
  return mark && anchor.model ? mark.atMs - anchor.model.event.atMs : 0;
}

/** Shifts spans in time. One that begins at time 0 still begins there. */
function later<Span extends BeliefSpan>(spans: readonly Span[], byMs: number): Span[] {
  return spans.map((span) => ({
    ...span,
    fromMs: span.fromMs === 0 ? 0 : span.fromMs + byMs,
    untilMs: span.untilMs === null ? null : span.untilMs + byMs,
  }));
}

function pairedRows(
  rows: readonly BeliefRow[],
  analysis: Analysis,
  fit: Fit,
  byMs: { logs: number; model: number },
) {
  const nodes = realNodesOf(fit);
  const lanes = analysis.volumes.find(({ volume }) => volume === fit.volume)?.lanes ?? [];
  const paired = rows.map((row): BeliefRow => ({ ...row, logs: later(row.logs, byMs.logs), model: [] }));
  for (const { view, subtitle, spans } of lanes) {
    const node = view === 'kubelet' ? (nodes.get(subtitle) ?? subtitle) : null;
    const model = later(spans, byMs.model).map((span) => ({ ...span, eventId: null }));
    const place = paired.findIndex(
      (row) => row.view === view && row.model?.length === 0 && (row.node ?? node) === node,
    );
    const row = paired[place];
    if (row) paired[place] = { ...row, node, model };
    else paired.push({ view, node, logs: NOTHING_KNOWN, model });
  }
  return inViewOrder(paired);
}

/** The observed run with the fitted run under it, lane by lane, on one axis. */
export function withFittedRun(observed: ObservedRun, fit: Fit, analysis: Analysis): ObservedRun {
  const lagMs = lagOf(fit, observed.marks);
  const byMs = { logs: Math.max(-lagMs, 0), model: Math.max(lagMs, 0) };
  const nodes = realNodesOf(fit);
  const partners = new Map(fit.pairings.map(({ observed: { event }, model }) => [model, event]));
  const markOf = (event: ObservedEvent | undefined) =>
    event && observed.marks.find(({ id }) => id === cite(event).id);
  const idOf = (fold: Repeated<Comparable>) => `model ${fit.folds.indexOf(fold)}`;

  const placed = fit.folds.map((fold) => {
    const { component, node } = partners.get(fold) ?? {
      ...fold.event,
      node: nodes.get(fold.event.node ?? '') ?? fold.event.node,
    };
    return { fold, lane: laneOf(component, node) };
  });
  // A party of which the logs have no line would only add a lane with nothing to compare.
  const folds = placed.filter(({ lane }) => observed.lanes.some(({ id }) => id === lane.id));
  const userLane = simulatedLane(laneOf('user', null));
  const assumed = analysis.events.filter(({ actor, causeId }) => actor === 'user' && causeId === null);

  const marks: Mark[] = [
    ...observed.marks.map((mark) => ({
      ...mark,
      atMs: mark.atMs + byMs.logs,
      untilMs: mark.untilMs + byMs.logs,
    })),
    ...assumed.map(({ id, label, atMs }) => ({
      ...SIMULATED,
      ...untimedMark(atMs + byMs.model),
      id,
      label,
      actor: userLane.id,
    })),
    ...folds.map(({ fold, lane }): Mark => ({
      ...SIMULATED,
      // Only some of a loop's lines were read, so the mark does not count its repeats.
      ...untimedMark(fold.event.atMs + byMs.model),
      id: idOf(fold),
      label: labelOf(fold.event),
      actor: simulatedLane(lane).id,
      untilMs: (fold.repeats.at(-1) ?? fold.event).atMs + byMs.model,
      weight: markOf(partners.get(fold))?.weight ?? 'minor',
      tone: isSetback(fold.event) ? 'failure' : 'normal',
    })),
  ];
  return {
    ...observed,
    beliefs: pairedRows(observed.beliefs, analysis, fit, byMs),
    lanes: inLaneOrder([...observed.lanes, userLane, ...folds.map(({ lane }) => simulatedLane(lane))]),
    marks: marks.sort((a, b) => a.atMs - b.atMs),
    links: fit.pairings.flatMap(({ observed: { event }, model, outcome }) =>
      model ? { from: cite(event).id, to: idOf(model), inOrder: outcome === 'matched' } : [],
    ),
  };
}
