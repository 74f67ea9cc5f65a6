import type { ReactNode } from 'react';

interface CalloutProps {
  readonly tone: 'info' | 'warning' | 'error';
  readonly children: ReactNode;
}

export function Callout({ tone, children }: CalloutProps) {
  return (
    <div className={`callout callout-${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      {children}
    </div>
  );
}
