import type { Analysis } from '../judge/types.ts';
import { formatSpan, formatTime, inWords, shortDevice } from '../scenario/text.ts';
import { TIMING_NAMES, defaultTimings } from '../scenario/timings.ts';
import { kubernetesOf, profileOf, usesCsi } from '../versions/profiles.ts';
import { releaseName } from '../versions/releases.ts';
import { SWITCH_NAMES, SWITCHES } from '../versions/switches.ts';
import { frameAt, holds } from './claims.ts';
import { MEASURES } from './measures.ts';
import { eventLike, eventsLike, interpret, oneOf, wordsOf, type Vocabulary } from './phrase.ts';

/** A figure, or after `so` a claim. */
export const BRACED = /\s*\{so ([^}]*)\}|\{([^}]*)\}/g;

const MISSING = '…';
const NO_BREAK = '\u00a0';

/** Any further from a whole minute, and the rounded figure would seem to contradict the verdict beside it. */
const ROUNDS_OFF_MS = 5000;

function roughly(ms: number): string {
  const [unitMs, unit] = ms < 57_000 ? [1000, 'second'] : [60_000, 'minute'];
  const count = Math.round(ms / unitMs);
  if (Math.abs(ms - count * unitMs) > ROUNDS_OFF_MS) return formatSpan(Math.round(ms / 1000) * 1000);
  return count === 0 ? formatSpan(ms) : `${count} ${unit}${count === 1 ? '' : 's'}`;
}

function measured(format: (ms: number) => string, ...leading: string[]) {
  return (analysis: Analysis, ...words: string[]) => {
    const ms = interpret(MEASURES, analysis, [...leading, ...words]);
    return ms === undefined ? undefined : format(ms).replaceAll(' ', NO_BREAK);
  };
}

const FIGURES: Vocabulary<string | undefined> = {
  ...Object.fromEntries(Object.keys(MEASURES).map((name) => [name, measured(formatSpan, name)])),
  time: measured(formatTime, 'time'),
  about: measured(roughly),
  count: (analysis, events) => String(eventsLike(analysis, events).length),
  label: (analysis, event) => {
    const label = eventLike(analysis, event)?.label;
    return label && `“${label}”`;
  },
  device: (analysis, moment) => {
    const device = frameAt(analysis, moment)?.cloud.attachment?.device;
    return device && shortDevice(device);
  },
  timing: ({ scenario }, word) => {
    const name = oneOf(TIMING_NAMES, word);
    return roughly(scenario.timings[name] ?? defaultTimings(scenario)[name]);
  },
  profile: ({ scenario }) => profileOf(scenario).title,
  versions: ({ scenario }) => {
    const { attacher, driver } = profileOf(scenario).versions;
    return inWords([
      kubernetesOf(scenario),
      ...(usesCsi(scenario) ? [`attacher ${attacher}`, `driver ${driver}`] : []),
    ]);
  },
  release: (_, word) => {
    const { since } = SWITCHES[oneOf(SWITCH_NAMES, word)];
    return since ? releaseName(since) : undefined;
  },
};

export interface Told {
  readonly text: string;
  /** The claims that are false of the run, and the figures that it does not have. */
  readonly untrue: readonly string[];
}

/** Fills a lesson's text in from a run, and checks what it claims. */
export function tell(prose: string, analysis: Analysis): Told {
  const untrue: string[] = [];
  const text = prose.replace(BRACED, (_, claim: string | undefined, figure: string) => {
    if (claim !== undefined) {
      if (!holds(claim, analysis)) untrue.push(claim);
      return '';
    }
    const value = interpret(FIGURES, analysis, wordsOf(figure));
    if (value === undefined) untrue.push(figure);
    return value ?? MISSING;
  });
  return { text, untrue };
}
