import { rememberPer } from '../../engine/remember.ts';
import { analyseScenario } from '../../judge/analyse.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { endsLike, isLibraryBug, sameSetup } from '../../library/likeness.ts';
import type { BugNotes, LibraryEntry } from '../../library/types.ts';
import { fixState, type FixState } from './fixState.ts';
import { knownEntryBehind } from './library.ts';

/** What the library has to say about the run on screen. */
export interface Guide {
  /** A bug stays through changes, so that its fix can be tried on them. Any other entry tells of its own run only. */
  readonly entry: LibraryEntry | undefined;
  /** Null unless the entry is a bug. */
  readonly fix: FixState | null;
  /** Which side of its one drag a bug is on; null if the run is neither, so that the story may not be true of it. */
  readonly side: 'twin' | 'bug' | null;
  /** Null once anything but the one drag has changed, since the library does not know where it would then lead. */
  readonly invitation: (Invitation & { readonly advice: string }) | null;
}

export const guideTo = rememberPer((analysis: Analysis): Guide => {
  const { scenario } = analysis;
  const entry = knownEntryBehind(scenario);
  if (!entry?.bug) {
    const isUnchanged = entry && sameSetup(scenario, entry.scenario);
    return { entry: isUnchanged ? entry : undefined, fix: null, side: null, invitation: null };
  }
  const { bug } = entry;
  const fix = fixState(scenario, bug);
  const event = analysis.event(bug.drag.event);
  if (!event || !sameSetup(scenario, bug.twin, event.id)) return { entry, fix, side: null, invitation: null };

  const isBug = isLibraryBug(analysis, entry, analyseScenario);
  const side = isBug ? 'bug' : analysis.verdict === 'healthy' ? 'twin' : null;
  return { entry, fix, side, invitation: invitationFor(event, bug, endsLike(analysis, bug)) };
});

function invitationFor(event: RunEvent, { drag }: BugNotes, broken: boolean): Guide['invitation'] {
  const targetMs = event.plannedMs + (broken ? 0 : drag.shiftMs);
  const [targetText, written, writtenForMs, outcome] = broken
    ? ['healthy here', drag.toMend, -drag.shiftMs, 'and nothing goes wrong']
    : ['drop it here', drag.toBreak, drag.shiftMs, 'to see the library’s bug'];
  // The library's line says "earlier" or "later", which is wrong from the far side of the ring.
  const pointsThere = Math.sign(targetMs - event.atMs) === Math.sign(writtenForMs);
  const advice = pointsThere ? written : `Drag “${event.label}” to the dashed ring, ${outcome}.`;
  return { eventId: event.id, targetMs, targetText, advice };
}

/** The drag that the hint asks for. */
export interface Invitation {
  readonly eventId: string;
  readonly targetMs: number;
  readonly targetText: string;
}
