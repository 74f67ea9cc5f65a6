import { useWorkbench, type Notice, type Workbench } from './store.ts';

/** A notice that goes as soon as it is no longer true. */
export function notifyUntil(notice: Omit<Notice, 'id'>, isStale: (now: Workbench) => boolean): void {
  const { notify, dismiss } = useWorkbench.getState();
  notify(notice);
  const id = useWorkbench.getState().notices.at(-1)?.id;
  const stop = useWorkbench.subscribe((now) => {
    if (!isStale(now)) return;
    stop();
    if (id !== undefined) dismiss(id);
  });
}

/** A notice about the run as it is now. It goes as soon as that changes, or for an `info` the selection too. */
export function remark(text: string, tone: Notice['tone'] = 'info'): void {
  const { scenario, selection } = useWorkbench.getState();
  notifyUntil(
    { tone, text },
    (now) => now.scenario !== scenario || (tone === 'info' && now.selection !== selection),
  );
}
