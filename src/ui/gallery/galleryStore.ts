import { create } from 'zustand';
import type { Symptoms } from '../../cluster/symptoms.ts';
import { LIBRARY } from '../../library/index.ts';
import type { Era } from '../header/eras.ts';
import { createChoices } from '../openings.ts';
import SymptomsWorker from './symptoms.worker.ts?worker&inline';

export const useGallerySearch = createChoices<{ readonly query: string; readonly era: Era | null }>({
  query: '',
  era: null,
});

interface GalleryState {
  /** By entry name. */
  readonly symptoms: ReadonlyMap<string, Symptoms>;
  readonly reading: 'not-started' | 'running' | 'done' | 'failed';
}

export const useGallery = create<GalleryState>()(() => ({
  symptoms: new Map(),
  reading: 'not-started',
}));

/** Runs every entry once, off the main thread, to learn what it logs and shows. */
export function readSymptoms(): void {
  if (useGallery.getState().reading !== 'not-started') return;
  useGallery.setState({ reading: 'running' });
  const worker = new SymptomsWorker();
  const finish = (reading: 'done' | 'failed') => {
    worker.terminate();
    useGallery.setState({ reading });
  };
  worker.addEventListener('message', ({ data }: MessageEvent<[string, Symptoms]>) => {
    const symptoms = new Map(useGallery.getState().symptoms).set(...data);
    useGallery.setState({ symptoms });
    if (symptoms.size === LIBRARY.length) finish('done');
  });
  worker.addEventListener('error', () => finish('failed'));
  for (const entry of LIBRARY) worker.postMessage(entry);
}
