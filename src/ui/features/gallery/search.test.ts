import { describe, expect, it } from 'vitest';
import { symptomsOf } from '../../../cluster/symptoms.ts';
import { judge } from '../../../judge/judge.ts';
import { LIBRARY } from '../../../library/index.ts';
import { searchLibrary } from './search.ts';

const NAMES = [
  'throttled-detach',
  'slow-detach-opens-guard',
  'too-many-volumes',
  'multi-attach-wait',
  'pod-moves',
];
// Without their keywords, so that what is found comes from the runs.
const entries = LIBRARY.filter(({ name }) => NAMES.includes(name)).map((entry) => ({
  ...entry,
  symptoms: [],
}));
const symptoms = new Map(entries.map(({ name, scenario }) => [name, symptomsOf(judge(scenario))]));
const search = (query) => searchLibrary(entries, symptoms, query);
const found = (query) => search(query).map(({ entry }) => entry.name);

describe('searching the library', () => {
  it('finds a text that only a log holds, and quotes it', () => {
    const [{ entry, quote }, ...others] = search('got requestlimit');
    expect([entry.name, others]).toEqual(['throttled-detach', []]);
    expect(quote.where).toBe('controller-manager');
    expect(quote.text.slice(quote.from, quote.until)).toBe('Got RequestLimit');
  });

  it('counts ContainerCreating only where it lasts', () => {
    expect(found('ContainerCreating')).toEqual(['too-many-volumes', 'slow-detach-opens-guard']);
  });

  it('ignores case and punctuation, and puts titles first', () => {
    expect(found('multi attach').slice(0, 2)).toEqual(['slow-detach-opens-guard', 'multi-attach-wait']);
  });

  it('wants every word of a short query', () => {
    expect(found('ContainerCreating VolumeInUse')).toEqual(['slow-detach-opens-guard']);
  });

  it('finds a pasted line, whatever its names and ids', () => {
    const pasted =
      'Warning  FailedAttachVolume  3m2s  attachdetach-controller  Multi-Attach error for volume "pvc-0f3a77c1-52de" Volume is already used by pod(s) postgres-7c9d';
    expect(found(pasted)).toContain('multi-attach-wait');
    expect(found(pasted)).not.toContain('throttled-detach');
  });

  it.each(['Back-off pulling image nginx from the registry', '(.*[', 'zebra'])(
    'finds nothing for %s',
    (query) => {
      expect(found(query)).toEqual([]);
    },
  );
});
