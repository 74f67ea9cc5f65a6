import { formatSpan, formatTime } from '../analysis/format.ts';
import { analyseScenario } from '../analysis/index.ts';
import type { Analysis } from '../analysis/types.ts';
import type { Scenario } from '../scenario/types.ts';
import { sizeOf, withMoves, type Move } from './moves.ts';
import type { Race } from './types.ts';

function describe(move: Move, { edits }: Analysis): string {
  if ('lastsMs' in move) {
    const subject = move.kind === 'kubelet-stop' ? `The kubelet on ${move.node}` : 'The controller';
    return `${subject} stops at ${formatTime(move.atMs)}, for ${formatSpan(move.lastsMs)}.`;
  }
  const outcome = edits.find(
    ({ edit }) => edit.event === move.event && 'fault' in edit === (move.kind === 'fault'),
  );
  return outcome?.description ?? move.event;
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
