import type { Interval } from '../../../judge/types.ts';
import { formatTime } from '../../../scenario/text.ts';

export function describeInterval({ fromMs, untilMs }: Interval): string {
  return untilMs === null
    ? `from ${formatTime(fromMs)} on`
    : `${formatTime(fromMs)} to ${formatTime(untilMs)}`;
}
