import { expect } from 'vitest';
import { judge } from '../../judge/judge.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import type { BugNotes, LibraryEntry } from '../../library/types.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Occurrence } from './occurrence.ts';
import { asReleased } from './settings.ts';
import { kindsIn, shows, type Trouble } from './trouble.ts';

export const BUG_NAMES = LIBRARY.filter(({ bug }) => bug).map(({ name }) => name);

export function bugNamed(name: string): { readonly entry: LibraryEntry; readonly bug: BugNotes } {
  const entry = libraryEntry(name);
  if (!entry?.bug) throw new Error(`The library has no bug called ${name}`);
  return { entry, bug: entry.bug };
}

/** Runs an answer's scenario afresh, since the answer may have been remembered from a release that behaves alike. */
export function expectBorneOut(trouble: Trouble, occurrence: Occurrence): void {
  const { answer, method, scenario, verdict, findings } = occurrence;
  const run = judge(scenario);
  expect({ verdict: run.verdict, findings: kindsIn(run.findings) }).toEqual({ verdict, findings });
  if (answer === 'occurs') expect(findings).toEqual(expect.arrayContaining([...trouble.signs]));
  if (answer === 'clear') expect(shows(run, trouble)).toBe(false);
  const written: Scenario = asReleased(trouble.home.scenario, scenario);
  if (method === 'as-written' || answer === 'clear') expect(scenario).toEqual(written);
  else if (answer === 'occurs') expect(shows(judge(written), trouble)).toBe(false);
}
