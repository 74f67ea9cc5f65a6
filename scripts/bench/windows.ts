import { range } from 'd3-array';
import { analyseScenario } from '../../src/judge/analyse.ts';
import { LIBRARY } from '../../src/library/index.ts';
import { land, sweepOf } from '../../src/search/landings.ts';
import { raceWindows } from '../../src/search/windows.ts';
import type { Row } from './measure.ts';

const LANDINGS = 250;
/** Stepping by this share of a range covers it evenly without falling in with any period of the model. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Not a speed, but too slow for the tests: the windows of each library bug's drag against a sweep. */
export function benchAgreement(): Row[] {
  const verdicts = LIBRARY.flatMap(({ bug }) => {
    const analysis = bug && analyseScenario(bug.twin);
    const event = bug && analysis?.event(bug.drag.event);
    if (!bug || !analysis || !event) return [];
    const sweep = sweepOf(analysis, event);
    const { windows } = raceWindows(sweep);
    const nearMs = Math.min(event.atMs + Math.max(bug.drag.shiftMs, 0) + 30_000, sweep.toMs);
    return [nearMs, sweep.toMs]
      .flatMap((toMs) =>
        range(LANDINGS).map(
          (step) => sweep.fromMs + Math.floor(((step * GOLDEN) % 1) * (toMs - sweep.fromMs)),
        ),
      )
      .map((atMs) => windows.find(({ toMs }) => atMs <= toMs)?.verdict === land(sweep, atMs).landing.verdict);
  });
  return [
    {
      measure: 'Landings at which race windows agree with brute force',
      value: `${verdicts.filter(Boolean).length} of ${verdicts.length}`,
      target: 'all',
    },
  ];
}
