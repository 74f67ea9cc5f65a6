import {
  ArrowLeft,
  ArrowLeftToLine,
  ArrowRight,
  ArrowRightToLine,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  CircleHelp,
  CornerDownRight,
  CornerUpLeft,
  Focus,
  Play,
  Redo2,
  SkipBack,
  SkipForward,
  Table2,
  Undo2,
  X,
  ZoomIn,
  ZoomOut,
  type LucideIcon,
} from 'lucide-react';
import type { RunEvent } from '../../../judge/types.ts';
import { toggleVersions } from '../../state/compareStore.ts';
import { removeOnPurpose } from '../../state/editNotices.ts';
import { whenWorkedOut } from '../../state/longRuns.ts';
import { nudgeSelected } from '../../state/move.ts';
import { shownEvents } from '../lanes/shown.ts';
import { selectedEvent, type Workbench } from '../../state/store.ts';
import { frameInterval, zoomBy } from '../viewport.ts';
import { goToBeginningOf, goToEvent, goToStart, showView } from '../../state/navigate.ts';
import { togglePlayback } from '../transport/playback.ts';
import { eventsPassed, nearestDisagreement, nearestEvent } from '../transport/position.ts';
import { useView, type View } from '../../state/viewStore.ts';
import { inCourse } from '../../state/visit.ts';
import { recoverFocus } from '../../kit/focus.ts';

export interface Command {
  readonly group: 'Move through the run' | 'Change it' | 'Look closer';
  readonly label: string;
  /** For the tip and the help sheet, when the label alone says too little. */
  readonly description?: string;
  readonly icon?: LucideIcon;
  /** As `KeyboardEvent.key` names them, after any `Mod+` and `Shift+`. The first is the one shown. */
  readonly keys: readonly string[];
  readonly enabled?: (state: Workbench, view: View) => boolean;
  readonly run: (state: Workbench, view: View) => void;
}

type Behaviour = Pick<Command, 'enabled' | 'run'>;

/** A command that is enabled just when `find` finds something to act on. */
function upon<Found>(find: (state: Workbench) => Found | undefined, act: (found: Found) => void): Behaviour {
  return {
    enabled: (state) => find(state) !== undefined,
    run: (state) => {
      const found = find(state);
      if (found !== undefined) act(found);
    },
  };
}

function fromSelected(find: (event: RunEvent, state: Workbench) => RunEvent | undefined): Behaviour {
  return upon((state) => {
    const event = selectedEvent(state);
    return event && find(event, state);
  }, goToEvent);
}

function inLane(direction: -1 | 1): Behaviour {
  return fromSelected(({ actor, atMs }, state) =>
    nearestEvent(
      { ...state, playheadMs: atMs },
      direction,
      (other) => other.actor === actor && shownEvents()(other),
    ),
  );
}

const MOVE = 'Move through the run';
const CHANGE = 'Change it';
const LOOK = 'Look closer';

