import { createReadStream, existsSync } from 'node:fs';
import { LIBRARY, libraryEntry } from '../library/index.ts';
import { checkCloud } from '../scenario/check-cloud.ts';
import { quote, ScenarioError } from '../scenario/error.ts';
import { MOST_FILE_BYTES, readScenarioFile } from '../scenario/file.ts';
import { hasFragment } from '../scenario/fragment.ts';
import { decodeLink, type SharedState } from '../scenario/link.ts';
import { suggest } from '../scenario/suggest.ts';
import type { Scenario } from '../scenario/types.ts';
import { hasCode, InputError } from './output.ts';
import { withVersionOptions, type VersionOptions } from './versions.ts';

/** The options of every command that takes a SOURCE. */
export interface SourceOptions extends VersionOptions {
  readonly json?: boolean;
  readonly healthy?: boolean;
  readonly set?: Scenario['switches'];
}

/** What a command's SOURCE names, with the options applied. Only a link brings more than a scenario. */
export async function loadSource(
  source: string,
  { healthy, set, ...versions }: SourceOptions,
): Promise<SharedState> {
  const state = healthy ? stateOf(twinOf(source)) : await readSource(source);
  const scenario = withVersionOptions(state.scenario, versions);
  if (scenario === state.scenario && !set) return state;
  const changed = { ...scenario, switches: { ...scenario.switches, ...set } };
  checkCloud(changed);
  return {
    ...state,
    scenario: changed,
    // A link's verdict was for its scenario as shared.
    verdict: null,
  };
}

function stateOf(scenario: Scenario): SharedState {
  return { scenario, playheadMs: null, selection: null, verdict: null };
}

function twinOf(name: string): Scenario {
  const twin = libraryEntry(name)?.bug?.twin;
  if (twin) return twin;
  const bugs = LIBRARY.filter((entry) => entry.bug).map((entry) => entry.name);
  throw new InputError(
    `--healthy needs a library bug, and ${quote(name)} is not one. ${suggest(name, bugs)}`,
  );
}

async function readSource(source: string): Promise<SharedState> {
  if (source === '-') return stateOf(await readStream(process.stdin, 'Standard input'));
  const entry = libraryEntry(source);
  if (entry) return stateOf(entry.scenario);
  if (existsSync(source)) return stateOf(await readStream(createReadStream(source), source));
  if (hasFragment(source) || /:\/\/|^v\d+\.\d+\./.test(source)) return decodeLink(source);
  if (/[./\\]/.test(source)) throw new InputError(`${source}: There is no such file.`);
  const names = LIBRARY.map(({ name }) => name);
  throw new InputError(`${quote(source)} is not a library name, a file or a link. ${suggest(source, names)}`);
}

async function readStream(stream: AsyncIterable<Buffer>, label: string): Promise<Scenario> {
  const bytes = await readToLimit(stream).catch((error: unknown) => {
    const cause = hasCode(error, 'EISDIR')
      ? 'This is a folder, not a file.'
      : `Cannot read it. ${String(error)}`;
    throw new InputError(`${label}: ${cause}`);
  });
  try {
    return readScenarioFile(bytes);
  } catch (error) {
    throw error instanceof ScenarioError ? new InputError(`${label}: ${error.message}`) : error;
  }
}

/** Stops once the input is known to be too large, since a pipe may never end. */
async function readToLimit(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_FILE_BYTES) break;
  }
  return Buffer.concat(chunks);
}
