import { formatTime } from '../../../analysis/format.ts';
import type { Interval } from '../../../analysis/types.ts';

export function describeInterval({ fromMs, untilMs }: Interval): string {
  return untilMs === null
    ? `from ${formatTime(fromMs)} on`
    : `${formatTime(fromMs)} to ${formatTime(untilMs)}`;
}
