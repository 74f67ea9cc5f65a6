import { cloudOf } from '../versions/profiles.ts';
import { SWITCH_NAMES, switchesOn } from '../versions/switches.ts';
import { quote, ScenarioError, type FieldPath } from './error.ts';
import { DEFAULTS } from './schema-values.ts';
import type { Scenario } from './types.ts';

/** Refuses, by its name, whatever has no meaning on the profile's cloud. */
export function checkCloud(scenario: Scenario): void {
  const { id, name: cloud, lacks } = cloudOf(scenario);
  function refuse(what: string, name: string, path: FieldPath): never {
    const [, own] = /^\w+(-(?:attach|detach|delete))$/.exec(name) ?? [];
    const advice = own && what === 'action' ? `Write ${quote(id + own)}` : 'Remove it';
    throw new ScenarioError(
      `The ${what} ${quote(name)} has no meaning on ${cloud}. ${advice}, or choose another profile.`,
      { path },
    );
  }

  for (const [place, action] of scenario.actions.entries())
    if (lacks.includes(action.do)) refuse('action', action.do, ['actions', place, 'do']);
  for (const [place, { kind }] of scenario.faults.entries())
    if (lacks.includes(kind)) refuse('fault', kind, ['faults', place, 'kind']);
  for (const [place, edit] of scenario.edits.entries())
    if ('fault' in edit && lacks.includes(edit.fault.kind))
      refuse('fault', edit.fault.kind, ['edits', place, 'fault']);
  for (const list of ['nodes', 'volumes', 'actions'] as const)
    for (const [place, item] of scenario[list].entries())
      for (const [field, value] of Object.entries(item))
        if (lacks.includes(field) && value && value !== Reflect.get(DEFAULTS, field))
          refuse('field', field, [list, place, field]);
  const own = switchesOn(id);
  const foreign = SWITCH_NAMES.find((name) => name in scenario.switches && !own.includes(name));
  if (foreign) refuse('switch', foreign, ['switches', foreign]);
}

/** What `checkCloud` would refuse, as a sentence, or null if the scenario can run there. */
export function objectionOfCloud(scenario: Scenario): string | null {
  try {
    checkCloud(scenario);
    return null;
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return error.problem;
  }
}
