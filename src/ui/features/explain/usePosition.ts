import { useMemo } from 'react';
import { positionAt, type Position } from '../../../judge/history/position.ts';
import { useRested } from '../../state/restedStore.ts';

export function usePosition(): Position {
  const analysis = useRested((state) => state.analysis);
  const playheadMs = useRested((state) => state.playheadMs);
  const selection = useRested((state) => state.selection);
  return useMemo(() => positionAt(analysis, playheadMs, selection), [analysis, playheadMs, selection]);
}
