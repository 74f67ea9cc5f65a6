import { formatSpan, formatTime } from '../analysis/format.ts';
import { analyseScenario } from '../analysis/index.ts';
import type { Analysis } from '../analysis/types.ts';
import type { Scenario } from '../scenario/types.ts';
import { sizeOf, withMoves, type Move } from './moves.ts';
import type { Race } from './types.ts';

function describe(move: Move, { edits, event, run }: Analysis): string {
  if ('lastsMs' in move) {
    const subject = move.kind === 'kubelet-stop' ? `The kubelet on ${move.node}` : 'The controller';
    return `${subject} stops at ${formatTime(move.atMs)}, for ${formatSpan(move.lastsMs)}.`;
  }
  const outcome = edits.find(
    ({ edit }) => edit.event === move.event && 'fault' in edit === (move.kind === 'fault'),
  );
  const description = outcome?.description ?? move.event;
  const struck = move.kind === 'fault' ? run.trace.events[event(move.event)?.index ?? -1] : undefined;
  const { call, detail } = struck?.route.about ?? {};
  return struck && call
    ? description.replace(call, `${call} (${detail ? `${detail}, ` : ''}at ${formatTime(struck.atMs)})`)
    : description;
}

export function raceOf(base: Scenario, moves: readonly Move[]): Race {
  const analysis = analyseScenario(withMoves(base, moves));
  const { scenario, verdict, findings, summary } = analysis;
  const inOrder = moves.toSorted((a, b) => a.atMs - b.atMs);
  return {
    scenario,
    verdict,
    findings,
    summary,
    changes: inOrder.map((move) => describe(move, analysis)),
    added: sizeOf(moves),
    eventId: inOrder.find((move) => 'event' in move)?.event ?? null,
  };
}
