import { useRef, type MouseEvent } from 'react';
import { beatsOf } from '../../../../course/beats.ts';
import { runOf } from '../../../../course/judging.ts';
import { lanesAmong } from '../../../../course/lessons/target.ts';
import type { LessonStep } from '../../../../course/lessons/types.ts';
import { clamp } from '../../../kit/geometry/plotArea.ts';
import { useSize } from '../../../kit/useSize.ts';
import { Showing } from './Showing.tsx';
import { useStage } from './stage.ts';

/** About the least that the timeline takes: its axis and headings, each finding's band, and each lane of either half. */
const NEEDS_PX = { fixed: 80, band: 20, belief: 23, actor: 47, width: 800 };

/** The same for the picture, and for the lanes under it. */
const PICTURE_PX = { height: 400, lanes: 180, width: 740 };

/** The heading beside the bands is as tall as this many of them. */
const LEAST_BANDS = 2;

/** It fits the tallest of the step's runs, so that the lanes do not change size at each reveal. */
function roomForLanes(step: LessonStep) {
  const { scenario, views, actors } = step;
  const bands = Math.max(LEAST_BANDS, ...beatsOf(step).map((beat) => runOf(beat.scenario).findings.length));
  const run = runOf(scenario);
  const beliefs = (run.volumes[0]?.lanes ?? []).filter(({ view }) => views?.includes(view) ?? true);
  const height =
    NEEDS_PX.fixed +
    bands * NEEDS_PX.band +
    beliefs.length * NEEDS_PX.belief +
    (actors ?? run.actors).length * NEEDS_PX.actor;
  return { height, width: NEEDS_PX.width };
}

function roomForPicture(hasLanes: boolean) {
  return { height: PICTURE_PX.height + (hasLanes ? PICTURE_PX.lanes : 0), width: PICTURE_PX.width };
}

/** A click on the bare plot is read in unzoomed pixels, and would send the playhead astray. */
function ignoreBareClick(click: MouseEvent): void {
  const { target } = click;
  const isBare =
    target instanceof Element &&
    target.closest('.plot') &&
    !target.closest('[data-event-id], [data-label-of], [data-begun-by]');
  if (isBare) click.stopPropagation();
}

/** The run on stage, as large as it can be with all of the step's lanes in view. */
export function Enlarged({ step }: { readonly step: LessonStep }) {
  const sight = useStage((stage) => stage.sight);
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  const needs =
    (sight ?? step.picture)
      ? roomForPicture(!sight || lanesAmong(sight.point).length > 0)
      : roomForLanes(step);
  const zoom = clamp(Math.floor((height / needs.height) * 20) / 20, 1, Math.max(width / needs.width, 1));
  return (
    <div ref={room} className="enlarged" onClickCapture={ignoreBareClick}>
      {width > 0 && <Showing style={{ zoom }} />}
    </div>
  );
}
