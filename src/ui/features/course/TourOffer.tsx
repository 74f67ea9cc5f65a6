import { useState } from 'react';
import { Button } from '../../kit/Button.tsx';
import { stored } from '../../state/stored.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { LinkButton } from './LinkButton.tsx';

const answered = stored('tour-offer', { version: 1, read: (data) => data === true });

/** It covers nothing, takes no focus, and goes as soon as the user does anything with the first screen. */
export function TourOffer() {
  const [isAnswered, setAnswered] = useState(() => answered.load().value === true);
  const isUntouched = useWorkbench(
    ({ scenario, past }) => scenario === useWorkbench.getInitialState().scenario && past.length === 0,
  );
  const showsStory = useView(({ tab }) => tab === 'story');
  if (isAnswered || !isUntouched || !showsStory) return null;

  // If this cannot be kept, the offer is made again next time, which needs no warning.
  const remember = () => void answered.save(true);
  const decline = () => {
    remember();
    setAnswered(true);
  };
  return (
    <section className="tour-offer" aria-label="Tour">
      <p>A one-minute tour shows how to read this picture.</p>
      <div className="row">
        <LinkButton href="#learn/tour" onClick={remember}>
          Take the tour
        </LinkButton>
        <Button variant="quiet" onClick={decline}>
          No thanks
        </Button>
      </div>
    </section>
  );
}
