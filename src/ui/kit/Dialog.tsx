import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Guard } from './Guard.tsx';

interface DialogProps {
  readonly open: boolean;
  readonly onOpenChange: (open: boolean) => void;
  readonly title: string;
  readonly description: string;
  /** The button that opens it, and that gets the focus back. */
  readonly trigger?: ReactElement;
  readonly wide?: boolean;
  readonly children: ReactNode;
}

export function Dialog({ open, onOpenChange, title, description, trigger, wide, children }: DialogProps) {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content className={wide ? 'dialog dialog-wide' : 'dialog'}>
          <header>
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description>{description}</Radix.Description>
          </header>
          <Guard name="This dialog">{children}</Guard>
          <div className="dialog-close">
            <Radix.Close asChild>
              <Button variant="quiet" icon={X} aria-label="Close" />
            </Radix.Close>
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
