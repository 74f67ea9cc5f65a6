import { formatSpan } from '../../scenario/text.ts';
import { TIMINGS } from '../../scenario/timings.ts';
import type { Config } from '../config.ts';

/** The controller's wait for an unmount, which a scenario may make longer or shorter than its usual six minutes. */
export function unmountTimerWords({ ms }: Config): { readonly name: string; readonly isUp: string } {
  if (ms.maxWaitForUnmount === TIMINGS.maxWaitForUnmount.defaultMs)
    return { name: 'six-minute timer', isUp: 'six minutes are up' };
  const length = formatSpan(ms.maxWaitForUnmount);
  return { name: `${length} timer`, isUp: `wait of ${length} is up` };
}
