import { create } from 'zustand';
import type { Symptoms } from '../../../cluster/symptoms.ts';
import type { GroupName } from '../../../library/groups.ts';
import { LIBRARY } from '../../../library/index.ts';
import { startWorker } from '../../kit/worker.ts';
import { createChoices } from '../../state/openings.ts';
import type { LibraryApi } from './library.worker.ts';
import LibraryWorker from './library.worker.ts?worker&inline';

export const useGallerySearch = createChoices<{ readonly query: string; readonly group: GroupName | null }>({
  query: '',
  group: null,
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
export async function readSymptoms(): Promise<void> {
  if (useGallery.getState().reading !== 'not-started') return;
  useGallery.setState({ reading: 'running' });
  const worker = startWorker<LibraryApi>(LibraryWorker);
  const readings = LIBRARY.map(async ({ name }) => {
    const found = await worker.ask((api) => api.symptoms(name));
    useGallery.setState(({ symptoms }) => ({ symptoms: new Map(symptoms).set(name, found) }));
  });
  const reading = await Promise.all(readings).then(
    () => 'done' as const,
    () => 'failed' as const,
  );
  worker.stop();
  useGallery.setState({ reading });
}
