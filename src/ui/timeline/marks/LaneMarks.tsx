import type { ReactNode } from 'react';
import type { Picture } from '../usePicture.ts';
import { Arrows } from './Arrows.tsx';
import { Bands } from './Bands.tsx';
import { Dots, tabStopOf } from './Dots.tsx';
import { Grid } from './Grid.tsx';
import { Labels } from './Labels.tsx';
import { LaneBars } from './LaneBars.tsx';
import { Moves } from './Moves.tsx';
import { Spans } from './Spans.tsx';
import './marks.css';

interface LaneMarksProps extends Pick<Picture, 'area' | 'ruler' | 'layout'> {
  readonly dragging?: boolean;
  /** Marks that lie on the lanes, under the arrows, labels and dots. */
  readonly children: ReactNode;
}

/** Draws a layout inside an `<svg>`. It reads no store and handles no input. */
export function LaneMarks({
  area,
  ruler,
  layout: { beliefs, actors, height },
  dragging = false,
  children,
}: LaneMarksProps) {
  const tabStop = tabStopOf(actors.rows);
  return (
    <>
      <Grid ruler={ruler} width={area.width} height={height} />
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
        <LaneBars key={row.actor.id} row={row} width={area.width} />
      ))}
      {children}
      {actors.rows.map((row) => (
        <Moves key={row.actor.id} row={row} />
      ))}
      <Arrows arrows={actors.arrows} />
      {actors.rows.map((row) => (
        <g key={row.actor.id}>
          <Labels row={row} />
          <Dots row={row} tabStop={tabStop} dragging={dragging} />
        </g>
      ))}
    </>
  );
}
