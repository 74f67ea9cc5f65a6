import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { recoverFocus } from './focus.ts';
import { Guard } from './Guard.tsx';
import type { PopupProps } from './popupOnDemand.tsx';

export interface DialogContents {
  readonly title: string;
  readonly description: string;
  readonly wide?: boolean;
  readonly children: ReactNode | ((close: () => void) => ReactNode);
}

/** Contents whose code comes late find the focus on Close. It then moves to where it would have begun. */
function focusLateContents(dialog: HTMLDivElement | null): () => void {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    if (document.activeElement?.closest('.dialog-close'))
      dialog?.querySelector<HTMLElement>('input, textarea, select, button')?.focus();
  });
  if (dialog) observer.observe(dialog, { childList: true });
  return () => observer.disconnect();
}

export function DialogPopup({
  id,
  open,
  onOpenChange,
  trigger,
  title,
  description,
  wide,
  children,
}: PopupProps & DialogContents) {
  const returnFocus = () => {
    trigger.current?.focus();
    recoverFocus();
  };
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          ref={focusLateContents}
          id={id}
          className={wide ? 'popup dialog dialog-wide' : 'popup dialog'}
          onCloseAutoFocus={returnFocus}
        >
          <header>
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description className="soft">{description}</Radix.Description>
          </header>
          <Guard name="This dialog">
            {typeof children === 'function' ? children(() => onOpenChange(false)) : children}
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
