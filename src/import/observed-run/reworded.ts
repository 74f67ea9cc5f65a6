import { cautionOn } from '../../model/log/cautions.ts';
import { reworded, type CloudTraits } from '../../versions/clouds.ts';
import type { ObservedRun } from './types.ts';

/** The swimlanes in a cloud's own names. */
export function rewordedRun(run: ObservedRun, cloud: CloudTraits): ObservedRun {
  return {
    ...run,
    cloud: cloud.id,
    lanes: run.lanes.map((lane) => ({
      ...lane,
      title: reworded(lane.title, cloud),
      subtitle: reworded(lane.subtitle, cloud),
    })),
    marks: run.marks.map((mark) => ({
      ...mark,
      label: reworded(mark.label, cloud),
      notes: mark.notes.map((note) => cautionOn(note, cloud)),
    })),
  };
}
