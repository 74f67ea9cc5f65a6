import { proxy } from 'comlink';
import { create } from 'zustand';
import { whyNoFit } from '../../../import/conclusion.ts';
import type { Overview, Reproduction } from '../../../import/inquiry.ts';
import type { Progress } from '../../../import/read/index.ts';
import { startWorker, type PageWorker } from '../../kit/worker.ts';
import type { ImportApi, LogSource, Viewing } from './import.worker.ts';
import ImportWorker from './import.worker.ts?worker&inline';
import { fromText, listed, type Given } from './logSources.ts';

export type ImportTab = 'diagnosis' | 'cluster' | 'events' | 'volumes' | 'sources';

/** None of this goes into a link or into the browser's storage. It lasts until the page is closed. */
interface ImportState {
  readonly sources: readonly LogSource[];
  readonly draft: string;
  /** True while the form for more logs covers the result. */
  readonly adding: boolean;
  /** What waits for the user to say whether it joins the earlier logs. */
  readonly offered: readonly Given[];
  readonly reading: { readonly sources: readonly Given[]; readonly progress: Progress | null } | null;
  readonly working: 'look' | 'reproduce' | null;
  readonly failure: string | null;
  readonly viewing: Viewing;
  readonly overview: Overview | null;
  readonly reproduction: (Reproduction & { readonly bug: string | null }) | null;
  readonly keepNames: boolean;
  readonly tab: ImportTab;
  /** The id of a mark, or of a line that one stands for. */
  readonly selection: string | null;
}

const NO_LOGS: Omit<ImportState, 'draft' | 'offered'> = {
  sources: [],
  adding: false,
  reading: null,
  working: null,
  failure: null,
  viewing: { offsets: {} },
  overview: null,
  reproduction: null,
  keepNames: false,
  tab: 'diagnosis',
  selection: null,
};

export const useImport = create<ImportState>()(() => ({ ...NO_LOGS, draft: '', offered: [] }));
const { getState: get, setState: set } = useImport;

/** New logs are read by a new worker, so that to cancel is to end it, and what is on screen stays. */
const workers: { shown?: PageWorker<ImportApi>; next?: PageWorker<ImportApi> } = {};
let latestRequest = 0;

export const shownWorker = () => workers.shown;

const MOST_REFUSALS = 3;

function describe(error: unknown): string {
  return `Volrace could not work through these logs. ${error instanceof Error ? error.message : String(error)}`;
}

export function cancelReading(): void {
  workers.next?.stop();
  workers.next = undefined;
  set({ reading: null });
}

/** Why none of the sources from the given place on was read. Null if any was. */
function refusalFrom(first: number, { sources }: Overview): string | null {
  const firstGiven = sources.filter(({ within }) => within === undefined)[first];
  const reports = firstGiven ? sources.slice(sources.indexOf(firstGiven)) : [];
  if (reports.length === 0 || reports.some(({ refusal }) => refusal === null)) return null;
  const reasons = reports.slice(0, MOST_REFUSALS).map(({ name, refusal }) => `${name}: ${refusal}`);
  return [...reasons, ...(reports.length > MOST_REFUSALS ? ['Nor could the others be read.'] : [])].join(' ');
}

/** True once the sources are on screen. If none from `firstNew` on can be read, the screen stays as it is. */
async function read(
  given: readonly Given[],
  offsets: Viewing['offsets'],
  firstNew = given.length,
): Promise<boolean> {
  cancelReading();
  set({ reading: { sources: given, progress: null }, failure: null });
  const worker = (workers.next = startWorker<ImportApi>(ImportWorker));
  const isWanted = () => workers.next === worker;
  const fail = (failure: string) => {
    if (isWanted()) {
      cancelReading();
      set({ failure });
    }
    return false;
  };
  const report = (progress: Progress) => {
    if (isWanted()) set({ reading: { sources: given, progress } });
  };
  try {
    const sources = await Promise.all(given.map((each) => listed(each, isWanted)));
    await worker.ask((api) => api.read(sources, proxy(report)));
    const overview = await worker.ask((api) => api.look({ offsets }));
    const refusal = refusalFrom(firstNew, overview);
    if (refusal !== null) return fail(refusal);
    workers.shown?.stop();
    [workers.shown, workers.next] = [worker, undefined];
    set({ ...NO_LOGS, sources, overview, viewing: { offsets } });
    return true;
  } catch (error) {
    return fail(describe(error));
  }
}

