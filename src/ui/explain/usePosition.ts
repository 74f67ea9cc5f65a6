import { useMemo } from 'react';
import { positionAt, type Position } from '../../analysis/position.ts';
import { useWorkbench } from '../store.ts';

export function usePosition(): Position {
  const analysis = useWorkbench((state) => state.analysis);
  const playheadMs = useWorkbench((state) => state.playheadMs);
  const selection = useWorkbench((state) => state.selection);
  return useMemo(() => positionAt(analysis, playheadMs, selection), [analysis, playheadMs, selection]);
}
