import { dequal } from 'dequal/lite';
import * as v from 'valibot';
import { hasAllComponents } from '../../model/components.ts';
import { decodeLink, encodeLink } from '../../scenario/link.ts';
import { loadComponents } from '../kit/loadComponents.ts';
import { useLongRun, workOut } from './longRuns.ts';
import { enterCourse, inCourse, isCourseHash, leaveCourse } from './visit.ts';
import { rememberName, resumeStored, useDraft, wasReloaded } from './drafts.ts';
import { showView } from './navigate.ts';
import { stored } from './stored.ts';
import { useWorkbench, type Workbench } from './store.ts';
import { describeFailure, openSharedState, sharedStateOf } from './shared-state.ts';

/** Browsers limit how often a page may rewrite its address. */
const QUIET_MS = 300;

/** What an entry of the browser's history holds beside its address. A copied link has none of it. */
const entrySchema = v.fallback(
  v.object({ draft: v.optional(v.string()), savedAs: v.optional(v.string()) }),
  {},
);
type Entry = v.InferOutput<typeof entrySchema>;

/** Chromium drops an entry's state if its address changes while a reload is on its way, so the tab keeps a copy. */
const lastEntry = stored('entry', { version: 1, read: (data) => v.parse(entrySchema, data), perTab: true });

let pendingWrite: number | undefined;
let lastWriteMs = -Infinity;
/** A link that was followed before the later components had come or its run was worked out, and the address of the work on screen. */
let waiting: { readonly hash: string; readonly fromHash: string } | undefined;

/** Call it before the page waits for anything, so that a reload meanwhile finds this entry's draft and no other. */
export function restoreEntry(): void {
  if (history.state === null && wasReloaded()) history.replaceState(lastEntry.load().value ?? null, '');
  lastEntry.save(v.parse(entrySchema, history.state));
}

/**
 * Opens the link in the address bar, now and whenever it changes, and keeps it in step with the work on screen. If there
 * is a link now, the later components must have been loaded.
 */
export function connectAddress(): void {
  let followsAddress = false;
  keepEntry();
  window.addEventListener('pagehide', () =>
    lastEntry.save(isLinkWaiting() ? v.parse(entrySchema, history.state) : entryOfWork()),
  );

  if (isCourseHash(location.hash)) enterCourse(location.hash, '');
  // Nothing came before the link, so Undo must not lead to the first screen's example.
  else if (openAddress(location.hash)) useWorkbench.setState({ past: [] });

  function follow(hash: string, fromHash: string): void {
    window.clearTimeout(pendingWrite);
    waiting = undefined;
    useLongRun.getState().progress?.cancel();
    keepEntry();
    followsAddress = true;
    queueMicrotask(() => (followsAddress = false));
    if (isCourseHash(hash)) return enterCourse(hash, fromHash);
    // The work that was set aside is newer than its address, and has its undo history.
    const isReturn = leaveCourse() === hash;
    if (hash === '' && !isReturn) openFirstScreen();
    // After a bad link, a reload should still bring back the work on screen.
    else if (isReturn ? !isFirstScreen() : !openAddress(hash)) writeAddress();
  }

  window.addEventListener('hashchange', ({ oldURL, newURL }) => {
    const [hash, fromHash] = [new URL(newURL).hash, new URL(oldURL).hash];
    const ready =
      hash === '' ||
      (hasAllComponents() ? workOutLink(hash) : loadComponents().then(() => workOutLink(hash)));
    if (ready === true) return follow(hash, fromHash);
    const link = (waiting = { hash, fromHash: waiting?.fromHash ?? fromHash });
    ready.then(
      (isWanted) => waiting === link && (isWanted ? follow(hash, link.fromHash) : writeAddress()),
      (error: unknown) => waiting === link && tellFailure(error),
    );
  });

  useWorkbench.subscribe((state, previous) => {
    if (!affectsAddress(state, previous)) return;
    window.clearTimeout(pendingWrite);
    if (state.drag || inCourse()) return;
    const isAnother = state.opening !== previous.opening;
    // The address that opened it needs no writing, and a write would undo a quick second Back or Forward.
    if (isAnother && followsAddress) return;
    if (isAnother && !keepsEntry) return addEntry(previous);
    // An entry cannot be written once Back has left it, so a change goes in at once if it may.
    const isChange = state.scenario !== (previous.drag?.before ?? previous).scenario;
    if (isChange && performance.now() - lastWriteMs > QUIET_MS) writeAddress();
    else writeSoon();
  });

  useDraft.subscribe(() => {
    if (!followsAddress && !inCourse() && !dequal(history.state ?? {}, entryOfWork())) writeAddress();
  });
}

