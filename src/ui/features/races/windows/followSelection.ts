import { proxy } from 'comlink';
import { withShift } from '../../../../scenario/edits.ts';
import { sweepOf, type Sweep } from '../../../../search/landings.ts';
import type { RaceWindows } from '../../../../search/windows.ts';
import { startWorker, type PageWorker } from '../../../kit/worker.ts';
import { useRested } from '../../../state/restedStore.ts';
import { isQuickRun, useWorkbench, type Workbench } from '../../../state/store.ts';
import { useView } from '../../../state/viewStore.ts';
import { useWindows } from '../../../state/windowsStore.ts';
import { aim } from '../../../timeline/gestures/useAim.ts';
import { eventInHand } from '../eventInHand.ts';
import type { RaceApi } from '../race.worker.ts';
import RaceWorker from '../race.worker.ts?worker&inline';

let worker: PageWorker<RaceApi> | undefined;
let requestId = 0;
/** What the sweep is of. An event's own timing edit is no part of that, so dragging it needs no new sweep. */
let subject = '';

function send(request: Parameters<PageWorker<RaceApi>['ask']>[0]): void {
  worker?.ask(request).catch(() => useWindows.setState({ failed: true }));
}

function ask(sweep: Sweep | null): void {
  const id = ++requestId;
  const report = (result: RaceWindows) => {
    if (id === requestId) useWindows.setState({ result });
  };
  send((api) => api.sweep(sweep, proxy(report)));
}

function follow(work: Workbench): void {
  const { analysis: live, drag } = work;
  const selection = eventInHand(work, useView.getState());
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
  if (isQuickRun()) send((api) => api.warm(useWorkbench.getState().scenario));
}

function yieldToDrag(isDragging: boolean): void {
  const duringDrag = isQuickRun() ? 'first-windows' : 'none';
  send((api) => api.allow(isDragging ? duringDrag : 'all'));
}

function anticipate(): void {
  const { event } = aim.getState();
  if (event) send((api) => api.expect(sweepOf(useWorkbench.getState().analysis, event)));
}

/** Keeps `useWindows` up to date until the returned function is called. An exported strip leaves that to the page's. */
export function followSelection(): (() => void) | undefined {
  if (worker) return undefined;
  const own = (worker = startWorker<RaceApi>(RaceWorker));
  warm();
  follow(useWorkbench.getState());
  anticipate();
  const stopAiming = aim.subscribe(anticipate);
  yieldToDrag(useRested.getState().isBehind);
  const stopResting = useRested.subscribe(
    ({ isBehind }, before) => isBehind !== before.isBehind && yieldToDrag(isBehind),
  );
  const unsubscribe = useWorkbench.subscribe((now, before) => {
    if (now.opened !== before.opened) warm();
    const isSameDrag = now.drag !== null && now.drag.analysis === before.drag?.analysis;
    if (
      now.selection !== before.selection ||
      now.view !== before.view ||
      (!isSameDrag && (now.analysis !== before.analysis || now.drag !== before.drag))
    )
      follow(now);
  });
  const stopViewing = useView.subscribe(
    ({ tab }, before) => tab !== before.tab && follow(useWorkbench.getState()),
  );
  return () => {
    unsubscribe();
    stopViewing();
    stopAiming();
    stopResting();
    own.stop();
    worker = undefined;
    requestId++;
    subject = '';
    useWindows.setState({ sweep: null, result: null, failed: false });
  };
}
