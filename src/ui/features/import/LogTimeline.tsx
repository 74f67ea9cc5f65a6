import { ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { ZONE_WORDS } from '../../../import/observed-run/times.ts';
import type { ObservedRun } from '../../../import/observed-run/types.ts';
import { Button } from '../../kit/Button.tsx';
import { measure } from '../../kit/measure.ts';
import { useSize } from '../../kit/useSize.ts';
import { AXIS_PX, TickText } from '../../timeline/Axis.tsx';
import { Gutter } from '../../timeline/Gutter.tsx';
import { elasticAxis } from '../../timeline/layout/elasticAxis.ts';
import { layoutTimeline } from '../../timeline/layout/layout.ts';
import { axisSubject } from '../../timeline/layout/scene.ts';
import { useImport } from './importStore.ts';
import { Key } from './Key.tsx';
import { LogPlot } from './LogPlot.tsx';
import { logRuler } from './logRuler.ts';
import { logScene } from './logScene.ts';
import { standsFor } from './marks.ts';
import './log-timeline.css';

const GUTTER_PX = { alone: 150, paired: 186 };
const MARGIN_PX = 10;
const NARROWEST_PX = 320;
/** With less room for each large dot than this, the timeline is made wider than its container. */
const PX_PER_MARK = 12;
const MOST_ZOOM = 16;
const AT_REST = { inView: { top: 0, bottom: Infinity }, invitation: null, inferred: [], pinned: null };
const WORDS = { beliefs: 'Who believed what', events: 'What happened', sides: { A: 'logs', B: 'model' } };

export function LogTimeline({ observedRun }: { readonly observedRun: ObservedRun }) {
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const [zoom, setZoom] = useState(1);
  const selection = useImport((state) => state.selection);
  const selected = observedRun.marks.find((mark) => standsFor(mark, selection))?.id ?? null;
  const scene = useMemo(() => logScene(observedRun), [observedRun]);
  const paired = scene.other !== null;

  const gutter = paired ? GUTTER_PX.paired : GUTTER_PX.alone;
  const needed = observedRun.marks.filter(({ weight }) => weight === 'major').length * PX_PER_MARK;
  const width = zoom * Math.max(size.width - gutter - MARGIN_PX, needed, NARROWEST_PX);
  const area = useMemo(
    () => ({ scale: elasticAxis(axisSubject(scene), [], width, measure), width, zoom, measure }),
    [scene, width, zoom],
  );
  const ruler = useMemo(() => logRuler(observedRun.marks, area), [observedRun, area]);
  const layout = useMemo(
    () => layoutTimeline({ ...AT_REST, scene, area, height: size.height - AXIS_PX, selection: selected }),
    [scene, area, size.height, selected],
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
                {observedRun.zone && (
                  <small className="log-zone soft" title={ZONE_WORDS[observedRun.zone][1]}>
                    {ZONE_WORDS[observedRun.zone][0]}
                  </small>
                )}
              </div>
              <svg className="axis" width={width} height={AXIS_PX} aria-hidden>
                {ruler.ticks.map((tick) => (
                  <TickText key={`${tick.kind} ${tick.x}`} tick={tick} />
                ))}
              </svg>
            </div>
            <Gutter layout={layout} words={WORDS} />
            <LogPlot observedRun={observedRun} layout={layout} ruler={ruler} area={area} />
          </div>
        )}
      </div>
      <Key paired={paired} />
    </>
  );
}
