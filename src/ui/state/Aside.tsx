import { ArrowLeft } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Button } from '../kit/Button.tsx';
import { useEscape } from '../kit/escape.ts';
import { useFocusReturn } from '../kit/focus.ts';
import { Unbroken } from '../kit/Unbroken.tsx';
import { useView } from './viewStore.ts';

export function backToStory(): void {
  useView.setState({ tab: 'story' });
}

interface AsideHeaderProps {
  readonly title: string;
  /** What the user has asked about. Each new one is read from the heading. */
  readonly subject?: object | null;
}

/** The heading of a view that a button of the verdict opens in the story's place. */
export function AsideHeader({ title, subject }: AsideHeaderProps) {
  const header = useRef<HTMLElement>(null);
  useFocusReturn();
  useEscape(backToStory);
  // On a phone the panel is below the timeline, out of sight of the button that asks.
  useEffect(() => {
    header.current?.closest('.panel')?.scrollIntoView({ block: 'nearest' });
  }, []);
  useEffect(() => {
    if (subject) header.current?.scrollIntoView({ block: 'nearest' });
  }, [subject]);
  return (
    <header ref={header} className="aside-header">
      <Button variant="quiet" icon={ArrowLeft} aria-label="Back to the story" onClick={backToStory} />
      <h2>
        <Unbroken text={title} />
      </h2>
    </header>
  );
}
