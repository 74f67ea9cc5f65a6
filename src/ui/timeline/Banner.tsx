import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useWorkbench } from '../state/store.ts';

/** Its text changes all through a drag, but its height must not: that would move the lanes under the pointer. */
export function Banner({ children }: { readonly children: ReactNode }) {
  const banner = useRef<HTMLElement>(null);
  useLayoutEffect(
    () =>
      useWorkbench.subscribe((now, before) => {
        const element = banner.current;
        if (!element || (now.drag === null) === (before.drag === null)) return;
        element.style.height = now.drag ? `${element.getBoundingClientRect().height}px` : '';
      }),
    [],
  );
  return (
    <section ref={banner} className="banner" aria-label="Outcome">
      {children}
    </section>
  );
}
