import { create } from 'zustand';
import { useWorkbench, type Workbench } from './store.ts';

// The course borrows the workbench. The user's own work is set aside meanwhile, with its undo history.

interface Visit {
  /** The address within the course; null on the workbench. */
  readonly hash: string | null;
  readonly setAside: Workbench | null;
  /** The address that the work had. */
  readonly returnHash: string;
}

export const useVisit = create<Visit>()(() => ({ hash: null, setAside: null, returnHash: '' }));

export function isCourseHash(hash: string): boolean {
  return /^#(learn|present|talk|challenge|teach|drill)(\/|$)/.test(hash);
}

/** The place in the course that a pasted link leads to, whichever copy of Volrace made it and however it was wrapped. */
export function courseHashIn(text: string): string | undefined {
  const hash = text.replace(/\s/g, '').replace(/^[^#]*/, '');
  return isCourseHash(hash) ? hash : undefined;
}

export function inCourse(): boolean {
  return useVisit.getState().hash !== null;
}

export function enterCourse(hash: string, fromHash: string): void {
  useWorkbench.getState().cancelDrag();
  if (inCourse()) useVisit.setState({ hash });
  else useVisit.setState({ hash, setAside: useWorkbench.getState(), returnHash: fromHash });
}

/** Brings the user's work back, and gives the address that it had. Undefined if the course was not open. */
export function leaveCourse(): string | undefined {
  const { setAside, returnHash } = useVisit.getState();
  if (!setAside) return undefined;
  // In this order: the lesson lets go of the workbench, and the work that comes back counts as no new change.
  useVisit.setState({ setAside: null });
  useWorkbench.setState({ ...setAside, notices: [] });
  useVisit.setState({ hash: null });
  return returnHash;
}
