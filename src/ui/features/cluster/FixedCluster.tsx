import { useMemo } from 'react';
import { diagramInWords } from '../../../explain/diagram/words.ts';
import type { Position } from '../../../judge/history/position.ts';
import { fitCluster } from './layout/fit.ts';
import { Drawing } from './marks/Drawing.tsx';
import { useDiagram } from './useDiagram.ts';

/** Just enough for three zones of two nodes to stand side by side in an embed, where scrolling would hide one. */
const LEAST_SCALE = 0.72;

interface FixedClusterProps {
  readonly position: Position;
  readonly width: number;
  /** With null, it takes the height that it needs. */
  readonly height: number | null;
}

/** The cluster in a room of a given size, only to be looked at. */
export function FixedCluster({ position, width, height }: FixedClusterProps) {
  const { cast, diagram, outline } = useDiagram(position);
  const fitted = useMemo(
    () => fitCluster(cast, outline, width, height, LEAST_SCALE),
    [cast, outline, width, height],
  );
  return (
    <>
      <Drawing {...fitted} {...{ cast, diagram }} chosen={null} />
      <p className="visually-hidden">{diagramInWords(diagram, cast).join(' ')}</p>
    </>
  );
}
