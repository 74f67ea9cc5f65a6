import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { clamp, type PlotArea } from '../../kit/geometry/plotArea.ts';

export function Playhead({ area, height }: { readonly area: PlotArea; readonly height: number }) {
  const x = area.scale.x(useWorkbench((state) => state.playheadMs));
  const playing = useView((state) => state.playing);
  const playedX = clamp(x, 0, area.width);
  return (
    <g className="playhead">
      {playing && <rect x={playedX} width={area.width - playedX} height={height} />}
      {x >= 0 && x <= area.width && <line x1={x} x2={x} y2={height} />}
    </g>
  );
}
