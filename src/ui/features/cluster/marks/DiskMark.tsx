import type { Diagram, Disk } from '../../../../explain/diagram/types.ts';
import { diskFacts, sentenceOf } from '../../../../explain/diagram/words.ts';
import { rounded } from '../../../kit/geometry/plotArea.ts';
import { measure } from '../../../kit/measure.ts';
import { bottomOf, middleOf, type DiskPlan } from '../layout/plan.ts';
import { fitted } from '../layout/words.ts';
import { ThingMark } from './parts.tsx';

const LID_PX = 6;

interface DiskMarkProps {
  readonly disk: Disk;
  readonly plan: DiskPlan;
  readonly diagram: Diagram;
}

export function DiskMark({ disk, plan, diagram }: DiskMarkProps) {
  const { volume, state, isGone, isWrong } = disk;
  const [cx, rx, top, foot] = [
    rounded(middleOf(plan)),
    rounded(plan.width / 2),
    plan.y + LID_PX,
    bottomOf(plan) - LID_PX,
  ];
  const arc = `A${rx},${LID_PX} 0 0 0`;
  return (
    <ThingMark
      thing={{ kind: 'disk', name: volume }}
      words={sentenceOf(diskFacts(disk, diagram))}
      isOff={isGone}
    >
      <path
        className="thing-frame"
        d={`M${cx - rx},${top}V${foot}${arc} ${cx + rx},${foot}V${top}${arc} ${cx - rx},${top}ZM${cx - rx},${top}${arc} ${cx + rx},${top}`}
      />
      <text className="disk-name strong" x={cx} y={plan.y + 25}>
        {fitted([`disk ${volume}`, volume], plan.width - 6, measure, true)}
      </text>
      <text className="disk-state" data-wrong={isWrong} x={cx} y={plan.y + 38}>
        {fitted([state], plan.width - 4, measure)}
      </text>
    </ThingMark>
  );
}
