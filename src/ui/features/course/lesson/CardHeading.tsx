import { useInitialFocus } from '../../../kit/focus.ts';
import type { InDeck, Page } from '../places.ts';

export interface InLesson extends InDeck {
  readonly page: Page;
  /** One past the last sight is the step itself. */
  readonly goToSight: (index: number) => void;
}

export function CardHeading({ deck, index, page }: InLesson) {
  const heading = useInitialFocus<HTMLHeadingElement>();
  return (
    <header>
      <p className="eyebrow">
        {deck.lesson ? 'Step' : 'Challenge'} {index + 1} of {deck.pages.length}
      </p>
      <h2 ref={heading} tabIndex={-1}>
        {page.title}
      </h2>
    </header>
  );
}
