import { formatDuration } from './duration.ts';
import {
  DEFAULTS,
  type ActionDocument,
  type EditDocument,
  type FaultDocument,
  type ScenarioDocument,
} from './schema.ts';
import type { Action, Edit, FaultWindow, Scenario } from './types.ts';

export type { ScenarioDocument };

const DEFAULT_VALUES: ReadonlyMap<string, unknown> = new Map(Object.entries(DEFAULTS));

/** The scenario in the public format, without its defaults. */
export function writeScenario(scenario: Scenario): ScenarioDocument {
  const timings = Object.entries(scenario.timings).map(([name, ms]) => [name, formatDuration(ms)] as const);
  return withoutDefaults({
    version: scenario.version,
    title: scenario.title,
    profile: scenario.profile,
    switches: unlessEmpty({ ...scenario.switches }),
    seed: scenario.seed,
    timings: unlessEmpty(Object.fromEntries(timings)),
    nodes: scenario.nodes.map(withoutDefaults),
    otherNodes: scenario.otherNodes,
    volumes: scenario.volumes.map(withoutDefaults),
    pods: unlessEmpty(scenario.pods.map((pod) => withoutDefaults({ ...pod, volumes: [...pod.volumes] }))),
    actions: unlessEmpty(scenario.actions.map(writeAction).map(withoutDefaults)),
    faults: unlessEmpty(scenario.faults.map(writeFault).map(withoutDefaults)),
    edits: unlessEmpty(scenario.edits.map(writeEdit).map(withoutDefaults)),
  });
}

/** The text of a scenario file. */
export function writeScenarioText(scenario: Scenario): string {
  return `${JSON.stringify(writeScenario(scenario), null, 2)}\n`;
}

function writeAction({ atMs, ...command }: Action): ActionDocument {
  const at = formatDuration(atMs);
  return command.do === 'create-pod' ? { at, ...command, volumes: [...command.volumes] } : { at, ...command };
}

function writeFault({ fromMs, untilMs, ...effect }: FaultWindow): FaultDocument {
  const span = {
    from: formatDuration(fromMs),
    until: untilMs === undefined ? undefined : formatDuration(untilMs),
  };
  if (effect.kind === 'stale-read' || effect.kind === 'udev-lag') {
    const { lagMs, ...rest } = effect;
    return { ...rest, lag: formatDuration(lagMs), ...span };
  }
  if (effect.kind === 'slow-cloud') {
    const { takesMs, ...rest } = effect;
    return { ...rest, takes: formatDuration(takesMs), ...span };
  }
  return { ...effect, ...span };
}

function writeEdit(edit: Edit): EditDocument {
  const { event, enabled } = edit;
  if ('shiftMs' in edit) return { event, shift: formatDuration(edit.shiftMs), enabled };
  if ('after' in edit) return { event, after: edit.after, enabled };
  const { fault } = edit;
  return {
    event,
    fault: fault.kind === 'stale-read' ? { kind: fault.kind, lag: formatDuration(fault.lagMs) } : fault,
    enabled,
  };
}

function unlessEmpty<Collection extends object>(collection: Collection): Collection | undefined {
  return Object.keys(collection).length > 0 ? collection : undefined;
}

function withoutDefaults<Fields extends object>(fields: Fields): Fields {
  const kept = { ...fields };
  for (const [field, value] of Object.entries(fields)) {
    if (value === undefined || value === DEFAULT_VALUES.get(field)) Reflect.deleteProperty(kept, field);
  }
  return kept;
}
