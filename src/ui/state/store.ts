import { create } from 'zustand';
import { analyseScenario } from '../../judge/analyse.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { FIRST_ENTRY } from '../../library/first.ts';
import { checkCounts } from '../../scenario/check-size.ts';
import { withShift } from '../../scenario/edits.ts';
import type { RunView } from '../../scenario/link.ts';
import type { Scenario } from '../../scenario/types.ts';
import { orRefusal } from '../../scenario/reread.ts';
import type { Landing } from './landing.ts';
import { analysisOf } from './longRuns.ts';

const UNDO_DEPTH = 200;
const NOTICES_SHOWN = 3;
const MOST_EVENTS_OF_A_QUICK_RUN = 2500;

export interface Notice {
  readonly id: number;
  /** An `info` notice goes by itself; an error stays until the next edit, and a warning until it is dismissed. */
  readonly tone: 'info' | 'warning' | 'error';
  readonly text: string;
}

/** What undo restores. A link holds all of it but `opened` and `opening`. */
interface Snapshot {
  readonly scenario: Scenario;
  /** The scenario as it was opened, which Reset returns to. */
  readonly opened: Scenario;
  /** A new object each time that a scenario is opened. `opened` stays the same if a library entry is opened twice. */
  readonly opening: object;
  readonly playheadMs: number;
  /** The id of the selected event. It may name one that an edit has since removed from the run. */
  readonly selection: string | null;
}

export interface Drag {
  /** The event as it was when the gesture began. For a fault window, the edge in hand as it is now. */
  readonly event: RunEvent;
  /** The run and the state as they were when the gesture began. */
  readonly analysis: Analysis;
  readonly before: Snapshot;
  /** Where the run on screen has the event. */
  readonly landing: Landing | null;
  /** Where the pointer has it, while the run for that is being worked out. */
  readonly pointed?: Landing;
  /** Only for a fault window: what letting go would make of it. */
  readonly reshaping?: string;
}

export interface Opening {
  readonly scenario: Scenario;
  /** For work that is resumed, the scenario that it began from. */
  readonly opened?: Scenario;
  readonly playheadMs?: number;
  readonly selection?: string | null;
}

/** How a lesson has the workbench show its runs. */
export interface Staging {
  /** Leaves out of an analysis what the learner must not see. */
  readonly show: (analysis: Analysis) => Analysis;
  /** While this is set, every change is refused with these words. */
  readonly refusal?: string;
}

export interface Workbench extends Snapshot {
  /** It goes into links, and stays through Undo and into the next scenario. */
  readonly view: RunView;
  readonly staging: Staging;
  /** Always the analysis of `scenario`, as `staging` shows it. */
  readonly analysis: Analysis;
  readonly drag: Drag | null;
  readonly past: readonly Snapshot[];
  readonly future: readonly Snapshot[];
  readonly notices: readonly Notice[];

  /** Replaces the work on screen, as one undo entry. */
  readonly open: (opening: Opening) => void;
  /** Shows the run in another way. With a scenario, that replaces the work and its undo history. */
  readonly stage: (staging: Staging, scenario?: Scenario) => void;
  /** Changes the scenario being worked on, as one undo entry. */
  readonly edit: (scenario: Scenario) => void;
  /** Goes on with the last change, within its undo entry, as a key does while it is held down. */
  readonly amend: (scenario: Scenario) => void;
  readonly undo: () => void;
  readonly redo: () => void;
  /** Selects an event and brings the playhead to it. */
  readonly select: (eventId: string | null) => void;
  readonly seek: (playheadMs: number) => void;
  readonly beginDrag: (event: RunEvent) => void;
  readonly pointDrag: (pointed: Landing) => void;
  /** `workedOut` is the analysis of `landedIn` that landing, if it is at hand. */
  readonly moveDrag: (landing: Landing, workedOut?: Analysis) => void;
  /** Begins or continues a drag that rewrites the scenario instead of shifting one event. */
  readonly reshapeDrag: (scenario: Scenario, eventId: string, reshaping: string) => void;
  readonly endDrag: () => void;
  readonly cancelDrag: () => void;
  readonly notify: (notice: Omit<Notice, 'id'>) => void;
  readonly dismiss: (noticeId: number) => void;
}

function snapshot({ scenario, opened, opening, playheadMs, selection }: Snapshot): Snapshot {
  return { scenario, opened, opening, playheadMs, selection };
}

function restored(state: Snapshot, staging: Staging) {
  return { ...state, analysis: staging.show(analysisOf(state.scenario)), drag: null };
}

function freshlyOpened(
  { scenario, opened = scenario, playheadMs = 0, selection = null }: Opening,
  staging: Staging,
) {
  return restored({ scenario, opened, opening: {}, playheadMs, selection }, staging);
}

/** A change may not pass a limit, since its link, its file and its draft could then not be opened. */
function isRefused({ staging, notify }: Workbench, changed?: Scenario): boolean {
  const excess = changed && orRefusal(() => checkCounts(changed));
  const refusal = staging.refusal ?? (excess ? `Nothing has changed. ${excess.problem}` : undefined);
  if (refusal) notify({ tone: 'info', text: refusal });
  return refusal !== undefined;
}

function remembered({ past, drag }: Workbench, current: Snapshot) {
  return { past: [...past, drag?.before ?? snapshot(current)].slice(-UNDO_DEPTH), future: [] };
}

