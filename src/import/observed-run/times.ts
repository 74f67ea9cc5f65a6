import type { Mark, ObservedRun } from './types.ts';

export const ZONE_WORDS: Readonly<
  Record<NonNullable<ObservedRun['zone']>, readonly [tag: string, sentence: string]>
> = {
  utc: ['UTC', 'Times are in UTC.'],
  unknown: ['no zone', 'The logs give no zone for these times.'],
  'set-by-user': ['shifted', 'Times include the offsets that you set.'],
};

const DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

/** Without its year, which many logs lack. */
export function dayOf(epochMs: number): string {
  return DAY.format(epochMs);
}

export function datedTime({ day, time }: Pick<Mark, 'day' | 'time'>): string | null {
  return day && time ? `${day} ${time}` : time;
}
