import { useWorkbench } from '../state/store.ts';

/** A `Guard` sees only what fails while drawing. Without this, a press that fails would seem to do nothing. */
export function reportFailures(): void {
  window.addEventListener('error', ({ error }) => report(error));
  window.addEventListener('unhandledrejection', ({ reason }) => report(reason));
}

function report(failure: unknown): void {
  // Browsers also raise harmless notes here, such as that of a resize loop, which carry no error.
  if (!(failure instanceof Error)) return;
  const text = `Volrace failed at that: ${failure.message.slice(0, 200)}. Your scenario is safe, and Share saves it as a file.`;
  useWorkbench.getState().notify({ tone: 'error', text });
}
