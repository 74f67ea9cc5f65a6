import { useRef, type MouseEvent } from 'react';
import { beatsOf } from '../../../../course/beats.ts';
import { runOf } from '../../../../course/judging.ts';
import type { LessonStep } from '../../../../course/lessons/types.ts';
import { clamp } from '../../../kit/geometry/plotArea.ts';
import { useSize } from '../../../kit/useSize.ts';
import { Guard } from '../../../kit/Guard.tsx';
import { useBorrowed } from '../borrowed.ts';

/** About the least that the timeline takes: its axis and headings, each finding's band, and each lane of either half. */
const NEEDS_PX = { fixed: 80, band: 20, belief: 23, actor: 47, width: 800 };

/** The heading beside the bands is as tall as this many of them. */
const LEAST_BANDS = 2;

/** It fits the tallest of the step's runs, so that the lanes do not change size at each reveal. */
function zoomFor(step: LessonStep, width: number, height: number): number {
  const { scenario, views, actors } = step;
  const bands = Math.max(LEAST_BANDS, ...beatsOf(step).map((beat) => runOf(beat.scenario).findings.length));
  const run = runOf(scenario);
  const beliefs = (run.volumes[0]?.lanes ?? []).filter(({ view }) => views?.includes(view) ?? true);
  const neededPx =
    NEEDS_PX.fixed +
    bands * NEEDS_PX.band +
    beliefs.length * NEEDS_PX.belief +
    (actors ?? run.actors).length * NEEDS_PX.actor;
  return clamp(Math.floor((height / neededPx) * 20) / 20, 1, Math.max(width / NEEDS_PX.width, 1));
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

/** The timeline, as large as it can be with all of the step's lanes in view. */
export function Enlarged({ step }: { readonly step: LessonStep }) {
  const { timeline } = useBorrowed();
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  return (
    <div ref={room} className="enlarged" onClickCapture={ignoreBareClick}>
      {width > 0 && (
        <div className="stage" style={{ zoom: zoomFor(step, width, height) }}>
          <Guard name="The timeline">{timeline}</Guard>
        </div>
      )}
    </div>
  );
}
