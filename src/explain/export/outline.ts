import { tellsTheStory } from '../../judge/lanes/telling.ts';
import { mainFinding } from '../../judge/summary/summary.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { entryBehind } from '../../library/index.ts';
import { inferredIn } from '../../library/likeness.ts';
import { inWords } from '../../scenario/text.ts';
import type { Scenario } from '../../scenario/types.ts';
import { clockAt, zoneOf } from '../../scenario/wall-clock.ts';
import { fullTitle } from '../../versions/describe.ts';

/** Keeps a write-up within one GitHub comment, and a diagram within Mermaid's default limit on text. */
const MOST_EVENTS = 80;

export const CAVEAT = 'Simulated by Volrace, not recorded from a cluster. Latencies are assumptions.';

export interface Outline {
  readonly events: readonly RunEvent[];
  /** Says what was left out to keep it short. Empty if only minor events and repeats were. */
  readonly omission: string;
}

export function titleOf({ title }: Scenario): string {
  return title ?? 'Untitled scenario';
}

/** Such as "OpenShift 3.9, with detach-propagates-errors on". */
export function versionOf(scenario: Scenario): string {
  const { switches } = scenario;
  const settings = Object.entries(switches).map(([name, isOn]) => `${name} ${isOn ? 'on' : 'off'}`);
  return fullTitle(scenario) + (settings.length > 0 ? `, with ${settings.join(', ')}` : '');
}

/** Such as "0 s is 2026-03-14 09:26:00 UTC." Empty if the scenario does not say when it starts. */
export function startOf({ startsAt }: Scenario): string {
  if (!startsAt) return '';
  const { date, time, fraction } = clockAt(startsAt, 0);
  return `0 s is ${date} ${time}${fraction} ${zoneOf(startsAt)}.`;
}

/** Names the run's findings that the report of its library bug does not show. Empty if it has none. */
export function inferredNoteOf(analysis: Analysis): string {
  const labels = inferredIn(analysis, entryBehind(analysis.scenario)?.bug).flatMap((kind) => {
    const finding = analysis.findings.find((each) => each.kind === kind);
    return finding ? [`“${finding.label}”`] : [];
  });
  return labels.length === 0 ? '' : `Inferred, not reported: ${inWords(labels)}.`;
}

/** The events that tell the story. A long run is narrowed to the volume that the verdict is about, and then cut. */
export function outlineOf({ events: all, findings }: Analysis): Outline {
  const story = all.filter(tellsTheStory);
  if (story.length <= MOST_EVENTS) return { events: story, omission: '' };

  const volume = mainFinding(findings)?.volume ?? null;
  const narrowed = story.filter(
    ({ volumes }) => volume === null || volumes.length === 0 || volumes.includes(volume),
  );
  const events = narrowed.slice(0, MOST_EVENTS);
  const omitted = [
    [story.length - narrowed.length, `about volumes other than ${volume}`],
    [narrowed.length - events.length, 'after the last one shown'],
  ] as const;
  const clauses = omitted.filter(([count]) => count > 0).map(([count, which]) => `${count} ${which}`);
  return { events, omission: `Events left out: ${clauses.join(', and ')}.` };
}
