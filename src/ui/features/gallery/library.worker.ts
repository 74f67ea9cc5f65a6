import { expose } from 'comlink';
import { symptomsOf } from '../../../cluster/symptoms.ts';
import { judge } from '../../../judge/judge.ts';
import { libraryEntry } from '../../../library/index.ts';
import type { LibraryEntry } from '../../../library/types.ts';
import { standingOfEntry, troubleOfEntry } from '../../../search/affected/library.ts';
import { occurrenceOn } from '../../../search/affected/occurrence.ts';
import type { VersionChoice } from '../../../versions/profiles.ts';

function named(name: string): LibraryEntry {
  const entry = libraryEntry(name);
  if (!entry) throw new Error(`The library has no entry called ${name}`);
  return entry;
}

const api = {
  symptoms: (name: string) => symptomsOf(judge(named(name).scenario)),
  occurrence: (name: string, choice: VersionChoice) => occurrenceOn(troubleOfEntry(named(name)), choice),
  standing: (name: string, choice: VersionChoice) => standingOfEntry(named(name), choice),
};

export type LibraryApi = typeof api;

expose(api);
