import { useMemo } from 'react';
import type { Analysis } from '../../analysis/types.ts';
import type { FindingKind } from '../../scenario/names.ts';
import { useWhy } from '../explain/whyStore.ts';
import { guideTo } from '../guide/guide.ts';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
import type { Frame } from './layout/frame.ts';
import { layoutTimeline, type Layout } from './layout/layout.ts';
import { spotlit } from './layout/recast.ts';
import { ruler, type Ruler } from './layout/ticks.ts';
import { zoomedTo } from './layout/timeScale.ts';
import { measure } from './measure.ts';
import { useGlide } from './useGlide.ts';
import { axisOf, steadyAnalysis, windowOn } from './viewport.ts';

const NOTHING_INFERRED: readonly FindingKind[] = [];

export interface Picture {
  readonly frame: Frame;
  readonly ruler: Ruler;
  readonly layout: Layout;
  readonly gliding: boolean;
  readonly dimmed: boolean;
}

export function usePicture(width: number, height: number): Picture {
  const analysis = useWorkbench((state) => state.analysis);
  const steady = useWorkbench(steadyAnalysis);
  const opened = useWorkbench((state) => state.opened);
  const selection = useWorkbench((state) => state.selection);
  const dragging = useWorkbench((state) => state.drag !== null);
  const range = useView((state) => state.range);
  const lit = useWhy((state) => state.spotlight);

  const axis = axisOf(steady, width);
  const shown = useGlide(axis, width, opened);
  const frame = useMemo((): Frame => {
    const { left, right } = windowOn(shown, range, width);
    return { scale: zoomedTo(shown, left, right, width), width, zoom: width / (right - left), measure };
  }, [shown, range, width]);

  const { entry, invitation } = guideTo(steady);
  const inferred = entry?.bug?.inferred ?? NOTHING_INFERRED;
  const input = useMemo(
    () => ({ frame, height, selection, invitation, inferred, lit }),
    [frame, height, selection, invitation, inferred, lit],
  );
  const atRest = useMemo(
    () => layoutTimeline({ ...input, analysis: spotlit(steady, input.lit), pinned: null }),
    [input, steady],
  );
  const layout = useMemo(() => {
    if (!dragging) return atRest;
    const pinned = { beliefsHeight: atRest.beliefs.height, actors: steady.actors };
    return layoutTimeline({ ...input, analysis: spotlit(analysis, input.lit), pinned });
  }, [dragging, atRest, input, steady, analysis]);

  const tailText = describeTail(analysis);
  const ticks = useMemo(() => ruler(frame, axis, tailText), [frame, axis, tailText]);
  return { frame, ruler: ticks, layout, gliding: shown !== axis, dimmed: lit !== null && !dragging };
}

function describeTail({ verdict, findings }: Analysis): string {
  if (verdict === 'undecided') return 'cut off';
  return findings.some(({ untilMs }) => untilMs === null) ? 'for ever' : 'settled';
}
