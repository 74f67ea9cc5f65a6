import { useMemo, useRef } from 'react';
import { useWorkbench } from '../../state/store.ts';
import { prominentEvents } from '../layout/axisDemands.ts';
import { clamp, extentOf } from '../../kit/geometry/plotArea.ts';
import { measure } from '../../kit/measure.ts';
import { useSteadyScene } from '../steadyScene.ts';
import { axisOf, windowOn } from '../viewport.ts';
import { useView } from '../../state/viewStore.ts';
import { useMinimapDrag } from './useMinimapDrag.ts';

const LAG_HEIGHT = 4;
const HEIGHT = 16;

/** The whole run in a strip. It is drawn in the pixels of the unzoomed axis, and stretched to fit. */
export function Minimap() {
  const width = useView((state) => state.plotWidth);
  return <div className="minimap">{width > 0 && <Strip width={width} />}</div>;
}

function Strip({ width }: { readonly width: number }) {
  const svg = useRef<SVGSVGElement>(null);
  const choosing = useMinimapDrag(svg);
  const scene = useSteadyScene();
  const analysis = useWorkbench((state) => (state.drag ? state.analysis : scene.input));
  const axis = axisOf(scene, width);
  const playhead = clamp(axis.x(useWorkbench((state) => state.playheadMs)), 0, width);
  const range = useView((state) => state.range);
  const { left, right } = choosing ?? windowOn(axis, range, width);

  const paths = useMemo(() => {
    const area = { scale: axis, width, zoom: 1, measure };
    const bands = (findings: boolean) =>
      analysis.disagreements
        .filter(({ finding }) => (finding !== null) === findings)
        .flatMap((band) => extentOf(band, area) ?? [])
        .map(
          (band) =>
            `M${band.left},${findings ? 0 : HEIGHT - LAG_HEIGHT}H${band.right}V${HEIGHT}H${band.left}Z`,
        )
        .join('');
    const xs = new Set(prominentEvents(analysis).map(({ atMs }) => Math.round(axis.x(atMs))));
    return { lag: bands(false), findings: bands(true), events: [...xs].map((x) => `M${x},5v6`).join('') };
  }, [analysis, axis, width]);

  return (
    <svg
      ref={svg}
      viewBox={`0 0 ${width} ${HEIGHT}`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Minimap of the whole run. Drag across it to choose a range."
    >
      <path className="minimap-lag" d={paths.lag} />
      <path className="minimap-findings" d={paths.findings} />
      <path className="minimap-events" d={paths.events} />
      <path className="minimap-playhead" d={`M${playhead},0V${HEIGHT}`} />
      <rect
        className="minimap-window"
        data-zoomed={range !== null || choosing !== null}
        x={left}
        y={1}
        width={right - left}
        height={HEIGHT - 2}
        rx={3}
      />
    </svg>
  );
}
