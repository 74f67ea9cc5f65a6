import file from './entries/stale-device-path.json' with { type: 'json' };
import { readEntry } from './read-entry.ts';

/** The entry that a first visit opens on. It is apart from the rest, so that they can load on demand. */
export const FIRST_ENTRY = readEntry(file);
