import type { HoldEdit } from '../../engine/edit.ts';
import { eventId, splitEventId } from '../../engine/event-id.ts';
import { hadEffect, noteOf, type TraceEvent } from '../../model/trace.ts';
import { recordOf } from '../../scenario/actions.ts';
import { allPods, workloadOf } from '../../scenario/inventory.ts';
import { exactTime, formatSpan, formatTime, inWords } from '../../scenario/text.ts';
import type { Edit, Scenario } from '../../scenario/types.ts';
import { nameOn } from '../../versions/clouds.ts';
import { profileHas, profileOf } from '../../versions/profiles.ts';
import { SWITCH_NAMES } from '../../versions/switches.ts';
import type { RunRecord } from '../history/run-record.ts';
import { leftOutInWords } from '../omissions.ts';
import type { Disturbance, EditOutcome, RunEvent } from '../types.ts';
import { dormancyInWords, dormancyOf } from './dormancy.ts';
import { nameFromId, nameOf } from './event-name.ts';

type Find = (id: string) => RunEvent | undefined;

/** Tells one action from others of the same name. */
function whichOne(id: string, { trace }: RunRecord, find: Find): string {
  const event = find(id);
  if (!event || trace.events[event.index]?.cause) return '';
  const { series, occurrence } = splitEventId(id);
  return find(eventId(series, occurrence === 1 ? 2 : 1))
    ? ` (planned for ${exactTime(event.plannedMs)})`
    : '';
}

function named(id: string, run: RunRecord, find: Find): string {
  return nameOf(id, find, run.config.cloud) + whichOne(id, run, find);
}

function holdClause({ event, after, enabled }: HoldEdit, run: RunRecord, find: Find): string {
  const names = [event, after].map((id) => named(id, run, find));
  const readAlike = names[0] === names[1] && event !== after;
  const [held, awaited] = readAlike ? [event, after].map((id) => nameFromId(id, run.config.cloud)) : names;
  const isIdle = enabled && (find(after)?.atMs ?? Infinity) < (find(event)?.plannedMs ?? 0);
  return `${held} is held until ${awaited}${isIdle ? ' (which comes first anyway)' : ''}`;
}

function editClause(edit: Edit, run: RunRecord, find: Find): string {
  const {
    trace,
    config: { cloud },
  } = run;
  if ('after' in edit) return holdClause(edit, run, find);
  const name = named(edit.event, run, find);
  const event = find(edit.event);
  if ('shiftMs' in edit) {
    const movedMs = event && edit.enabled ? event.atMs - event.plannedMs : edit.shiftMs;
    if (movedMs === 0) return `${name} stays where it was`;
    return `${name} is moved ${formatSpan(movedMs)} ${movedMs < 0 ? 'earlier' : 'later'}`;
  }
  const call = trace.events[event?.index ?? -1]?.route.about.call;
  const subject = call ? `one ${nameOn(cloud, call)}` : name;
  switch (edit.fault.kind) {
    case 'stale-read':
      return `${subject} reads ${formatSpan(edit.fault.lagMs)} old state`;
    case 'throttle':
      return `${subject} is throttled`;
    case 'lost-reply':
      return `the reply to ${subject} is lost`;
    case 'unmount-fails':
      return event ? 'one unmount fails' : `${name} fails`;
  }
}

function sentence(clause: string): string {
  return `${clause.replace(/^(one|the) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;
}

export function editOutcomes(run: RunRecord, find: Find): EditOutcome[] {
  return run.scenario.edits.map((edit, index) => {
    const status = run.trace.edits[index] ?? 'off';
    const description = sentence(editClause(edit, run, find));
    if (status === 'applied' || status === 'off') return { edit, status, description };
    const reason = dormancyInWords(dormancyOf(edit, status, run));
    return { edit, status: 'dormant', description: `${description} Dormant: ${reason}.` };
  });
}

function disturbanceClause({ label, fromMs, untilMs }: Disturbance, { trace }: RunRecord): string {
  if (untilMs !== null) return `${label} from ${formatTime(fromMs)} to ${formatTime(untilMs)}`;
  if (trace.ending !== 'settled') return `${label} from ${formatTime(fromMs)} until the run is cut off`;
  return fromMs === 0 ? `${label} throughout` : `${label} from ${formatTime(fromMs)} on`;
}

function interventionClause(event: TraceEvent) {
  const {
    atMs,
    route: {
      about: { action },
    },
  } = event;
  const isDone = hadEffect(event) && !noteOf(event, 'cloud-served')?.answer.error;
  const clause = action && isDone && recordOf(action).intervention?.(action);
  return clause ? [{ atMs, text: `${clause} at ${formatTime(atMs)}` }] : [];
}

/** Settings that do nothing, which is most often a slip in a name. */
function idleSettings(scenario: Scenario): string[] {
  return scenario.workloads.flatMap(({ name, strategy }) => {
    const member = allPods(scenario).find((pod) => workloadOf(pod) === name);
    if (!member) return `no pod is in the workload ${name}`;
    return member.owner === 'statefulset' && strategy === 'Recreate'
      ? `the StatefulSet ${name} ignores its strategy`
      : [];
  });
}

function switchClauses(scenario: Scenario): string[] {
  const { switches } = scenario;
  return SWITCH_NAMES.filter((name) => name in switches && switches[name] !== profileHas(scenario, name)).map(
    (name) => `${name} is ${switches[name] ? 'on' : 'off'}`,
  );
}

/** Names what was done to the run. It does not claim that each of them is needed for the outcome. */
export function circumstancesOf(run: RunRecord, disturbances: readonly Disturbance[], find: Find) {
  const applied = run.scenario.edits.filter((_, index) => run.trace.edits[index] === 'applied');
  const before = [
    ...applied.filter((edit) => !('fault' in edit)).map((edit) => editClause(edit, run, find)),
    ...applied.filter((edit) => 'fault' in edit).map((edit) => editClause(edit, run, find)),
  ];
  const timed = [
    ...run.trace.events.filter(({ cause }) => cause === null).flatMap(interventionClause),
    ...disturbances.map((each) => ({ atMs: each.fromMs, text: disturbanceClause(each, run) })),
  ].sort((a, b) => a.atMs - b.atMs);
  const { omissions } = run.trace;
  const saying = (last: readonly string[]) => {
    const clauses = [
      ...idleSettings(run.scenario),
      ...before,
      ...new Set(timed.map(({ text }) => text)),
      ...last,
    ];
    return [
      clauses.length > 0 && `In this run ${inWords(clauses, 6)}.`,
      omissions.length > 0 && `${leftOutInWords(omissions)}.`,
    ]
      .filter(Boolean)
      .join(' ');
  };
  const switches = switchClauses(run.scenario);
  const count = switches.length === 1 ? 'one switch differs' : `${switches.length} switches differ`;
  return {
    circumstances: saying(switches),
    briefCircumstances: saying(
      switches.length === 0 ? [] : [`${count} from ${profileOf(run.scenario).title}`],
    ),
  };
}
