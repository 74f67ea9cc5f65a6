import type { Analysis, Interval } from '../../../judge/types.ts';
import { formatDuration } from '../../../scenario/duration.ts';
import { timingEditOf } from '../../../scenario/edits.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { withFields } from './items.ts';
import { scriptIds } from '../../../model/carry/script-ids.ts';

/** How long a window lasts until it is given an end of its own. */
export const FIRST_WINDOW_MS = 60_000;

/** Where a fault window falls in the run, which an edit of an edge may have moved from where it is written. */
export function windowInRun({ scenario, event }: Analysis, index: number): Interval {
  const fault = scenario.faults[index];
  const [begins, ends] = (scriptIds(scenario).faults[index] ?? []).map((id) => event(id)?.atMs);
  return { fromMs: begins ?? fault?.fromMs ?? 0, untilMs: ends ?? fault?.untilMs ?? null };
}

/** Writes a window's times outright, in place of any shifts. An edge that stays put keeps a hold, if it still can. */
export function withWindow(analysis: Analysis, index: number, { fromMs, untilMs }: Interval): Scenario {
  const { scenario } = analysis;
  const [was, written] = [windowInRun(analysis, index), scenario.faults[index]];
  if (!written || (was.fromMs === fromMs && was.untilMs === untilMs)) return scenario;
  const [heldFrom, heldUntil] = (scriptIds(scenario).faults[index] ?? []).map((id) => {
    const edit = timingEditOf(scenario, id);
    return edit?.enabled && 'after' in edit;
  });
  const keepsFrom = heldFrom && fromMs === was.fromMs;
  const keepsUntil = heldUntil && untilMs === was.untilMs && (written.untilMs ?? 0) > fromMs;
  return withFields(
    scenario,
    { list: 'faults', index },
    {
      ...(!keepsFrom && { from: formatDuration(fromMs) }),
      ...(!keepsUntil && { until: untilMs === null ? undefined : formatDuration(untilMs) }),
    },
  );
}
