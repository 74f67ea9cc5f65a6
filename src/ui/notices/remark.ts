import { useWorkbench, type Notice } from '../store.ts';

/** A notice about the run as it is now. It goes as soon as that changes, or for an `info` the selection too. */
export function remark(text: string, tone: Notice['tone'] = 'info'): void {
  const { notify, dismiss, scenario, selection } = useWorkbench.getState();
  notify({ tone, text });
  const id = useWorkbench.getState().notices.at(-1)?.id;
  const stop = useWorkbench.subscribe((now) => {
    if (now.scenario === scenario && (tone !== 'info' || now.selection === selection)) return;
    stop();
    if (id !== undefined) dismiss(id);
  });
}
