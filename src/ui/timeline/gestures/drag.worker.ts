import { expose } from 'comlink';
import { finished, type Work } from '../../../engine/work.ts';
import { shiftingAnalyser } from '../../../judge/analyse.ts';
import { sendable } from '../../../judge/sendable.ts';
import type { Analysis } from '../../../judge/types.ts';
import { withShift } from '../../../scenario/edits.ts';
import type { Scenario } from '../../../scenario/types.ts';

let analyseShifted: ((shiftMs: number) => Work<Analysis>) | undefined;

const api = {
  /** The scenario is sent once, since the model remembers its script and its config by identity. */
  begin(scenario: Scenario, eventId: string): void {
    const analyse = shiftingAnalyser(eventId);
    analyseShifted = (shiftMs) => analyse(withShift(scenario, eventId, shiftMs));
  },
  shift: (shiftMs: number) => analyseShifted && sendable(finished(analyseShifted(shiftMs))),
};

export type DragApi = typeof api;

expose(api);
