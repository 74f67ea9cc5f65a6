import * as v from 'valibot';
import { create } from 'zustand';
import { useBuilder } from '../build/builderStore.ts';
import { sameScenario } from '../build/changes/reread.ts';
import { useWorkbench } from '../store.ts';
import { stored, type StorageProblem } from './stored.ts';
import { drafts, type Work } from './work.ts';

// A draft begins with the first change to a scenario, and ends when another is opened or all is undone.
// Nothing but its own later changes ever writes over it.

export const DRAFTS_KEPT = 20;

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

function readableDrafts(): { name: string; work: Work }[] {
  const all = (drafts.list().value ?? []).flatMap(({ name, value }) =>
    value ? [{ name, work: value }] : [],
  );
  return all.sort((a, b) => b.work.savedAt - a.work.savedAt);
}

function isUntouched({ name, savedAt }: NonNullable<Draft['current']>): boolean {
  return drafts.at(name).load().value?.savedAt === savedAt;
}

function keepDraft(): void {
  const { scenario, notify } = useWorkbench.getState();
  const { current, problem: earlier } = useDraft.getState();
  const continued = current && isUntouched(current) ? current : null;
  const savedAt = Math.max(Date.now(), (continued?.savedAt ?? 0) + 1);
  const name = continued?.name ?? `${savedAt}-${Math.random().toString(36).slice(2, 8)}`;
  const problem = drafts.at(name).save({ scenario, savedAt, yaml: pendingYaml() });
  useDraft.setState({ problem });
  if (problem) {
    // What is stored is now older than the address, and a reload must not prefer it.
    draftOfTab.remove();
    const advice = 'The address bar still holds the scenario. Use Share to keep it as a link or a file.';
    if (!earlier)
      notify({ tone: 'warning', text: `Your draft is not being kept. ${problem.message} ${advice}` });
    return;
  }
  setCurrent({ name, savedAt });
  if (!continued) for (const old of readableDrafts().slice(DRAFTS_KEPT)) drafts.at(old.name).remove();
}

let resuming = false;

/** Puts a draft on screen to be gone on with. */
export function resumeDraft(name: string, { scenario, savedAt, yaml }: Work): void {
  resuming = true;
  const workbench = useWorkbench.getState();
  if (!sameScenario(scenario, workbench.scenario)) workbench.open({ scenario });
  const base = useWorkbench.getState().scenario;
  useBuilder.setState({ typed: yaml === undefined ? null : { text: yaml, base, applied: false } });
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
  if (work.yaml !== undefined) useBuilder.setState({ open: true, tab: 'yaml' });
}

/** Brings back the draft, and keeps it from then on. Call it once the address has been opened. */
export function connectDrafts(): void {
  restoreDraft();

  useWorkbench.subscribe((now, before) => {
    const was = before.drag?.before.scenario ?? before.scenario;
    if (resuming || now.drag || now.scenario === was) return;
    if (now.opened !== before.opened || now.scenario === now.opened) setCurrent(null);
    if (now.scenario !== now.opened) keepDraft();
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
    useWorkbench.getState().notify({ tone: 'info', text });
  });
}
