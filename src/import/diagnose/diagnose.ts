import { rollup } from 'd3-array';
import { caseFinder, caseWithoutVolume, type Case } from '../cases.ts';
import { isFailedSnapshot, isSuccess } from '../comparable.ts';
import type { Observations } from '../observations.ts';
import { neighboursOf } from './device-signs.ts';
import { disagreementsIn, type Disagreement } from './disagreements.ts';
import { settlingCommand, type SuggestedCommand } from './next-steps.ts';
import { rankBugs, type Match, type Signs, type SignsNearby } from './rank.ts';
import { signsOf } from './signs.ts';
import { isAlarming } from './weights.ts';

export interface Diagnosis extends Match {
  readonly volume: string | null;
  readonly settle: SuggestedCommand | null;
}

export interface DiagnosedCase extends Case {
  /** True if it shows trouble that no healthy run of the library does, or that is not seen to end. */
  readonly troubled: boolean;
  readonly disagreements: readonly Disagreement[];
  readonly diagnoses: readonly Diagnosis[];
}

/** Only this many volumes are diagnosed, unless another is asked for. Those with failures are listed first. */
const MOST_DIAGNOSED = 100;

function signsNearby(all: readonly Signs[]): SignsNearby {
  const signs = all.flatMap((own) => [...own.values()]);
  const counts = rollup(
    signs,
    ({ length }) => length,
    ({ text }) => text,
  );
  const others = Math.max(all.length - 1, 1);
  return new Map(
    signs.toReversed().map((sign) => [sign.text, { ...sign, share: (counts.get(sign.text) ?? 0) / others }]),
  );
}

function endsInFailure({ events, facts }: Case): boolean {
  const failure = events.findLastIndex(({ kind }) =>
    /^(?:attach|detach|mount|unmount|delete)-failed$|^panic$/.test(kind),
  );
  return failure > events.findLastIndex(isSuccess) || facts.some(isFailedSnapshot);
}

/** Diagnoses the first volumes and `wanted`. The best match comes first, then any other trouble. */
export function diagnose(observations: Observations, wanted?: string | null): DiagnosedCase[] {
  const { volumes, nodes, events, facts, version } = observations;
  const caseOf = caseFinder(events, facts, volumes.length);
  const cases = volumes.filter(({ id }, place) => place < MOST_DIAGNOSED || id === wanted).map(caseOf);
  const placed = new Set(cases.flatMap((subject) => [...subject.events, ...subject.facts]));
  const loose = caseWithoutVolume(observations);
  if (cases.length === 0 || [...loose.events, ...loose.facts].some((item) => !placed.has(item)))
    cases.push(loose);

  const neighbours = neighboursOf(events);
  const signed = cases.map((subject) => ({
    subject,
    signs: signsOf(subject, neighbours),
    disagreements: disagreementsIn(subject.facts, nodes),
  }));
  const nearby = signsNearby(signed.map(({ signs }) => signs));
  const standing = ({ diagnoses, troubled }: DiagnosedCase) => diagnoses[0]?.score ?? (troubled ? 0 : -1);
  return signed
    .map(({ subject, signs, disagreements }) => ({
      ...subject,
      disagreements,
      troubled:
        disagreements.length > 0 ||
        endsInFailure(subject) ||
        [...signs.values()].some(({ text, troubling }) => troubling && isAlarming(text)),
      diagnoses: rankBugs(signs, nearby, version).map((match) => ({
        ...match,
        volume: subject.volume,
        settle: settlingCommand(match.name, subject, observations),
      })),
    }))
    .sort((a, b) => standing(b) - standing(a));
}

/** Each bug once, for the volume that it fits best, the best first. */
export function overallDiagnoses(cases: readonly DiagnosedCase[]): Diagnosis[] {
  return cases
    .flatMap(({ diagnoses }) => diagnoses)
    .sort((a, b) => b.score - a.score)
    .filter(({ name }, place, all) => all.findIndex((other) => other.name === name) === place);
}
