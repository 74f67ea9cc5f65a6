import * as v from 'valibot';
import { withFix } from '../../library/fix.ts';
import { libraryEntry } from '../../library/index.ts';
import { EXERCISE_TITLE } from '../../library/plots.ts';
import type { LibraryEntry } from '../../library/types.ts';
import { timingEditOf, withoutEdit, withShift } from '../../scenario/edits.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Scenario } from '../../scenario/types.ts';
import { writeScenario } from '../../scenario/write.ts';

const fields = v.optional(v.looseObject({}), {});
const list = v.optional(v.array(v.looseObject({})), []);

/** A scenario, told as changes to another. Its lists are in the public scenario format. */
export const setupSchema = v.strictObject({
  /** Starts afresh from this library entry. */
  entry: v.optional(v.string()),
  /** Puts the entry's one drag in, or takes it out. */
  drag: v.optional(v.boolean()),
  fix: v.optional(v.literal(true)),
  /** Fields of the scenario to replace whole. */
  replace: fields,
  switches: fields,
  actions: list,
  faults: list,
  edits: v.optional(v.array(v.looseObject({ event: v.string() })), []),
});

export type SetupFile = v.InferOutput<typeof setupSchema>;

export interface Setup {
  readonly entry: LibraryEntry;
  readonly scenario: Scenario;
}

export function entryNamed(name: string): LibraryEntry {
  const entry = libraryEntry(name);
  if (!entry) throw new Error(`The library has no entry "${name}".`);
  return entry;
}

function baseOf({ entry: name }: SetupFile, inherited: Setup | undefined): Setup {
  if (name !== undefined) {
    const entry = entryNamed(name);
    return { entry, scenario: { ...entry.scenario, title: EXERCISE_TITLE } };
  }
  if (!inherited) throw new Error('The start must name a library entry.');
  return inherited;
}

export function setUp(file: SetupFile | undefined, inherited?: Setup): Setup {
  if (!file) return baseOf(v.parse(setupSchema, {}), inherited);
  const base = baseOf(file, inherited);
  const { bug, name } = base.entry;
  let { scenario } = base;
  if (file.drag !== undefined || file.fix) {
    if (!bug || (file.fix && !bug.fix)) throw new Error(`The entry "${name}" has no such drag or fix.`);
    if (file.drag !== undefined)
      scenario = withShift(scenario, bug.drag.event, file.drag ? bug.drag.shiftMs : 0);
    if (file.fix) scenario = withFix(scenario, bug);
  }
  for (const edit of file.edits) {
    if (!('fault' in edit)) scenario = withoutEdit(scenario, timingEditOf(scenario, edit.event));
  }
  const document = { ...writeScenario(scenario), ...file.replace };
  return {
    entry: base.entry,
    scenario: readScenario({
      ...document,
      switches: { ...document.switches, ...file.switches },
      actions: [...(document.actions ?? []), ...file.actions],
      faults: [...(document.faults ?? []), ...file.faults],
      edits: [...(document.edits ?? []), ...file.edits],
    }),
  };
}

/** The same run, with the entry's drag written into its action. No dot then shows as moved by a learner who moved none. */
export function undragged({ entry, scenario }: Setup): Scenario {
  const edit = entry.bug && timingEditOf(scenario, entry.bug.drag.event);
  if (!edit || !('shiftMs' in edit)) return scenario;
  const [, kind, subject] = edit.event.split(/[/#]/);
  const moved = scenario.actions.find(
    (action) => action.do === kind && Object.values(action).includes(subject),
  );
  if (!moved) return scenario;
  const actions = scenario.actions.map((action) =>
    action === moved ? { ...action, atMs: action.atMs + edit.shiftMs } : action,
  );
  return { ...withoutEdit(scenario, edit), actions };
}
