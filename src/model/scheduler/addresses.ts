import { addresses } from '../address.ts';
import type { SchedulerEvent } from './scheduler.ts';

export const toScheduler = {
  scheduler: addresses<SchedulerEvent, []>('scheduler', 'Scheduler', 'plumbing'),
};
