import { dequal } from 'dequal/lite';
import { isScalar, parseDocument, stringify } from 'yaml';
import type { Analysis } from '../../../../judge/types.ts';
import { sameEdit } from '../../../../scenario/edits.ts';
import { ScenarioError } from '../../../../scenario/error.ts';
import { readScenarioText } from '../../../../scenario/file.ts';
import { notedIds, withNoteIds } from '../../../../scenario/notes.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { carryEdits } from '../../../../model/carry/carry-edits.ts';
import { idsIn } from '../../../../model/carry/edit-ids.ts';
import { itemsOf } from '../../../state/changes/items.ts';
import { withNames } from '../../../state/changes/rename.ts';
import { orRefusal, reread, sameScenario } from '../../../../scenario/reread.ts';
import { pairSteps, renamingsBetween } from './pairing.ts';
import { writeYaml } from './write-yaml.ts';

interface Reading {
  readonly scenario: Scenario;
  /** The text, with the ids that its edits and notes have now. */
  readonly text: string;
}

function followed(before: Analysis, typed: Scenario): Scenario {
  const renamed = withNames(before, renamingsBetween(before.scenario, typed));
  const edits = typed.edits.map(
    (edit) => renamed.edits[before.scenario.edits.findIndex((old) => sameEdit(old, edit))] ?? edit,
  );
  const renamedIds = new Map(notedIds(before.scenario).map((id, index) => [id, notedIds(renamed)[index]]));
  const pairs = {
    actions: pairSteps(itemsOf(renamed, 'actions'), itemsOf(typed, 'actions')),
    faults: pairSteps(itemsOf(renamed, 'faults'), itemsOf(typed, 'faults')),
  };
  return carryEdits(renamed, reread(withNoteIds({ ...typed, edits }, (id) => renamedIds.get(id) ?? id)), {
    indexAfter: (list, index) => pairs[list][index] ?? -1,
    isCarried: (index) => edits[index] !== typed.edits[index],
    isNoteCarried: (index) => {
      const note = typed.notes?.[index];
      return note !== undefined && 'event' in note && renamedIds.has(note.event);
    },
  });
}

/** Each event id in a scenario, with its place in the text. */
function idFields({ edits, notes = [] }: Scenario) {
  return [
    ...edits.flatMap((edit, index) =>
      idsIn(edit).map((id, place) => ({ id, path: ['edits', index, place === 0 ? 'event' : 'after'] })),
    ),
    ...notes.flatMap((note, index) =>
      'event' in note ? [{ id: note.event, path: ['notes', index, 'event'] }] : [],
    ),
  ];
}

/** Changes only the ids, so that comments, layout and the cursor stay. */
function withIdsOf(scenario: Scenario, text: string): string {
  const document = parseDocument(text);
  const changes = idFields(scenario).flatMap(({ id, path }) => {
    const node = document.getIn(path, true);
    if (!isScalar(node) || !node.range || node.value === id) return [];
    const isPlain = node.type === 'PLAIN' && stringify(id, { lineWidth: 0 }) === `${id}\n`;
    return [{ from: node.range[0], to: node.range[1], id: isPlain ? id : JSON.stringify(id) }];
  });
  return changes
    .sort((a, b) => b.from - a.from)
    .reduce((rest, { from, to, id }) => rest.slice(0, from) + id + rest.slice(to), text);
}

/**
 * Reads text that was typed over a scenario. The edits that it leaves as they were follow their events, as they do in
 * the forms, and so do notes on events that had one. Any other edit or note is taken as it is written.
 */
export function readOver(before: Analysis, text: string): Reading {
  const typed = readScenarioText(text);
  const scenario = idFields(typed).length === 0 ? typed : orRefusal(() => followed(before, typed));
  // The reader refuses an edit that follows its event to where the user has written another.
  if (scenario instanceof ScenarioError || dequal(idFields(scenario), idFields(typed)))
    return { scenario: typed, text };
  const mended = withIdsOf(scenario, text);
  const check = orRefusal(() => readScenarioText(mended));
  // The reader also takes aliases and loose spellings, in which an id cannot be changed by itself.
  const agrees = !(check instanceof ScenarioError) && sameScenario(check, scenario);
  return { scenario, text: agrees ? mended : writeYaml(scenario) };
}