export const COMMANDS = {
  play: {
    group: MOVE,
    label: 'Play',
    description: 'Play or pause, event by event',
    icon: Play,
    keys: [' '],
    enabled: ({ analysis }) => analysis.events.length > 0,
    run: togglePlayback,
  },
  back: {
    group: MOVE,
    label: 'Back',
    description: 'Previous event',
    icon: ChevronLeft,
    keys: ['ArrowLeft'],
    enabled: (state) => state.playheadMs > 0 || eventsPassed(state) > 0,
    run: (state) => {
      const previous = nearestEvent(state, -1, shownEvents());
      if (previous) goToEvent(previous);
      else goToStart();
    },
  },
  step: {
    group: MOVE,
    label: 'Step',
    description: 'Next event',
    icon: ChevronRight,
    keys: ['ArrowRight'],
    ...upon((state) => nearestEvent(state, 1, shownEvents()), goToEvent),
  },
  start: {
    group: MOVE,
    label: 'Start',
    description: 'Go to the start',
    icon: SkipBack,
    keys: ['Home'],
    run: goToStart,
  },
  end: {
    group: MOVE,
    label: 'End',
    description: 'Go to the last event that is not a repeat',
    icon: SkipForward,
    keys: ['End'],
    ...upon(
      ({ analysis }) => analysis.events.findLast((event) => !event.repeat && shownEvents()(event)),
      goToEvent,
    ),
  },
  nextDisagreement: {
    group: MOVE,
    label: 'Next disagreement',
    icon: ChevronsRight,
    keys: ['n'],
    ...upon((state) => nearestDisagreement(state, 1), goToBeginningOf),
  },
  previousDisagreement: {
    group: MOVE,
    label: 'Previous disagreement',
    icon: ChevronsLeft,
    keys: ['p'],
    ...upon((state) => nearestDisagreement(state, -1), goToBeginningOf),
  },
  previousInLane: {
    group: MOVE,
    label: 'Previous in the lane',
    icon: ArrowLeftToLine,
    keys: [','],
    ...inLane(-1),
  },
  nextInLane: { group: MOVE, label: 'Next in the lane', icon: ArrowRightToLine, keys: ['.'], ...inLane(1) },
  cause: {
    group: MOVE,
    label: 'Go to its cause',
    icon: CornerUpLeft,
    keys: ['['],
    ...fromSelected(({ causeId }, { analysis }) => (causeId === null ? undefined : analysis.event(causeId))),
  },
  effect: {
    group: MOVE,
    label: 'Go to its effect',
    icon: CornerDownRight,
    keys: [']'],
    ...fromSelected(({ id }, { analysis }) => analysis.events.find(({ causeId }) => causeId === id)),
  },

  earlier: {
    group: CHANGE,
    label: 'Earlier',
    description: 'Move the selected event earlier',
    icon: ArrowLeft,
    keys: ['Shift+ArrowLeft'],
    ...upon(selectedEvent, () => nudgeSelected(-1)),
  },
  later: {
    group: CHANGE,
    label: 'Later',
    description: 'Move the selected event later',
    icon: ArrowRight,
    keys: ['Shift+ArrowRight'],
    ...upon(selectedEvent, () => nudgeSelected(1)),
  },
  undo: {
    group: CHANGE,
    label: 'Undo',
    icon: Undo2,
    keys: ['Mod+z'],
    enabled: ({ past }) => past.length > 0,
    run: ({ past, undo, scenario }) => whenWorkedOut(past.at(-1)?.scenario ?? scenario, undo),
  },
  redo: {
    group: CHANGE,
    label: 'Redo',
    icon: Redo2,
    keys: ['Mod+Shift+z', 'Mod+y'],
    enabled: ({ future }) => future.length > 0,
    run: ({ future, redo, scenario }) => whenWorkedOut(future[0]?.scenario ?? scenario, redo),
  },
  reset: {
    group: CHANGE,
    label: 'Reset',
    description: 'Return to the scenario as it was opened',
    keys: [],
    enabled: ({ scenario, opened }) => scenario !== opened,
    run: ({ edit, opened }) => removeOnPurpose(() => edit(opened)),
  },
  cancel: {
    group: CHANGE,
    label: 'Deselect',
    description: 'Close what is open, or deselect',
    icon: X,
    keys: ['Escape'],
    run: ({ drag, cancelDrag, select }) => {
      if (drag) cancelDrag();
      else select(null);
      useView.setState({ holding: null, playing: false });
      recoverFocus();
    },
  },

  zoomIn: {
    group: LOOK,
    label: 'Zoom in',
    icon: ZoomIn,
    keys: ['+', '='],
    enabled: (_, { asTable }) => !asTable,
    run: () => zoomBy(2),
  },
  zoomOut: {
    group: LOOK,
    label: 'Zoom out',
    icon: ZoomOut,
    keys: ['-'],
    enabled: (_, { range }) => range !== null,
    run: () => zoomBy(0.5),
  },
  fit: {
    group: LOOK,
    label: 'Fit',
    description: 'Fit the whole run',
    keys: ['0'],
    enabled: (_, { range }) => range !== null,
    run: () => useView.setState({ range: null }),
  },
  frame: {
    group: LOOK,
    label: 'Zoom to this event',
    description: 'Zoom to the selected event',
    icon: Focus,
    keys: ['f'],
    ...upon(selectedEvent, ({ atMs }) => frameInterval({ fromMs: atMs, untilMs: atMs })),
  },
  view: {
    group: LOOK,
    label: 'Lanes or Cluster',
    keys: ['c'],
    enabled: () => !inCourse(),
    run: ({ view }) => showView(view === 'lanes' ? 'cluster' : 'lanes'),
  },
  trueScale: {
    group: LOOK,
    label: 'True scale',
    description: 'Give every second the same width',
    keys: ['s'],
    run: (_, { isTrueScale }) => useView.setState({ isTrueScale: !isTrueScale, range: null }),
  },
  plumbing: {
    group: LOOK,
    label: 'Show the plumbing',
    description: 'In the Cluster view, also stop at minor events and repeats',
    keys: ['m'],
    enabled: ({ view }) => view === 'cluster',
    run: (_, { showsPlumbing }) => useView.setState({ showsPlumbing: !showsPlumbing }),
  },
  table: {
    group: LOOK,
    label: 'Show as a table',
    description: 'Switch between the timeline and its table',
    icon: Table2,
    keys: ['t'],
    run: (_, { asTable }) => useView.setState({ asTable: !asTable }),
  },
  versions: { group: LOOK, label: 'Which versions have this?', keys: ['v'], run: toggleVersions },
  help: {
    group: LOOK,
    label: 'Help',
    description: 'Keys, legend and glossary',
    icon: CircleHelp,
    keys: ['?'],
    run: () => useView.setState({ helpOpen: true, playing: false }),
  },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;

export const COMMAND_LIST: readonly Command[] = Object.values(COMMANDS);
