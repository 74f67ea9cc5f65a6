import { useMemo } from 'react';
import { castOf } from '../../../explain/diagram/cast.ts';
import { diagramAt } from '../../../explain/diagram/diagram.ts';
import { frameAt } from '../../../explain/diagram/moment.ts';
import { partiesAt } from '../../../explain/diagram/parties.ts';
import { positionAt, type Position } from '../../../judge/history/position.ts';
import { useRested } from '../../state/restedStore.ts';
import { useView } from '../../state/viewStore.ts';
import { useLanes } from '../../timeline/lanes/lanesStore.ts';
import { useSteadyScene } from '../../timeline/steadyScene.ts';

/** The playhead's place in the run. During a drag it catches up when the pointer rests, as the side panel does. */
export function usePosition(): Position {
  const analysis = useRested((state) => state.analysis);
  const playheadMs = useRested((state) => state.playheadMs);
  const selection = useRested((state) => state.selection);
  return useMemo(() => positionAt(analysis, playheadMs, selection), [analysis, playheadMs, selection]);
}

/** The beliefs are about the disk that is chosen, or else that of the selected event, or else that of the lanes. */
export function useDiagram(position: Position) {
  const analysis = useRested((state) => state.analysis);
  const unfolded = useLanes((state) => state.unfolded);
  const [inLanes = null] = useSteadyScene().plan.unfolded;
  const cast = useMemo(
    () => castOf(analysis, [...unfolded].flatMap(([volume, isOpen]) => (isOpen ? [volume] : [])).reverse()),
    [analysis, unfolded],
  );
  const chosen = useView(({ thing }) => (thing?.kind === 'disk' ? thing.name : undefined));
  const ofEvent = useRested(({ selection }) => {
    const [only, second] = analysis.event(selection ?? '')?.volumes ?? [];
    return second === undefined ? only : undefined;
  });
  const showsPlumbing = useView((state) => state.showsPlumbing);
  const focus =
    [chosen, ofEvent, inLanes].find((name) => analysis.volumes.some(({ volume }) => volume === name)) ?? null;
  const diagram = useMemo(
    () => diagramAt(cast, { analysis, ...position }, { focus, showsPlumbing }),
    [cast, analysis, position, focus, showsPlumbing],
  );
  // Which rows the parties have does not change through a run, so those of its start decide their sizes.
  const outline = useMemo(() => {
    const start = { analysis, index: -1, atMs: 0 };
    return partiesAt(frameAt(inLanes, start), cast, start);
  }, [cast, analysis, inLanes]);
  return { analysis, cast, diagram, outline };
}
