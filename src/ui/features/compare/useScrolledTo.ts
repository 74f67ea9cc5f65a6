import { useEffect, useRef } from 'react';

/** A ref for a panel that is scrolled to as it opens: on a phone it lies below the timeline, far from its menu. */
export function useScrolledTo() {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    panel.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  return panel;
}
