import { Check } from 'lucide-react';
import { hashOf, type InDeck } from '../places.ts';
import { useProgress } from '../progress/progressStore.ts';

export function StepLinks({ deck, index: current }: Pick<InDeck, 'deck' | 'index'>) {
  const progress = useProgress((state) => state.progress);
  return (
    <nav className="row step-links" aria-label="Steps">
      {deck.pages.map(({ id, progressKey }, index) => (
        <a
          key={id}
          href={hashOf(deck, index)}
          aria-label={`Step ${index + 1}${progress[progressKey] ? ', done' : ''}`}
          aria-current={index === current ? 'step' : undefined}
          data-done={progressKey in progress}
        >
          {progress[progressKey] ? <Check size={13} strokeWidth={3} aria-hidden /> : index + 1}
        </a>
      ))}
    </nav>
  );
}
