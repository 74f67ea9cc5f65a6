import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEscape } from '../kit/escape.ts';
import { Button } from '../kit/Button.tsx';
import { Tip } from '../kit/Tip.tsx';
import { createChoices } from './openings.ts';
import './wide-view.css';

const useWide = createChoices({ wide: false });

/** A tab's content that can widen the side panel. It is no dialog, so the timeline and the keys go on working. */
export function WideView({
  className,
  children,
}: {
  readonly className: string;
  readonly children: ReactNode;
}) {
  const { wide } = useWide();
  useEscape(() => useWide.setState({ wide: false }), wide);
  return (
    <div className={`wide-view ${className}`} data-wide={wide}>
      {children}
    </div>
  );
}

export function WidenButton() {
  const { wide } = useWide();
  const label = wide ? 'Narrow the panel' : 'Widen the panel';
  return (
    <Tip text={label}>
      <Button
        icon={wide ? Minimize2 : Maximize2}
        aria-label={label}
        data-widens
        onClick={() => useWide.setState({ wide: !wide })}
      />
    </Tip>
  );
}
