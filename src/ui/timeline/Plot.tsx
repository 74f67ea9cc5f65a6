import { useRef } from 'react';
import { FaultWindows } from '../build/FaultWindows.tsx';
import { CourseMarks } from '../course/CourseMarks.tsx';
import { RaceStrip } from '../races/RaceStrip.tsx';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
import { pressHandlers } from './gestures/press.ts';
import { useAim } from './gestures/useAim.ts';
import { useEventDrag } from './gestures/useEventDrag.ts';
import { useFollowSelection } from './gestures/useFollowSelection.ts';
import { useZoom } from './gestures/useZoom.ts';
import { Arrows } from './marks/Arrows.tsx';
import { Bands } from './marks/Bands.tsx';
import { Dots, tabStopOf } from './marks/Dots.tsx';
import { DragLimits } from './marks/DragLimits.tsx';
import { FirstDifference } from './marks/FirstDifference.tsx';
import { Grid } from './marks/Grid.tsx';
import { Labels } from './marks/Labels.tsx';
import { LaneBars } from './marks/LaneBars.tsx';
import { Moves } from './marks/Moves.tsx';
import { Patterns } from './marks/Patterns.tsx';
import { Playhead } from './marks/Playhead.tsx';
import { Spans } from './marks/Spans.tsx';
import { Preview } from './Preview.tsx';
import type { Picture } from './usePicture.ts';
import './marks/marks.css';

export function Plot({ picture: { frame, ruler, layout, dimmed } }: { readonly picture: Picture }) {
  const svg = useRef<SVGSVGElement>(null);
  useAim(svg);
  useEventDrag(svg, frame);
  useZoom(svg, frame);
  useFollowSelection(svg);
  const dragging = useWorkbench((state) => state.drag !== null);
  const picking = useView((state) => state.holding !== null);
  const { beliefs, actors, height } = layout;
  const tabStop = tabStopOf(actors.rows);

  return (
    <>
      <svg
        ref={svg}
        className="plot"
        width={frame.width}
        height={height}
        role="group"
        aria-label="Beliefs and events"
        data-mode={dragging ? 'drag' : picking ? 'pick' : frame.zoom > 1 ? 'pan' : 'rest'}
        data-dimmed={dimmed || undefined}
        {...pressHandlers(frame)}
      >
        <Patterns />
        <Grid ruler={ruler} width={frame.width} height={height} />
        {beliefs.groups.map((group) => (
          <g key={group.key}>
            {group.stacks.map((stack) => (
              <Bands key={stack.side} stack={stack} />
            ))}
            {group.tracks.map((track) => (
              <Spans key={`${track.lane.id} ${track.side}`} track={track} />
            ))}
          </g>
        ))}
        {actors.rows.map((row) => (
          <LaneBars key={row.actor.id} row={row} width={frame.width} />
        ))}
        <RaceStrip rows={actors.rows} frame={frame} />
        {actors.rows.map((row) => (
          <Moves key={row.actor.id} row={row} />
        ))}
        <FaultWindows layer="bars" rows={actors.rows} frame={frame} />
        <DragLimits rows={actors.rows} frame={frame} />
        <Arrows arrows={actors.arrows} />
        <FirstDifference frame={frame} height={height} flagTop={actors.top + 1} />
        <Playhead frame={frame} height={height} />
        {actors.rows.map((row) => (
          <g key={row.actor.id}>
            <Labels row={row} />
            <Dots row={row} tabStop={tabStop} dragging={dragging} />
          </g>
        ))}
        <FaultWindows layer="tips" rows={actors.rows} frame={frame} />
        <CourseMarks layout={layout} frame={frame} />
        {dragging && <rect className="drag-shield" width={frame.width} height={height} />}
      </svg>
      {!dragging && <Preview within={svg} />}
    </>
  );
}
