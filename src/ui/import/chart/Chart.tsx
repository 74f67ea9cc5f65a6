import { ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { ZONE_WORDS } from '../../../import/picture/times.ts';
import type { Picture } from '../../../import/picture/types.ts';
import { Button } from '../../kit/Button.tsx';
import { useSize } from '../../kit/useSize.ts';
import { elasticAxis } from '../../timeline/layout/elasticAxis.ts';
import { measure } from '../../timeline/measure.ts';
import { useImport } from '../importStore.ts';
import { standsFor } from '../marks.ts';
import { asAnalysis } from './as-analysis.ts';
import { Key } from './Key.tsx';
import { LaneNames } from './LaneNames.tsx';
import { layoutChart } from './layout.ts';
import { LogPlot } from './LogPlot.tsx';
import { logRuler } from './ruler.ts';
import './chart.css';

const AXIS_PX = 27;
const GUTTER_PX = { alone: 150, paired: 186 };
const MARGIN_PX = 10;
const NARROWEST_PX = 320;
/** With less room for each large dot than this, the picture is made wider than its frame. */
const PX_PER_MARK = 12;
const MOST_ZOOM = 16;

export function Chart({ picture }: { readonly picture: Picture }) {
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const [zoom, setZoom] = useState(1);
  const selection = useImport((state) => state.selection);
  const selected = picture.marks.find((mark) => standsFor(mark, selection))?.id ?? null;
  const paired = picture.beliefs.some(({ model }) => model);

  const gutter = paired ? GUTTER_PX.paired : GUTTER_PX.alone;
  const needed = picture.marks.filter(({ weight }) => weight === 'major').length * PX_PER_MARK;
  const width = zoom * Math.max(size.width - gutter - MARGIN_PX, needed, NARROWEST_PX);
  const analysis = useMemo(() => asAnalysis(picture), [picture]);
  const frame = useMemo(
    () => ({ scale: elasticAxis(analysis, [], width, measure), width, zoom, measure }),
    [analysis, width, zoom],
  );
  const ruler = useMemo(() => logRuler(picture.marks, frame), [picture, frame]);
  const layout = useMemo(
    () => layoutChart(picture, analysis, frame, size.height - AXIS_PX, selected),
    [picture, analysis, frame, size.height, selected],
  );

  useEffect(() => {
    scroller.current
      ?.querySelector('[aria-pressed="true"]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [selected, zoom, size.height]);

  return (
    <>
      <div ref={scroller} className="log-chart" style={{ scrollPaddingLeft: gutter + 40 }}>
        {size.width > 0 && (
          <div className="lanes" style={{ gridTemplateColumns: `${gutter}px ${width}px` }}>
            <div className="axis-row">
              <div className="lane-tools">
                <Button
                  icon={ZoomOut}
                  aria-label="Zoom out"
                  aria-disabled={zoom === 1}
                  onClick={() => setZoom(Math.max(zoom / 2, 1))}
                />
                <Button
                  icon={ZoomIn}
                  aria-label="Zoom in"
                  aria-disabled={zoom === MOST_ZOOM}
                  onClick={() => setZoom(Math.min(zoom * 2, MOST_ZOOM))}
                />
                {picture.zone && (
                  <small className="log-zone soft" title={ZONE_WORDS[picture.zone][1]}>
                    {ZONE_WORDS[picture.zone][0]}
                  </small>
                )}
              </div>
              <svg className="axis" width={width} height={AXIS_PX} aria-hidden>
                {ruler.ticks.map(({ kind, x, left, text }) => (
                  <text key={`${kind} ${x}`} className={`tick-${kind}`} x={left} y={18}>
                    {text}
                  </text>
                ))}
              </svg>
            </div>
            <LaneNames layout={layout} />
            <LogPlot picture={picture} layout={layout} ruler={ruler} frame={frame} />
          </div>
        )}
      </div>
      <Key paired={paired} />
    </>
  );
}
