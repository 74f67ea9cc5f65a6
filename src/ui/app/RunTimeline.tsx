import { FaultWindows } from '../features/build/FaultWindows.tsx';
import { CourseMarks } from '../features/course/CourseMarks.tsx';
import { RaceStrip } from '../features/races/RaceStrip.tsx';
import type { SlotProps } from '../timeline/Plot.tsx';
import { Timeline } from '../timeline/Timeline.tsx';

function Under({
  layout: {
    actors: { rows },
  },
  area,
}: SlotProps) {
  return (
    <>
      <RaceStrip rows={rows} area={area} />
      <FaultWindows layer="bars" rows={rows} area={area} />
    </>
  );
}

function Over({ layout, area }: SlotProps) {
  return (
    <>
      <FaultWindows layer="tips" rows={layout.actors.rows} area={area} />
      <CourseMarks layout={layout} area={area} />
    </>
  );
}

export function RunTimeline() {
  return <Timeline Under={Under} Over={Over} />;
}
