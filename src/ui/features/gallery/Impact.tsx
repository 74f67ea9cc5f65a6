import type { ReactNode } from 'react';
import type { Scenario } from '../../../scenario/types.ts';
import type { Mark } from '../../../search/affected/standing-words.ts';
import { profileOf } from '../../../versions/profiles.ts';
import { Button } from '../../kit/Button.tsx';

interface ImpactProps {
  readonly mark: Mark;
  /** The run that the words are about. */
  readonly scenario: Scenario;
  readonly describedBy: string;
  readonly onOpen: (scenario: Scenario) => void;
  readonly children: ReactNode;
}

/** What a card says of its bug on some other versions. */
export function Impact({ mark, scenario, describedBy, onOpen, children }: ImpactProps) {
  return (
    <p className="gallery-impact" data-mark={mark}>
      {children}{' '}
      <Button variant="link" aria-describedby={describedBy} onClick={() => onOpen(scenario)}>
        Run it on {profileOf(scenario).title}
      </Button>
    </p>
  );
}
