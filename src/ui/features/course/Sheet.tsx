import type { ReactNode } from 'react';
import { useInitialFocus } from '../../kit/focus.ts';

interface SheetProps {
  readonly title: string;
  readonly size: 'narrow' | 'wide' | 'large';
  readonly children: ReactNode;
}

/** A page of the course with no timeline. Its heading takes the focus, as the top of a new page would. */
export function Sheet({ title, size, children }: SheetProps) {
  const heading = useInitialFocus<HTMLHeadingElement>();
  return (
    <main className={`sheet sheet-${size}`}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </main>
  );
}
