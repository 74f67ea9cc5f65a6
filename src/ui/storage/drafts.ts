import * as v from 'valibot';
import { create } from 'zustand';
import type { Scenario } from '../../scenario/types.ts';
import { openBuilder, useBuilder } from '../build/builderStore.ts';
import { sameScenario } from '../build/changes/reread.ts';
import { inCourse } from '../course/visit.ts';
import { useWorkbench } from '../store.ts';
import { stored, type StorageProblem } from './stored.ts';
import { drafts, type Work } from './work.ts';

// A draft begins with the first change to a scenario, and ends when another is opened or all is undone.
// Nothing but its own later changes ever writes over it, and only the user deletes it.

interface Draft {
  /** The draft on screen, as this tab last wrote or read it. */
  readonly current: { readonly name: string; readonly savedAt: number } | null;
  /** Why the last change was not kept. */
  readonly problem: StorageProblem | undefined;
}

export const useDraft = create<Draft>()(() => ({ current: null, problem: undefined }));

const pointer = { version: 1, read: (data: unknown) => v.parse(v.string(), data) };
const draftOfBrowser = stored('current-draft', pointer);
const draftOfTab = stored('current-draft', pointer, 'session');

function setCurrent(current: Draft['current']): void {
  useDraft.setState({ current });
  // These only say which draft to bring back. Without them it is still in the list.
  for (const place of [draftOfBrowser, draftOfTab]) {
    if (current) place.save(current.name);
    else place.remove();
  }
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

/** Undo and Redo come back to work that is already kept, and should not pile up copies of it. */
function draftHolding(scenario: Scenario, yaml: string | undefined): Draft['current'] {
  const twin = (drafts.list().value ?? []).find(
    ({ value }) => value && value.yaml === yaml && sameScenario(value.scenario, scenario),
  );
  return twin?.value ? { name: twin.name, savedAt: twin.value.savedAt } : null;
}

export function keepDraft(): void {
  if (inCourse()) return;
  const { drag, scenario: live, notify } = useWorkbench.getState();
  const scenario = drag?.before.scenario ?? live;
  const yaml = pendingYaml();
  const continued = ownDraft();
  const twin = continued ? null : draftHolding(scenario, yaml);
  const savedAt = twin?.savedAt ?? Math.max(Date.now(), (continued?.savedAt ?? 0) + 1);
  const name = (continued ?? twin)?.name ?? `${savedAt}-${Math.random().toString(36).slice(2, 8)}`;
  const yamlOutdated = (yaml !== undefined && useBuilder.getState().typed?.base !== scenario) || undefined;
  const problem = drafts.at(name).save({ scenario, savedAt, yaml, yamlOutdated });

  const warned = useDraft.getState().problem !== undefined;
  useDraft.setState({ problem });
  if (!problem) return setCurrent({ name, savedAt });
  // What is stored is now older than the address, and a reload must not prefer it.
  draftOfTab.remove();
  const advice = 'The address bar still holds the scenario. Use Share to keep it as a link or a file.';
  if (!warned)
    notify({ tone: 'warning', text: `Your draft is not being kept. ${problem.message} ${advice}` });
}

let resuming = false;
/** Scenarios that were opened from a draft. Undoing back to one leaves work, where a library entry leaves none. */
const resumed = new WeakSet<Scenario>();

/** Puts a draft on screen to be gone on with. */
export function resumeDraft(name: string, { scenario, savedAt, yaml, yamlOutdated }: Work): void {
  const { current, problem } = useDraft.getState();
  if (name === current?.name && !problem) return;
  resuming = true;
  const { scenario: shown, playheadMs, selection, open } = useWorkbench.getState();
  open({ scenario, ...(sameScenario(scenario, shown) && { playheadMs, selection }) });
  resumed.add(scenario);
  // Text that is stored nowhere stays in the YAML view.
  if (!problem || pendingYaml() === undefined) {
    const base = yamlOutdated ? null : scenario;
    useBuilder.setState({ typed: yaml === undefined ? null : { text: yaml, base, applied: false } });
  }
  setCurrent({ name, savedAt });
  resuming = false;
}

function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType('navigation');
  return navigation instanceof PerformanceNavigationTiming && navigation.type === 'reload';
}

/** A link wins over any draft, except on a reload: the address lags a moment behind the work, and holds no YAML. */
function restoreDraft(): void {
  const reloaded = wasReloaded();
  if (!reloaded) draftOfTab.remove();
  if (!reloaded && location.hash !== '') return;
  const name = (reloaded ? draftOfTab : draftOfBrowser).load().value;
  if (name === undefined) return;

  const { notify } = useWorkbench.getState();
  const { value: work, problem } = drafts.at(name).load();
  if (problem) {
    const text = `Your draft could not be opened. ${problem.message} It is still under Build, in Saved.`;
    return notify({ tone: 'warning', text });
  }
  if (!work) return;
  resumeDraft(name, work);
  if (reloaded) useWorkbench.setState({ past: [] });
  else
    notify({
      tone: 'info',
      text: 'This is the draft that you last worked on. Undo goes to the opening example.',
    });
  if (work.yaml !== undefined) openBuilder('yaml');
}

/** Brings back the draft, and keeps it from then on. Call it once the address has been opened. */
export function connectDrafts(): void {
  restoreDraft();

  useWorkbench.subscribe((now, before) => {
    const was = before.drag?.before.scenario ?? before.scenario;
    // Attempts at exercises would bury the user's own drafts.
    if (resuming || inCourse() || now.drag || now.scenario === was) return;
    const another = now.opened !== before.opened;
    const isWork =
      now.scenario !== now.opened || resumed.has(now.scenario) || (!another && pendingYaml() !== undefined);
    if (another || !isWork) setCurrent(null);
    if (isWork) keepDraft();
  });

  let yaml = pendingYaml();
  useBuilder.subscribe(() => {
    if (yaml === pendingYaml()) return;
    yaml = pendingYaml();
    if (!resuming) keepDraft();
  });

  drafts.watch(() => {
    const { current } = useDraft.getState();
    const theirs = current && drafts.at(current.name).load().value;
    if (!current || !theirs || theirs.savedAt === current.savedAt) return;
    const lastUsed = draftOfBrowser.load().value;
    keepDraft();
    if (lastUsed !== undefined) draftOfBrowser.save(lastUsed);
    if (useDraft.getState().problem) return;
    const text = 'Another tab has changed this draft. Each tab now keeps its own, under Build, in Saved.';
    useWorkbench.getState().notify({ tone: 'warning', text });
  });

  // The address holds the scenario whatever becomes of storage, but it does not hold unfinished YAML.
  window.addEventListener('beforeunload', (leaving) => {
    if (pendingYaml() !== undefined && (useDraft.getState().problem || !ownDraft())) leaving.preventDefault();
  });
}
