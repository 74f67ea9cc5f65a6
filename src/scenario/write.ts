import { formatDuration } from './duration.ts';
import { inText } from './duration-fields.ts';
import { DEFAULTS } from './schema-values.ts';
import type { ActionDocument, EditDocument, ScenarioDocument } from './schema.ts';
import type { Action, Edit, Scenario } from './types.ts';

export type { ScenarioDocument };

const DEFAULT_VALUES: ReadonlyMap<string, unknown> = new Map(Object.entries(DEFAULTS));

/** The scenario in the public format, without its defaults. */
export function writeScenario(scenario: Scenario): ScenarioDocument {
  const timings = Object.entries(scenario.timings).map(([name, ms]) => [name, formatDuration(ms)] as const);
  return withoutDefaults({
    version: scenario.version,
    title: scenario.title,
    startsAt: scenario.startsAt,
    profile: scenario.profile,
    versions: scenario.versions,
    switches: unlessEmpty({ ...scenario.switches }),
    seed: scenario.seed,
    phases: scenario.phases,
    timings: unlessEmpty(Object.fromEntries(timings)),
    nodes: scenario.nodes.map(withoutDefaults),
    otherNodes: scenario.otherNodes,
    volumes: scenario.volumes.map(withoutDefaults),
    workloads: unlessEmpty(scenario.workloads.map(withoutDefaults)),
    pods: unlessEmpty(
      scenario.pods.map((pod) => withoutDefaults({ ...inText(pod), volumes: [...pod.volumes] })),
    ),
    actions: unlessEmpty(scenario.actions.map(writeAction).map(withoutDefaults)),
    faults: unlessEmpty(scenario.faults.map(inText).map(withoutDefaults)),
    edits: unlessEmpty(scenario.edits.map(writeEdit).map(withoutDefaults)),
    notes: scenario.notes?.map(({ text, ...pin }) =>
      'event' in pin ? { event: pin.event, text } : { at: formatDuration(pin.atMs), text },
    ),
  });
}

/** The text of a scenario file. */
export function writeScenarioText(scenario: Scenario): string {
  return `${JSON.stringify(writeScenario(scenario), null, 2)}\n`;
}

function writeAction({ atMs, ...command }: Action): ActionDocument {
  const at = formatDuration(atMs);
  return command.do === 'create-pod'
    ? { at, ...inText(command), volumes: [...command.volumes] }
    : { at, ...command };
}

function writeEdit(edit: Edit): EditDocument {
  const { event, enabled } = edit;
  if ('shiftMs' in edit) return { event, shift: formatDuration(edit.shiftMs), enabled };
  if ('after' in edit) return { event, after: edit.after, enabled };
  return { event, fault: inText(edit.fault), enabled };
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
