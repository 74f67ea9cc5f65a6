import { dequal } from 'dequal/lite';
import { isScalar, parseDocument, stringify } from 'yaml';
import type { Analysis } from '../../../../judge/types.ts';
import { sameEdit } from '../../../../scenario/edits.ts';
import { ScenarioError } from '../../../../scenario/error.ts';
import { readScenarioText } from '../../../../scenario/file.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { carryEdits } from '../../../state/changes/carry-edits.ts';
import { idsIn } from '../../../state/changes/edit-ids.ts';
import { itemsOf } from '../../../state/changes/items.ts';
import { withNames } from '../../../state/changes/rename.ts';
import { orRefusal, reread, sameScenario } from '../../../state/changes/reread.ts';
import { pairSteps, renamingsBetween } from './pairing.ts';
import { writeYaml } from './write-yaml.ts';

interface Reading {
  readonly scenario: Scenario;
  /** The text, with the ids that its edits have now. */
  readonly text: string;
}

function followed(before: Analysis, typed: Scenario): Scenario {
  const renamed = withNames(before, renamingsBetween(before.scenario, typed));
  const edits = typed.edits.map(
    (edit) => renamed.edits[before.scenario.edits.findIndex((old) => sameEdit(old, edit))] ?? edit,
  );
  const pairs = {
    actions: pairSteps(itemsOf(renamed, 'actions'), itemsOf(typed, 'actions')),
    faults: pairSteps(itemsOf(renamed, 'faults'), itemsOf(typed, 'faults')),
  };
  return carryEdits(renamed, reread({ ...typed, edits }), {
    indexAfter: (list, index) => pairs[list][index] ?? -1,
    isCarried: (index) => edits[index] !== typed.edits[index],
  });
}

/** Changes only the ids, so that comments, layout and the cursor stay. */
function withIdsOf({ edits }: Scenario, text: string): string {
  const document = parseDocument(text);
  const changes = edits.flatMap((edit, index) =>
    idsIn(edit).flatMap((id, place) => {
      const node = document.getIn(['edits', index, place === 0 ? 'event' : 'after'], true);
      if (!isScalar(node) || !node.range || node.value === id) return [];
      const isPlain = node.type === 'PLAIN' && stringify(id, { lineWidth: 0 }) === `${id}\n`;
      return [{ from: node.range[0], to: node.range[1], id: isPlain ? id : JSON.stringify(id) }];
    }),
  );
  return changes
    .sort((a, b) => b.from - a.from)
    .reduce((rest, { from, to, id }) => rest.slice(0, from) + id + rest.slice(to), text);
}

/**
 * Reads text that was typed over a scenario. The edits that it leaves as they were follow their events, as they do in
 * the forms. An edit that was itself typed or changed is taken as it is written.
 */
export function readOver(before: Analysis, text: string): Reading {
  const typed = readScenarioText(text);
  const scenario = typed.edits.length === 0 ? typed : orRefusal(() => followed(before, typed));
  // The reader refuses an edit that follows its event to where the user has written another.
  if (scenario instanceof ScenarioError || dequal(scenario.edits, typed.edits))
    return { scenario: typed, text };
  const mended = withIdsOf(scenario, text);
  const check = orRefusal(() => readScenarioText(mended));
  // The reader also takes aliases and loose spellings, in which an id cannot be changed by itself.
  const agrees = !(check instanceof ScenarioError) && sameScenario(check, scenario);
  return { scenario, text: agrees ? mended : writeYaml(scenario) };
}
