import { useState } from 'react';
import { useListener } from '../kit/useListener.ts';

/** Resolves to true if it has taken the files. */
type Taker = (files: readonly File[]) => Promise<boolean>;

let firstTaker: Taker | null = null;

/** Offers each drop to `take` before it goes to the user of `useFileDrop`. Returns the way to stop that. */
export function offerDropsTo(take: Taker): () => void {
  firstTaker = take;
  return () => {
    if (firstTaker === take) firstTaker = null;
  };
}

/** Takes files dropped anywhere on the page, and says whether some are being held over it. */
export function useFileDrop(onDrop: (files: readonly File[]) => void): boolean {
  // Every element on the way reports its own enter and leave, so they are counted.
  const [depth, setDepth] = useState(0);
  const withFiles = (act?: (files: readonly File[]) => unknown) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Left alone, the browser would replace the page with the file.
    event.preventDefault();
    act?.([...event.dataTransfer.files]);
  };
  const count = (by: number) => withFiles(() => setDepth((now) => Math.max(0, now + by)));
  const deliver = withFiles(async (files) => {
    setDepth(0);
    if (!(await firstTaker?.(files))) onDrop(files);
  });
  useListener(window, 'dragenter', count(1));
  useListener(window, 'dragleave', count(-1));
  useListener(window, 'dragover', withFiles());
  useListener(window, 'drop', deliver);
  return depth > 0;
}
