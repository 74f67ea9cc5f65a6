import { useEffect, useEffectEvent } from 'react';
import { useWorkbench } from '../state/store.ts';

export function useScenarioChange(listener: () => void): void {
  const onChange = useEffectEvent(listener);
  useEffect(
    () => useWorkbench.subscribe((now, before) => now.scenario !== before.scenario && onChange()),
    [],
  );
}
