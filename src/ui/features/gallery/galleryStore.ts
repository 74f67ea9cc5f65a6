import { create } from 'zustand';
import type { Symptoms } from '../../../cluster/symptoms.ts';
import type { GroupName } from '../../../library/groups.ts';
import { LIBRARY } from '../../../library/index.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { startWorker } from '../../kit/worker.ts';
import { createChoices } from '../../state/openings.ts';
import SymptomsWorker from './symptoms.worker.ts?worker&inline';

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
  const worker = startWorker<(scenario: Scenario) => Symptoms>(SymptomsWorker);
  const readings = LIBRARY.map(async ({ name, scenario }) => {
    const found = await worker.ask((read) => read(scenario));
    useGallery.setState(({ symptoms }) => ({ symptoms: new Map(symptoms).set(name, found) }));
  });
  const reading = await Promise.all(readings).then(
    () => 'done' as const,
    () => 'failed' as const,
  );
  worker.stop();
  useGallery.setState({ reading });
}