function withFreeNames(sources: readonly Given[]): Given[] {
  const taken = new Set<string>();
  return sources.map((source) => {
    let name = source.name;
    for (let count = 2; taken.has(name); count++) name = `${source.name} ${count}`;
    taken.add(name);
    return { ...source, name };
  });
}

/** Those that are still being read count too, so that a second drop can add to the first. */
export function earlierSources({ reading, sources } = get()): readonly Given[] {
  return reading?.sources ?? sources;
}

function add(added: readonly Given[]): Promise<boolean> {
  const earlier = earlierSources();
  const isOnScreen = earlier[0] !== undefined && earlier[0].name === get().sources[0]?.name;
  const offsets = isOnScreen ? get().viewing.offsets : {};
  return read(withFreeNames([...earlier, ...added]), offsets, get().reading ? 0 : earlier.length);
}

/** Reads them, but first asks if there are earlier logs and the user has not pressed Add logs. True once they are on screen. */
export async function offer(given: readonly Given[]): Promise<boolean> {
  if (given.length === 0) return false;
  if (earlierSources().length === 0 || get().adding) return add(given);
  set({ offered: [...get().offered, ...given] });
  return false;
}

/** Earlier logs that are replaced stay until the new ones have been read. */
export function answerOffer(answer: 'add' | 'replace' | 'cancel'): void {
  const { offered } = get();
  set({ offered: [] });
  if (answer === 'add') void add(offered);
  if (answer === 'replace') void read(withFreeNames(offered), {}, 0);
}

export async function offerDraft(text: string): Promise<void> {
  if (await offer(fromText(text))) set({ draft: '' });
}

export function forgetLogs(): void {
  cancelReading();
  workers.shown?.stop();
  workers.shown = undefined;
  set(NO_LOGS);
}

/** Clocks are named after their source's place, so the offsets cannot outlast a removal. */
export function removeSource(name: string): void {
  const others = get().sources.filter((source) => source.name !== name);
  if (others.length === 0) forgetLogs();
  else void read(others, {});
}

/** Only the answer to the latest request is shown. */
async function request(
  working: 'look' | 'reproduce',
  run: (worker: PageWorker<ImportApi>) => Promise<Partial<ImportState>>,
) {
  if (!workers.shown) return;
  const own = ++latestRequest;
  set({ working, failure: null });
  const result = await run(workers.shown).catch((error: unknown) => ({ failure: describe(error) }));
  if (own === latestRequest) set({ ...result, working: null });
}

export function look(change: Partial<Viewing>): void {
  const viewing = { ...get().viewing, ...change };
  set({ viewing, reproduction: null, selection: null });
  void request('look', async (worker) => ({ overview: await worker.ask((api) => api.look(viewing)) }));
}

export function reproduce(bug: string | null, tab: ImportTab = 'diagnosis'): void {
  if (get().working === 'look') return;
  void request('reproduce', async (worker) => {
    const fit = async (keepNames: boolean): Promise<Reproduction | null> => {
      const run = await worker.ask((api) => api.reproduce({ bug, keepNames }));
      // The choice may have changed while the worker was busy.
      return keepNames === get().keepNames ? run : fit(!keepNames);
    };
    const found = await fit(get().keepNames);
    if (found) return { reproduction: { ...found, bug }, tab };
    const { overview } = get();
    return { failure: overview && `${whyNoFit(overview)} More logs may help.` };
  });
}

/** A run that was fitted already is fitted again, so that it holds real names only while they are wanted. */
export function setKeepNames(keepNames: boolean): void {
  set({ keepNames });
  const { reproduction, tab } = get();
  if (reproduction) reproduce(reproduction.bug, tab);
}
