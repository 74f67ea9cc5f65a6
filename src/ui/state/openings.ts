import { create } from 'zustand';
import { useWorkbench } from './store.ts';

/** Counts the scenarios opened. As a `key`, it makes a part of the page forget its own state with each. */
export const useOpenings = create<number>()(() => 0);

useWorkbench.subscribe((now, before) => {
  if (now.opened !== before.opened || now.opening !== before.opening)
    useOpenings.setState((count) => count + 1);
});

/** A store of searches and choices about the scenario on screen. It starts afresh when another is opened. */
export function createChoices<Choices extends object>(initial: Choices) {
  const store = create<Choices>()(() => initial);
  useOpenings.subscribe(() => store.setState(initial));
  return store;
}
