import { dequal } from 'dequal/lite';
import { analyseScenario } from '../judge/analyse.ts';
import { mainFinding } from '../judge/summary/summary.ts';
import type { Analysis, Finding } from '../judge/types.ts';
import { entryBehind } from '../library/index.ts';
import { FOUND_RACE_TITLE } from '../library/plots.ts';
import { isLibraryBug } from '../library/likeness.ts';
import { faultClause } from '../scenario/faults.ts';
import { formatSpan, formatTime, inWords } from '../scenario/text.ts';
import type { Scenario } from '../scenario/types.ts';
import { nameOn } from '../versions/clouds.ts';
import { actionsOf, isOutage, sizeOf, withMoves, type Move, type Outage } from './moves.ts';
import type { Race } from './types.ts';

function startOf(outage: Outage): string {
  switch (outage.kind) {
    case 'controller-restart':
      return 'The controller stops';
    case 'attacher-stop':
      return 'The attacher stops';
    case 'kubelet-stop':
      return `The kubelet on ${outage.node} stops`;
    case 'partition':
      return `The node ${outage.node} is cut off`;
    case 'network-interface':
      return `A network interface takes a slot of ${outage.node}`;
  }
}

function describe(move: Move, { edits, event, run }: Analysis): string {
  const at = formatTime(move.atMs);
  if (isOutage(move)) return `${startOf(move)} at ${at}, for ${formatSpan(move.lastsMs)}.`;
  if (move.kind === 'window') {
    const clause = faultClause({ ...move.effect, fromMs: move.atMs }, run.config.cloud);
    return `For ${formatSpan(move.lastsMs)} from ${at}, ${clause}.`;
  }
  if (move.kind === 'action') {
    const [action] = actionsOf(move);
    const added = run.trace.events.find(({ route }) => dequal(route.about.action, action));
    return `“${event(added?.id ?? '')?.label ?? move.command.do}” is added at ${at}.`;
  }
  const outcome = edits.find(
    ({ edit }) => edit.event === move.event && 'fault' in edit === (move.kind === 'fault'),
  );
  const description = outcome?.description ?? move.event;
  const struck = move.kind === 'fault' ? run.trace.events[event(move.event)?.index ?? -1] : undefined;
  const { call, detail } = struck?.route.about ?? {};
  if (!struck || !call) return description;
  const name = nameOn(run.config.cloud, call);
  return description.replace(name, `${name} (${detail ? `${detail}, ` : ''}at ${formatTime(struck.atMs)})`);
}

/** Names the race by its own damage and changes. It is cut, since long names could pass the format's limit. */
function titleOf(damage: readonly Finding[], changes: readonly string[]): string {
  const clauses = changes.map((change) => change.charAt(0).toLowerCase() + change.slice(1, -1));
  const title = `${FOUND_RACE_TITLE}${mainFinding(damage)?.kind} when ${inWords(clauses)}`;
  return title.replace(/^(.{200}).+/u, '$1…');
}

export function raceOf(base: Scenario, moves: readonly Move[], damage: readonly Finding[]): Race {
  const analysis = analyseScenario(withMoves(base, moves));
  const { scenario, verdict, findings, summary } = analysis;
  const inOrder = moves.toSorted((a, b) => a.atMs - b.atMs);
  const changes = inOrder.map((move) => describe(move, analysis));
  const entry = entryBehind(scenario);
  const known = isLibraryBug(analysis, entry, analyseScenario) ? entry : undefined;
  return {
    scenario: { ...scenario, title: known?.title ?? titleOf(damage, changes) },
    verdict,
    findings,
    damage,
    moves,
    summary,
    changes,
    added: sizeOf(moves),
    eventId: inOrder.find((move) => 'event' in move)?.event ?? null,
  };
}
