import { Check, Copy } from 'lucide-react';
import { useState, type RefObject } from 'react';
import type { ButtonProps } from './Button.tsx';
import { Callout } from './Callout.tsx';

/** A button that copies a field's text, and what to show if the browser refuses. `noun` names the text. */
export function useCopy(field: RefObject<HTMLInputElement | HTMLTextAreaElement | null>, noun: string) {
  const [outcome, setOutcome] = useState<'copied' | 'refused'>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(field.current?.value ?? '');
      setOutcome('copied');
    } catch {
      // A page served over plain HTTP has no clipboard.
      field.current?.select();
      setOutcome('refused');
    }
  }

  const button: ButtonProps = {
    icon: outcome === 'copied' ? Check : Copy,
    'aria-live': 'polite',
    onClick: () => void copy(),
    children: outcome === 'copied' ? 'Copied' : `Copy ${noun}`,
  };
  const refusal = outcome === 'refused' && (
    <Callout tone="error">
      The browser did not allow copying. The {noun} is selected: copy it with the keyboard.
    </Callout>
  );
  return { button, refusal };
}
