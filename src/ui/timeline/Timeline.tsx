import { useEffect, useLayoutEffect, useRef } from 'react';
import { useSize } from '../kit/useSize.ts';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
import { Axis, AXIS_PX } from './Axis.tsx';
import { Gutter } from './Gutter.tsx';
import { Plot } from './Plot.tsx';
import { usePicture } from './usePicture.ts';
import { reveal } from './viewport.ts';
import './timeline.css';

const GUTTER_PX = 146;
const MARGIN_PX = 10;
const NARROWEST_PLOT_PX = 240;

export function Timeline() {
  const scroller = useRef<HTMLElement>(null);
  const size = useSize(scroller);
  const width = useView((state) => state.plotWidth);

  useLayoutEffect(() => {
    if (size.width > 0)
      useView.setState({ plotWidth: Math.max(size.width - GUTTER_PX - MARGIN_PX, NARROWEST_PLOT_PX) });
  }, [size.width]);

  useEffect(
    () =>
      useWorkbench.subscribe((now, before) => {
        if (now.playheadMs !== before.playheadMs && !now.drag && useView.getState().range)
          reveal(now.playheadMs);
      }),
    [],
  );

  return (
    <section ref={scroller} className="timeline" aria-label="Timeline">
      {width > 0 && <Lanes width={width} height={size.height - AXIS_PX} />}
    </section>
  );
}

function Lanes({ width, height }: { readonly width: number; readonly height: number }) {
  const picture = usePicture(width, height);
  return (
    <div className="lanes" style={{ gridTemplateColumns: `${GUTTER_PX}px 1fr` }} aria-busy={picture.gliding}>
      <div className="axis-row" style={{ paddingLeft: GUTTER_PX }}>
        <Axis frame={picture.frame} ruler={picture.ruler} />
      </div>
      <Gutter layout={picture.layout} />
      <Plot picture={picture} />
    </div>
  );
}
