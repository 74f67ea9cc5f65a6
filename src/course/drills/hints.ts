import { checksAt } from '../../cluster/runbook/checks.ts';
import { inWords } from '../../scenario/text.ts';
import { causesAt, titleOfCause } from './causes.ts';
import { bestFixOf } from './debrief.ts';
import { incidentOf } from './incident.ts';
import type { Drill, Script } from './types.ts';

const CHECKS_HINTED = 6;

export function causesOfDrill(drill: Drill) {
  const { run, wait, atMs } = incidentOf(drill).plan;
  return causesAt(run, wait.volume, atMs);
}

/** From a nudge to the fix. The last takes many runs, so each is made when it is asked for. */
export function hintsOf(drill: Drill): (() => Script)[] {
  const { hints, clues } = drill;
  const looks = () => (clues.length > 0 ? clues : checksAt(incidentOf(drill).start).slice(0, CHECKS_HINTED));
  const cause = () =>
    `The cause: ${inWords(causesOfDrill(drill).map((id) => `“${titleOfCause(id, drill.scenario)}”`))}.`;
  return [
    ...hints.map((say) => () => ({ say, lines: [] })),
    () => ({ say: 'Read what these print.', lines: looks().map(({ command }) => command) }),
    () => ({ say: [...clues.map(({ means }) => means), cause()].join(' '), lines: [] }),
    () => bestFixOf(drill),
  ];
}
