import { useEffect, useEffectEvent, useState } from 'react';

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
  const deliver = useEffectEvent(async (files: readonly File[]) => {
    if (!(await firstTaker?.(files))) onDrop(files);
  });

  useEffect(() => {
    const listening = new AbortController();
    const listen = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      act?: (data: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        // Left alone, the browser would replace the page with the file.
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    listen('dragenter', () => setDepth((count) => count + 1));
    listen('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    listen('dragover');
    listen('drop', ({ files }) => {
      setDepth(0);
      void deliver([...files]);
    });
    return () => listening.abort();
  }, []);

  return depth > 0;
}
