import * as v from 'valibot';
import { checkCloud } from './check-cloud.ts';
import { checkNames } from './check-names.ts';
import { checkCounts, checkExpandedSize, checkTextSize } from './check-size.ts';
import { checkStart } from './check-start.ts';
import { checkWorkloads } from './check-workloads.ts';
import { inMilliseconds } from './duration-fields.ts';
import { quote, ScenarioError } from './error.ts';
import { readAction, readEdits, readFault, readNote } from './read-steps.ts';
import { isFields, respell } from './respell.ts';
import { documentSchema, FORMAT_VERSION } from './schema.ts';
import type { Scenario } from './types.ts';
import { checkVersions } from './versions.ts';
import { writeScenario } from './write.ts';

const EXPECTED: ReadonlyMap<string, string> = new Map([
  ['strict_object', 'named fields'],
  ['variant', 'named fields'],
  ['array', 'a list'],
  ['string', 'text'],
  ['picklist', 'a keyword'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
]);

/** The one door from outside data to a scenario. Throws a `ScenarioError` for the first problem that it finds. */
export function readScenario(document: unknown): Scenario {
  if (!isFields(document)) {
    throw new ScenarioError(
      `A scenario has the fields version, profile, nodes and volumes, but this is ${describe(document)}.`,
    );
  }
  refuseNewerVersion(document.version);
  checkExpandedSize(document);
  const parsed = v.safeParse(documentSchema, respell(document, documentSchema), { abortEarly: true });
  if (!parsed.success) throw refusalFor(parsed.issues[0]);

  const { $schema, notes, versions, ...fields } = parsed.output;
  const scenario: Scenario = {
    ...fields,
    version: FORMAT_VERSION,
    ...(Object.keys(versions).length > 0 && { versions }),
    pods: parsed.output.pods.map(inMilliseconds),
    actions: parsed.output.actions.map(readAction),
    faults: parsed.output.faults.map(readFault),
    edits: readEdits(parsed.output.edits),
    ...(notes.length > 0 && { notes: notes.map(readNote) }),
  };
  checkVersions(scenario, ['versions']);
  checkCloud(scenario);
  checkCounts(scenario);
  checkNames(scenario);
  checkWorkloads(scenario);
  checkStart(scenario);
  // Whatever is let in here must also fit in a link.
  checkTextSize(JSON.stringify(writeScenario(scenario)), 'The scenario');
  return scenario;
}

/** Comes first, or a newer document would be refused for its new fields. */
function refuseNewerVersion(version: unknown): void {
  const number = typeof version === 'string' ? Number(version) : version;
  if (typeof number !== 'number' || !(number > FORMAT_VERSION)) return;
  throw new ScenarioError(
    `The scenario is too new: it has format version ${number}, and this Volrace reads version ${FORMAT_VERSION}. Update Volrace to open it.`,
    { path: ['version'], reason: 'too-new' },
  );
}

function refusalFor(issue: v.BaseIssue<unknown>): ScenarioError {
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)));
  if (issue.kind !== 'schema') return new ScenarioError(issue.message, { path });
  if (issue.input === undefined) return new ScenarioError('This field is required.', { path });
  const expected = EXPECTED.get(issue.type) ?? issue.type;
  return new ScenarioError(`Expected ${expected}, but found ${describe(issue.input)}.`, { path });
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the text ${quote(value)}`;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return 'a list';
  return isFields(value) ? 'named fields' : 'nothing';
}