let keepsEntry = false;

/** What is opened as the page starts, or because the address has changed, already has its entry in the history. */
function keepEntry(): void {
  keepsEntry = true;
  queueMicrotask(() => (keepsEntry = false));
}

/** Another scenario is another page, which Back leaves for the work as it was left. */
function addEntry(left: Workbench): void {
  if (left.scenario !== useWorkbench.getInitialState().scenario || location.hash !== '') writeAddress(left);
  const link = addressOf(useWorkbench.getState());
  if (link !== location.href) history.pushState(null, '', link);
}

function addressOf(work: Workbench): string {
  return encodeLink(sharedStateOf(work), location.href);
}

function entryOfWork(): Entry {
  const { current, problem, savedAs } = useDraft.getState();
  // A draft that could not be written is older than the address, and must not be preferred to it.
  return { ...(current && !problem && { draft: current.name }), ...(savedAs !== undefined && { savedAs }) };
}

function affectsAddress(state: Workbench, previous: Workbench): boolean {
  return (['scenario', 'opening', 'playheadMs', 'selection', 'drag', 'view'] as const).some(
    (key) => state[key] !== previous[key],
  );
}

function isFirstScreen(): boolean {
  return useWorkbench.getState().scenario === useWorkbench.getInitialState().scenario;
}

function openFirstScreen(): void {
  const { scenario, playheadMs, open } = useWorkbench.getInitialState();
  if (!isFirstScreen()) open({ scenario, playheadMs });
}

/** The entry's draft wins over its address, which can lag a moment behind the work, and holds no YAML. */
function openAddress(hash: string): boolean {
  if (hash === '') return false;
  // After a quick second Back, the state is already that of another entry.
  const { draft, savedAs } = v.parse(entrySchema, hash === location.hash ? history.state : null);
  try {
    const shared = decodeLink(hash);
    if (resumeStored(draft, { playheadMs: shared.playheadMs ?? 0, selection: shared.selection })) {
      showView(shared.view ?? 'lanes');
      writeSoon();
    } else {
      openSharedState(shared);
      rememberName(savedAs);
    }
    return true;
  } catch (error) {
    tellFailure(error);
    return false;
  }
}

/** A link that cannot be read is left for `openAddress` to explain. */
export function workOutLink(hash: string): true | Promise<boolean> {
  try {
    return isCourseHash(hash) || workOut(decodeLink(hash).scenario);
  } catch {
    return true;
  }
}

function tellFailure(error: unknown): void {
  useWorkbench.getState().notify({ tone: 'error', text: describeFailure('the link', error) });
}

/** A link that cannot be opened yet stays in the address bar, where a reload finds it. */
function isLinkWaiting(): boolean {
  return location.hash === waiting?.hash && (!hasAllComponents() || useLongRun.getState().progress !== null);
}

function writeSoon(): void {
  const { hash } = location;
  pendingWrite = window.setTimeout(() => location.hash === hash && writeAddress(), QUIET_MS);
}

function writeAddress(work = useWorkbench.getState()): void {
  // A lesson's link may have been followed, and its event not yet delivered.
  if (isCourseHash(location.hash)) return;
  if (isLinkWaiting()) return;
  lastWriteMs = performance.now();
  history.replaceState(entryOfWork(), '', addressOf(work));
}
