import { createHash } from 'node:crypto';
import { analyseScenario } from '../../judge/analyse.ts';
import type { RunEvent } from '../../judge/types.ts';
import { libraryProfilesFor } from '../../versions/profiles.ts';
import type { LibraryEntry } from '../types.ts';

export const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);

export const idsFile = (name: string) => `src/library/pinned/ids/${name}.txt`;

const line = ({ atMs, id }: RunEvent) => `${String(atMs).padStart(8)}  ${id}`;

/** An entry's verdict, findings, ids and times on every profile, with no prose. Its own profile's ids are listed. */
export function idsAndTimes({ scenario }: LibraryEntry) {
  const sections = libraryProfilesFor(scenario).map((profile) => {
    const { verdict, findings, events } = analyseScenario({ ...scenario, profile });
    return [
      `${profile}: ${verdict}, ${events.length} events, ${digest(events.map(line).join('\n'))}`,
      ...findings.map(
        ({ kind, volume, node, pod, fromMs, untilMs, eventId }) =>
          `  ${[kind, volume, node, pod, `${fromMs}..${untilMs ?? ''}`, eventId].filter(Boolean).join(' ')}`,
      ),
      ...(profile === scenario.profile ? events.filter(({ repeat }) => !repeat).map(line) : []),
    ];
  });
  return `${sections.flat().join('\n')}\n`;
}