/** Where the pointer has the event, whether or not the run on screen has caught up. */
export function aimOf(drag: Drag | null): Landing | null {
  return drag && (drag.pointed ?? drag.landing);
}

export function landedIn({ event, before }: Drag, { atMs }: Landing): Scenario {
  return withShift(before.scenario, event.id, atMs - event.plannedMs);
}

const WHOLE: Staging = { show: (analysis) => analysis };

/** A first visit opens where the last belief has changed, so that the picture shows what stays wrong. */
function firstScreen() {
  const opened = freshlyOpened({ scenario: FIRST_ENTRY.scenario }, WHOLE);
  const spans = opened.analysis.volumes.flatMap(({ lanes }) => lanes.flatMap((lane) => lane.spans));
  const lastMs = Math.max(...spans.map(({ fromMs }) => fromMs));
  return { ...opened, playheadMs: Math.ceil(lastMs / 10_000) * 10_000, view: 'cluster' as const };
}

let noticeCount = 0;

export const useWorkbench = create<Workbench>()((set, get) => ({
  ...firstScreen(),
  staging: WHOLE,
  past: [],
  future: [],
  notices: [],

  open: (next) => {
    const state = get();
    if (!isRefused(state)) set({ ...remembered(state, state), ...freshlyOpened(next, state.staging) });
  },

  stage: (staging, scenario) => {
    const fresh = scenario && {
      scenario,
      opened: scenario,
      playheadMs: 0,
      selection: null,
      past: [],
      future: [],
    };
    set({ ...restored(snapshot({ ...get(), ...fresh }), staging), ...fresh, staging });
  },

  edit: (scenario) => {
    const state = get();
    if (scenario === state.scenario || isRefused(state, scenario)) return;
    const analysis = state.staging.show(analysisOf(scenario));
    const selected = state.selection === null ? undefined : analysis.event(state.selection);
    const playheadMs = selected?.atMs ?? state.playheadMs;
    set({ ...remembered(state, state), scenario, analysis, playheadMs, drag: null });
  },

  amend: (scenario) => {
    const { past, edit } = get();
    edit(scenario);
    set({ past });
  },

  undo: () => {
    const state = get();
    const previous = state.past.at(-1);
    if (!previous) return;
    set({
      ...restored(previous, state.staging),
      past: state.past.slice(0, -1),
      future: [snapshot(state), ...state.future],
    });
  },

  redo: () => {
    const state = get();
    const [next, ...future] = state.future;
    if (next) set({ ...restored(next, state.staging), past: [...state.past, snapshot(state)], future });
  },

  select: (selection) =>
    set(({ analysis, playheadMs }) => ({
      selection,
      playheadMs: (selection === null ? undefined : analysis.event(selection)?.atMs) ?? playheadMs,
    })),

  seek: (playheadMs) => set({ playheadMs: Math.max(0, Math.round(playheadMs)) }),

  beginDrag: (event) => {
    const state = get();
    const drag = isRefused(state, withShift(state.scenario, event.id, 1))
      ? null
      : { event, analysis: state.analysis, before: snapshot(state), landing: null };
    set({ drag, selection: event.id, playheadMs: event.atMs });
  },

  pointDrag: (pointed) => set(({ drag }) => ({ drag: drag && { ...drag, pointed } })),

  moveDrag: (landing, workedOut) => {
    const { drag, staging } = get();
    if (!drag) return;
    const pointed = drag.pointed === landing ? undefined : drag.pointed;
    const moved = { playheadMs: landing.atMs, drag: { ...drag, landing, pointed } };
    if (!workedOut && landing.atMs === drag.landing?.atMs) return set(moved);
    const analysis = workedOut ?? analyseScenario(landedIn(drag, landing));
    set({ ...moved, scenario: analysis.scenario, analysis: staging.show(analysis) });
  },

  reshapeDrag: (scenario, eventId, reshaping) => {
    const state = get();
    if (isRefused(state, scenario)) return;
    const start = state.drag ?? { analysis: state.analysis, before: snapshot(state), landing: null };
    const analysis =
      scenario === start.before.scenario ? start.analysis : state.staging.show(analyseScenario(scenario));
    const event = analysis.event(eventId) ?? state.drag?.event ?? analysis.events.at(-1);
    if (event) set({ scenario, analysis, drag: { ...start, event, reshaping } });
  },

  endDrag: () => {
    const state = get();
    if (!state.drag) return;
    const changed = state.scenario !== state.drag.before.scenario;
    set({ ...(changed && remembered(state, state)), drag: null });
  },

  cancelDrag: () => {
    const { drag } = get();
    if (drag) set({ ...drag.before, analysis: drag.analysis, drag: null });
  },

  notify: (notice) =>
    set(({ notices }) => ({
      notices: [
        ...notices.filter(({ text }) => text !== notice.text),
        { ...notice, id: ++noticeCount },
      ].slice(-NOTICES_SHOWN),
    })),

  dismiss: (noticeId) => set(({ notices }) => ({ notices: notices.filter(({ id }) => id !== noticeId) })),
}));

export function selectedEvent({ analysis, selection }: Workbench): RunEvent | undefined {
  return selection === null ? undefined : analysis.event(selection);
}

/** Only a quick run is worth making before it is asked for. A longer one would hold up what the user does next. */
export function isQuickRun(): boolean {
  return useWorkbench.getState().analysis.events.length <= MOST_EVENTS_OF_A_QUICK_RUN;
}
