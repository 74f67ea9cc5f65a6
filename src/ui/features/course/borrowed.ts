import { createContext, use, type ReactNode } from 'react';
import type { Scenario } from '../../../scenario/types.ts';

/** The parts of the workbench that the course shows too. The app lends them, since no feature imports another. */
export interface Parts {
  readonly picture: ReactNode;
  readonly timeline: ReactNode;
  readonly sidePanel: ReactNode;
  readonly pickers: ReactNode;
  readonly twinLink: ReactNode;
  readonly madeUp: (scenario: Scenario) => ReactNode;
}

export const Lent = createContext<Parts | null>(null);

export function useBorrowed(): Parts {
  const parts = use(Lent);
  if (!parts) throw new Error('The course is shown outside ui/app/CoursePage.tsx');
  return parts;
}
