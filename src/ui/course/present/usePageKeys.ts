import { useEffect, useEffectEvent } from 'react';

/** Keys by `KeyboardEvent.key`. A presenter's clicker sends PageUp and PageDown. */
export function usePageKeys(actions: Readonly<Partial<Record<string, () => void>>>): void {
  const onKey = useEffectEvent((press: KeyboardEvent) => {
    const action = actions[press.key];
    const inDialog =
      press.target instanceof Element && press.target.closest('[role="dialog"], [role="menu"]');
    if (!action || inDialog || press.ctrlKey || press.metaKey || press.altKey) return;
    press.preventDefault();
    action();
  });

  useEffect(() => {
    const listener = (press: KeyboardEvent) => onKey(press);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
