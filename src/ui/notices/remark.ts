import { useWorkbench } from '../store.ts';

/** A notice about the run and selection as they are now. It goes as soon as either changes, and so is never stale. */
export function remark(text: string): void {
  const { notify, dismiss, scenario, selection } = useWorkbench.getState();
  notify({ tone: 'info', text });
  const id = useWorkbench.getState().notices.at(-1)?.id;
  const stop = useWorkbench.subscribe((now) => {
    if (now.scenario === scenario && now.selection === selection) return;
    stop();
    if (id !== undefined) dismiss(id);
  });
}
