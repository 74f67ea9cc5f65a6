import * as v from 'valibot';
import { create } from 'zustand';
import type { Scenario } from '../../scenario/types.ts';
import { openBuilder, useBuilder, type Typed } from './builderStore.ts';
import { sameScenario } from '../../scenario/reread.ts';
import { asWorkedOut, workOut } from './longRuns.ts';
import { inCourse, useVisit } from './visit.ts';
import { useWorkbench, type Opening } from './store.ts';
import { stored, type StorageProblem } from './stored.ts';
import { drafts, type Work } from './work.ts';

// A draft begins with the first change to a scenario, and ends when another is opened or all is undone.
// Nothing but its own later changes ever writes over it, and only the user deletes it.

interface Draft {
  /** The draft on screen, as this tab last wrote or read it. */
  readonly current: { readonly name: string; readonly savedAt: number } | null;
  /** Why the last change was not kept. */
  readonly problem: StorageProblem | undefined;
  /** The named scenario that the work on screen was opened from, or last saved as. */
  readonly savedAs: string | undefined;
}

export const useDraft = create<Draft>()(() => ({ current: null, problem: undefined, savedAs: undefined }));

const lastDraft = stored('current-draft', { version: 1, read: (data) => v.parse(v.string(), data) });

function setCurrent(current: Draft['current']): void {
  useDraft.setState({ current });
  // This only says which draft to bring back. Without it the draft is still in the list.
  if (current) lastDraft.save(current.name);
  else lastDraft.remove();
}

function pendingYaml(): string | undefined {
  const { typed } = useBuilder.getState();
  return typed?.applied === false ? typed.text : undefined;
}

/** The draft on screen, unless another tab has since changed or deleted it. */
function ownDraft(): Draft['current'] {
  const { current } = useDraft.getState();
  return current && drafts.at(current.name).load().value?.savedAt === current.savedAt ? current : null;
}

function isYamlUnkept(): boolean {
  return pendingYaml() !== undefined && (useDraft.getState().problem !== undefined || !ownDraft());
}

/** Undo and Redo come back to work that is already kept, and should not pile up copies of it. */
function draftHolding(scenario: Scenario, yaml: string | undefined): Draft['current'] {
  const twin = (drafts.list().value ?? []).find(
    ({ value }) => value && value.yaml === yaml && sameScenario(value.scenario, scenario),
  );
  return twin?.value ? { name: twin.name, savedAt: twin.value.savedAt } : null;
}

export function keepDraft(): void {
  if (inCourse()) return;
  const { drag, scenario: live, opened, notify } = useWorkbench.getState();
  const scenario = drag?.before.scenario ?? live;
  const yaml = pendingYaml();
  const continued = ownDraft();
  const twin = continued ? null : draftHolding(scenario, yaml);
  const savedAt = twin?.savedAt ?? Math.max(Date.now(), (continued?.savedAt ?? 0) + 1);
  const name = (continued ?? twin)?.name ?? `${savedAt}-${Math.random().toString(36).slice(2, 8)}`;
  const yamlOutdated = (yaml !== undefined && useBuilder.getState().typed?.base !== scenario) || undefined;
  const { savedAs, problem: earlier } = useDraft.getState();
  const problem = drafts.at(name).save({
    scenario,
    savedAt,
    savedAs,
    yaml,
    yamlOutdated,
    opened: opened === scenario ? undefined : opened,
  });

  useDraft.setState({ problem });
  if (!problem) return setCurrent({ name, savedAt });
  const advice = 'The address bar still holds the scenario. Use Share to keep it as a link or a file.';
  if (!earlier)
    notify({ tone: 'warning', text: `Your draft is not being kept. ${problem.message} ${advice}` });
}

export function rememberName(savedAs: string | undefined): void {
  useDraft.setState({ savedAs });
  if (useDraft.getState().current) keepDraft();
}

/** True while the stores are brought into step with other work, which is no change to it. */
let switching = false;
/** Scenarios that were opened from a draft. Undoing back to one leaves work, where a library entry leaves none. */
const resumed = new WeakSet<Scenario>();

function switchWork(change: () => void): void {
  const was = switching;
  switching = true;
  try {
    change();
  } finally {
    switching = was;
  }
}

type Place = Pick<Opening, 'playheadMs' | 'selection'>;

/** Puts a draft on screen to be gone on with. */
export function resumeDraft(name: string, work: Work, place?: Place): void {
  const { savedAt, savedAs, yaml, yamlOutdated } = work;
  const scenario = asWorkedOut(work.scenario);
  const opened = work.opened === work.scenario ? scenario : work.opened;
  const { scenario: shown, playheadMs, selection, open } = useWorkbench.getState();
  switchWork(() => {
    open({ scenario, opened, ...(place ?? (sameScenario(scenario, shown) && { playheadMs, selection })) });
    resumed.add(scenario);
    const base = yamlOutdated ? null : scenario;
    useBuilder.setState({ typed: yaml === undefined ? null : { text: yaml, base, applied: false } });
    useDraft.setState({ savedAs, problem: undefined });
    setCurrent({ name, savedAt });
  });
}

