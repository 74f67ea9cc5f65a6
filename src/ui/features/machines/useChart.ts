import { useMemo } from 'react';
import type { ActorAt } from '../../../explain/charts/actor-history.ts';
import { chartOf, statesIn, type ChartState } from '../../../explain/charts/chart.ts';
import { activeStates } from '../../../explain/charts/replay.ts';
import { actorKinds } from '../../../model/components.ts';
import { configOf } from '../../../model/config.ts';
import { useRested } from '../../state/restedStore.ts';
import type { Highlights } from './Chart.tsx';

function highlightsOf(chart: ChartState, state: ActorAt | undefined): Highlights {
  const taken = new Set(state?.taken);
  const leaving = statesIn(chart).filter(({ transitions }) =>
    transitions.some(({ id, targets }) => taken.has(id) && targets.length > 0),
  );
  return {
    taken,
    active: new Set(state?.snapshot ? activeStates(state.snapshot) : []),
    left: new Set(leaving.map(({ id }) => id)),
  };
}

/** The chart of one kind of actor in the run on screen, with where `state` is in it. */
export function useChart(kind: string, state: ActorAt | undefined) {
  // A drag keeps these four, so the machines are not built and laid out again on each of its frames.
  const { profile, versions, switches, timings } = useRested(({ analysis }) => analysis.scenario);
  const kinds = useMemo(
    () => actorKinds(configOf({ profile, versions, switches, timings })),
    [profile, versions, switches, timings],
  );
  const machine = kinds.find(({ name }) => name === kind)?.machine;
  const chart = machine && chartOf(machine);
  return { chart, highlights: useMemo(() => chart && highlightsOf(chart, state), [chart, state]) };
}
