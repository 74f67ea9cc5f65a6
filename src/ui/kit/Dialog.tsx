import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Guard } from './Guard.tsx';

interface DialogProps {
  /** Without it, the dialog keeps track of that itself. */
  readonly open?: boolean;
  readonly onOpenChange?: (open: boolean) => void;
  readonly title: string;
  readonly description: string;
  /** The button that opens it, and that gets the focus back. */
  readonly trigger?: ReactElement;
  readonly wide?: boolean;
  readonly children: ReactNode | ((close: () => void) => ReactNode);
}

export function Dialog({ open, onOpenChange, title, description, trigger, wide, children }: DialogProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Radix.Root open={open ?? isOpen} onOpenChange={onOpenChange ?? setOpen}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content className={wide ? 'popup dialog dialog-wide' : 'popup dialog'}>
          <header>
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description className="soft">{description}</Radix.Description>
          </header>
          <Guard name="This dialog">
            {typeof children === 'function' ? children(() => setOpen(false)) : children}
          </Guard>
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
