import { useEffect, useRef, type ReactNode } from 'react';

interface SheetProps {
  readonly title: string;
  readonly size: 'narrow' | 'wide' | 'large';
  readonly children: ReactNode;
}

/** A page of the course with no timeline. Its heading takes the focus, as the top of a new page would. */
export function Sheet({ title, size, children }: SheetProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <main className={`sheet sheet-${size}`}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </main>
  );
}
