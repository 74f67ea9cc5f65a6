import { withShift } from '../../../scenario/edits.ts';
import { sweepOf, type Sweep } from '../../../search/landings.ts';
import { useRested } from '../../restedStore.ts';
import { isQuickRun, useWorkbench, type Workbench } from '../../store.ts';
import { aim } from '../../timeline/gestures/useAim.ts';
import { startThread, type SweepReply, type Thread } from '../worker.ts';
import { useWindows } from './windowsStore.ts';

let thread: Thread | undefined;
let requestId = 0;
/** What the sweep is of. An event's own timing edit is no part of that, so dragging it needs no new sweep. */
let subject = '';

function ask(sweep: Sweep | null): void {
  thread?.send({ sweep, id: ++requestId });
}

function follow({ analysis: live, drag, selection }: Workbench): void {
  const analysis = drag?.event.id === selection ? drag.analysis : live;
  const isOtherDrag = drag !== null && drag.event.id !== selection;
  const next =
    selection === null || isOtherDrag
      ? ''
      : JSON.stringify([selection, withShift(analysis.scenario, selection, 0)]);
  const event = next && selection !== null ? analysis.event(selection) : undefined;
  const { sweep: current } = useWindows.getState();
  const isSame = next === subject && current !== null;
  // An event that its own edit has taken out of the run keeps its windows, which show the way back.
  if (isSame && (!event || Math.max(event.atMs, analysis.storyEndMs) < current.toMs)) return;
  subject = next;
  if (!event && !current) return;
  const sweep = event ? sweepOf(analysis, event) : null;
  if (isSame && sweep?.toMs === current.toMs) return;
  useWindows.setState({ sweep, actor: event?.actor ?? '', ...(!isSame && { result: null }) });
  ask(sweep);
}

function warm(): void {
  if (isQuickRun()) thread?.send({ warm: useWorkbench.getState().scenario });
}

function giveWay(toDrag: boolean): void {
  const duringDrag = isQuickRun() ? 'first-windows' : 'none';
  thread?.send({ leeway: toDrag ? duringDrag : 'all' });
}

function anticipate(): void {
  const { event } = aim.getState();
  if (event) thread?.send({ expect: sweepOf(useWorkbench.getState().analysis, event) });
}

/** Keeps `useWindows` up to date until the returned function is called. */
export function followSelection(): () => void {
  const own = startThread<SweepReply>(
    ({ data: { id, result } }) => id === requestId && useWindows.setState({ result }),
    () => useWindows.setState({ failed: true }),
  );
  thread = own;
  warm();
  follow(useWorkbench.getState());
  anticipate();
  const stopAiming = aim.subscribe(anticipate);
  giveWay(useRested.getState().isBehind);
  const stopResting = useRested.subscribe(
    ({ isBehind }, before) => isBehind !== before.isBehind && giveWay(isBehind),
  );
  const unsubscribe = useWorkbench.subscribe((now, before) => {
    if (now.opened !== before.opened) warm();
    const isSameDrag = now.drag !== null && now.drag.analysis === before.drag?.analysis;
    if (
      now.selection !== before.selection ||
      (!isSameDrag && (now.analysis !== before.analysis || now.drag !== before.drag))
    )
      follow(now);
  });
  return () => {
    unsubscribe();
    stopAiming();
    stopResting();
    own.stop();
    subject = '';
    useWindows.setState({ sweep: null, result: null, failed: false });
  };
}
