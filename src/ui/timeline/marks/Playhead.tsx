import { useWorkbench } from '../../store.ts';
import { useView } from '../../viewStore.ts';
import { clamp, type Frame } from '../layout/frame.ts';

export function Playhead({ frame, height }: { readonly frame: Frame; readonly height: number }) {
  const x = frame.scale.x(useWorkbench((state) => state.playheadMs));
  const playing = useView((state) => state.playing);
  const veil = clamp(x, 0, frame.width);
  return (
    <g className="playhead">
      {playing && <rect x={veil} width={frame.width - veil} height={height} />}
      {x >= 0 && x <= frame.width && <line x1={x} x2={x} y2={height} />}
    </g>
  );
}
