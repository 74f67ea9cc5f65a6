import { Tooltip } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export function TipProvider({ children }: { readonly children: ReactNode }) {
  return (
    <Tooltip.Provider delayDuration={300} disableHoverableContent>
      {children}
    </Tooltip.Provider>
  );
}

interface TipProps {
  readonly text: ReactNode;
  readonly side?: 'top' | 'right' | 'bottom' | 'left';
  readonly children: ReactElement;
}

export function Tip({ text, side = 'top', children }: TipProps) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <section aria-label="Tip">
          <Tooltip.Content className="tip" side={side} sideOffset={6} collisionPadding={8}>
            {text}
          </Tooltip.Content>
        </section>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
