import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { recoverFocus } from './focus.ts';
import { Guard } from './Guard.tsx';

/** For a dialog that is opened from elsewhere, such as a menu. Without these, it keeps track of that itself. */
export interface Openable {
  readonly open: boolean;
  readonly onOpenChange: (open: boolean) => void;
}

interface DialogProps extends Partial<Openable> {
  readonly title: string;
  readonly description: string;
  /** The button that opens it, and that gets the focus back. Without one, the focus returns to where it was. */
  readonly trigger?: ReactElement;
  readonly wide?: boolean;
  readonly children: ReactNode | ((close: () => void) => ReactNode);
}

export function Dialog({ open, onOpenChange, title, description, trigger, wide, children }: DialogProps) {
  const [isOpen, setOpen] = useState(false);
  const show = onOpenChange ?? setOpen;
  return (
    <Radix.Root open={open ?? isOpen} onOpenChange={show}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          className={wide ? 'popup dialog dialog-wide' : 'popup dialog'}
          onCloseAutoFocus={() => recoverFocus()}
        >
          <header>
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description className="soft">{description}</Radix.Description>
          </header>
          <Guard name="This dialog">
            {typeof children === 'function' ? children(() => show(false)) : children}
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
