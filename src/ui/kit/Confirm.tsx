import { useRef, type ReactNode } from 'react';
import { useEscape } from './escape.ts';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';
import { useInitialFocus } from './focus.ts';

interface ConfirmProps {
  /** What would be lost. */
  readonly children: ReactNode;
  readonly action: string;
  readonly onConfirm: () => void;
  readonly onCancel: () => void;
}

/** A question in place. Either answer takes its buttons away, so the focus goes back to the control that asked. */
export function Confirm({ children, action, onConfirm, onCancel }: ConfirmProps) {
  const cancel = useInitialFocus<HTMLButtonElement>();
  const asker = useRef(document.activeElement);
  const answer = (reply: () => void) => () => {
    if (asker.current instanceof HTMLElement) asker.current.focus();
    reply();
  };
  useEscape(answer(onCancel));
  return (
    <Callout tone="warning">
      <p role="alert">{children}</p>
      <div className="row">
        <Button onClick={answer(onConfirm)}>{action}</Button>
        <Button ref={cancel} variant="quiet" onClick={answer(onCancel)}>
          Cancel
        </Button>
      </div>
    </Callout>
  );
}