/** The same by its name alone. False if it is gone or cannot be read. */
export function resumeStored(name: string | undefined, place?: Place): boolean {
  if (name === undefined) return false;
  const { value: work, problem } = drafts.at(name).load();
  if (work) resumeDraft(name, work, place);
  if (problem) {
    const text = `Your draft could not be opened. ${problem.message} It is still under Build, in Saved.`;
    useWorkbench.getState().notify({ tone: 'warning', text });
  }
  return work !== undefined;
}

export function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType('navigation');
  return navigation instanceof PerformanceNavigationTiming && navigation.type === 'reload';
}

/** For each opening, what belongs to its work without being in its scenario. It comes back with Undo and Redo. */
const setAside = new WeakMap<
  object,
  { readonly typed: Typed | null; readonly savedAs: string | undefined }
>();

function putAside(opening: object): void {
  setAside.set(opening, { typed: useBuilder.getState().typed, savedAs: useDraft.getState().savedAs });
}

function bringBack(): void {
  const { typed = null, savedAs } = setAside.get(useWorkbench.getState().opening) ?? {};
  switchWork(() => useBuilder.setState({ typed }));
  useDraft.setState({ savedAs });
}

/** Set while the page waits to resume a draft. A reload resumes none, unless it has cut that wait short. */
const resuming = stored('resuming', { version: 1, read: () => true, perTab: true });

/** The draft that a visit without a link goes on with. */
function draftToResume(): string | undefined {
  const isNewVisit = !wasReloaded() || resuming.load().value;
  return location.hash === '' && isNewVisit ? lastDraft.load().value : undefined;
}

/** True if `connectDrafts` will resume a draft, and so needs the later components. */
export function prepareToResume(): boolean {
  const hasDraft = draftToResume() !== undefined;
  if (hasDraft) resuming.save(true);
  return hasDraft;
}

export function workOutDraft(): true | Promise<boolean> {
  const name = draftToResume();
  const work = name === undefined ? undefined : drafts.at(name).load().value;
  return !work || workOut(work.scenario);
}

/** Keeps the draft from now on. Call it once the address has been opened: a link wins over the last draft. */
export function connectDrafts(): void {
  if (resumeStored(draftToResume())) {
    const text = 'This is the draft that you last worked on. Undo goes to the opening example.';
    useWorkbench.getState().notify({ tone: 'info', text });
  }
  resuming.remove();
  if (pendingYaml() !== undefined) openBuilder('yaml');

  useWorkbench.subscribe((now, before) => {
    // Attempts at exercises would bury the user's own drafts.
    if (inCourse()) {
      if (now.opened !== before.opened) useBuilder.setState({ typed: null });
      return;
    }
    const another = now.opening !== before.opening;
    if (another) {
      if (isYamlUnkept())
        now.notify({
          tone: 'warning',
          text: 'Your unfinished YAML is not stored. It comes back with its scenario if you press Undo.',
        });
      putAside(before.opening);
      setCurrent(null);
      bringBack();
    }
    const was = before.drag?.before.scenario ?? before.scenario;
    if (switching || now.drag || (!another && now.scenario === was)) return;
    if (now.scenario !== now.opened || resumed.has(now.scenario) || pendingYaml() !== undefined) keepDraft();
    else setCurrent(null);
  });

  useVisit.subscribe(({ hash }, before) => {
    if (before.hash === null) putAside(useWorkbench.getState().opening);
    if (hash === null) bringBack();
  });

  let yaml = pendingYaml();
  useBuilder.subscribe(() => {
    if (yaml === pendingYaml()) return;
    yaml = pendingYaml();
    if (!switching) keepDraft();
  });

  drafts.watch(() => {
    const { current } = useDraft.getState();
    const theirs = current && drafts.at(current.name).load().value;
    if (!current || !theirs || theirs.savedAt === current.savedAt) return;
    const lastUsed = lastDraft.load().value;
    keepDraft();
    if (lastUsed !== undefined) lastDraft.save(lastUsed);
    if (useDraft.getState().problem) return;
    const text = 'Another tab has changed this draft. Each tab now keeps its own, under Build, in Saved.';
    useWorkbench.getState().notify({ tone: 'warning', text });
  });

  // The address holds the scenario whatever becomes of storage, but it does not hold unfinished YAML.
  window.addEventListener('beforeunload', (leaving) => {
    if (isYamlUnkept()) leaving.preventDefault();
  });
}
