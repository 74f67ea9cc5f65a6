import { useMemo } from 'react';
import { isLasting } from '../../judge/findings/lasting.ts';
import type { Analysis } from '../../judge/types.ts';
import type { FindingKind } from '../../scenario/names.ts';
import type { PlotArea, Strip } from '../kit/geometry/plotArea.ts';
import { zoomedTo } from '../kit/geometry/timeScale.ts';
import { measure } from '../kit/measure.ts';
import { useCompare } from '../state/compareStore.ts';
import { useWorkbench } from '../state/store.ts';
import { useView } from '../state/viewStore.ts';
import { sceneOf } from './lanes/sceneOf.ts';
import { layoutTimeline, type Layout } from './layout/layout.ts';
import { ruler, type Ruler } from './layout/ticks.ts';
import { useSteadyScene } from './steadyScene.ts';
import { useGlide } from './useGlide.ts';
import { axisOf, windowOn } from './viewport.ts';

const NOTHING_INFERRED: readonly FindingKind[] = [];

export interface Picture {
  readonly area: PlotArea;
  readonly ruler: Ruler;
  readonly layout: Layout;
  readonly gliding: boolean;
  readonly dimmed: boolean;
}

export function usePicture(width: number, height: number, inView: Strip): Picture {
  const analysis = useWorkbench((state) => state.analysis);
  const other = useCompare((state) => state.pairing?.other ?? null);
  const steady = useSteadyScene();
  const opened = useWorkbench((state) => state.opened);
  const selection = useWorkbench((state) => state.selection);
  const dragging = useWorkbench((state) => state.drag !== null);
  const range = useView((state) => state.range);

  const axis = axisOf(steady, width);
  const shown = useGlide(axis, width, opened);
  const area = useMemo((): PlotArea => {
    const { left, right } = windowOn(shown, range, width);
    return { scale: zoomedTo(shown, left, right, width), width, zoom: width / (right - left), measure };
  }, [shown, range, width]);

  const { entry, invitation } = steady.guide;
  const inferred = entry?.bug?.inferred ?? NOTHING_INFERRED;
  const input = useMemo(
    () => ({ area, height, inView, selection, invitation, inferred }),
    [area, height, inView, selection, invitation, inferred],
  );
  const atRest = useMemo(() => layoutTimeline({ ...input, scene: steady, pinned: null }), [input, steady]);
  const layout = useMemo(() => {
    if (!dragging) return atRest;
    const scene = sceneOf(analysis, other, steady.lens, steady.plan);
    return layoutTimeline({ ...input, scene, pinned: { beliefsHeight: atRest.beliefs.height } });
  }, [dragging, analysis, atRest, input, steady, other]);

  const tailText = describeTail(analysis);
  const { startsAt } = analysis.scenario;
  const ticks = useMemo(() => ruler(area, axis, tailText, startsAt), [area, axis, tailText, startsAt]);
  return {
    area,
    ruler: ticks,
    layout,
    gliding: shown !== axis,
    dimmed: steady.lit !== null && !dragging,
  };
}

function describeTail({ verdict, findings, isCutShort }: Analysis): string {
  if (isCutShort) return 'later';
  if (verdict === 'undecided') return 'cut off';
  return findings.some(isLasting) ? 'for ever' : 'settled';
}
