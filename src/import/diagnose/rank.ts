import { LIBRARY } from '../../library/index.ts';
import type { LibraryEntry } from '../../library/types.ts';
import { inWords } from '../../scenario/text.ts';
import { profileOf } from '../../versions/profiles.ts';
import { cite, type Citation } from '../comparable.ts';
import type { ObservedEvent, VersionHints } from '../observations.ts';
import { capitalised } from '../words.ts';
import { profilesFor, profileWithBug, statedVersions } from './profiles.ts';
import type { Sign } from './sign.ts';
import { isAlarming, isKnown, isSpecific, signatureOf, totalWeight, weightOf } from './weights.ts';

export type Confidence = 'high' | 'medium' | 'low';

export interface Reason {
  readonly text: string;
  readonly lines: readonly Citation[];
}

export interface Match {
  /** The library name. */
  readonly name: string;
  readonly title: string;
  readonly confidence: Confidence;
  /** Orders matches. It is no probability. */
  readonly score: number;
  /** The most telling first. */
  readonly evidence: readonly Reason[];
  readonly against: readonly Reason[];
  /** What the bug's own logs show and these do not. Logs are seldom whole, so this counts for little. */
  readonly unseen: readonly string[];
}

export type Signs = ReadonlyMap<string, Sign<ObservedEvent>>;

/** A sign of other volumes, and the share of them that show it. One volume among hundreds says little of another. */
export type SignsNearby = ReadonlyMap<string, Sign<ObservedEvent> & { readonly share: number }>;

/** How much each thing counts, as a share of the weight of a sign that fits. */
const SHARE = { against: 0.6, unknownToLibrary: 0.5, otherVolume: 0.6 };
/** What is left of a score if the bug was reported on another version, or if the model does not have it on this one. */
const VERSION_FACTOR = { own: 1, shared: 0.8, absent: 0.4 };
const LEAST_SCORE = 1.2;
const SHARE_OF_BEST = { listed: 0.45, rival: 0.8 };
const NEEDED = {
  medium: { score: 3.5, coverage: 0.25, lines: 2 },
  high: { score: 8, coverage: 0.5, lines: 3 },
};
const MOST_MATCHES = 4;

interface Scored extends Omit<Match, 'confidence'> {
  readonly entry: LibraryEntry;
  /** The share of the bug's alarming signs that are seen, by weight. */
  readonly coverage: number;
  /** True if it shares with the volume both trouble that no healthy run shows, and something that few bugs do. */
  readonly nameable: boolean;
  readonly doubtful: boolean;
}

const texts = (signs: readonly Sign<ObservedEvent>[]) => signs.map(({ text }) => text);

/** The most telling first. "An attach fails" adds nothing to "an attach fails (VolumeInUse)", and is left out. */
function fullest(signs: readonly string[]): string[] {
  const says = (fuller: string, sign: string) =>
    fuller !== sign && (fuller.startsWith(sign) || fuller.replace(/ \(.*?\)/, '').startsWith(sign));
  return signs
    .filter((sign) => !signs.some((other) => says(other, sign)))
    .sort((a, b) => weightOf(b) - weightOf(a));
}

function reasons(signs: readonly Sign<ObservedEvent>[], lead = ''): Reason[] {
  return fullest(texts(signs)).map((text) => ({
    text: capitalised(`${lead}${text}.`),
    lines: [...new Set(signs.find((sign) => sign.text === text)?.lines)].map(cite),
  }));
}

function scored(entry: LibraryEntry, own: Signs, others: SignsNearby): Scored {
  const signature = signatureOf(entry.name);
  const telling = [...own.values()].filter(({ text }) => weightOf(text) > 0);
  const fitting = telling.filter(({ text }) => text in signature);
  const unexplained = telling.filter(
    ({ text, troubling }) => !(text in signature) && (troubling || (isAlarming(text) && isKnown(text))),
  );
  const borrowed = [...others.values()].filter(
    ({ text }) => text in signature && !own.has(text) && weightOf(text) > 0,
  );
  const expected = Object.keys(signature).filter((sign) => signature[sign] === 'logged' && isAlarming(sign));
  const unseen = expected.filter((sign) => !own.has(sign) && !others.has(sign));
  const coverage = expected.length > 0 ? 1 - totalWeight(unseen) / totalWeight(expected) : 1;
  const shareOf = (text: string) =>
    own.has(text) ? 1 : Math.min(others.get(text)?.share ?? 0, SHARE.otherVolume);
  const support = totalWeight(texts([...fitting, ...borrowed]), (text) => weightOf(text) * shareOf(text));
  const doubt = totalWeight(
    texts(unexplained),
    (text) => weightOf(text) * (isKnown(text) ? 1 : SHARE.unknownToLibrary),
  );
  return {
    entry,
    name: entry.name,
    title: entry.title,
    score: (support - SHARE.against * doubt) * (0.6 + 0.4 * coverage),
    coverage,
    nameable:
      fitting.some(({ text, troubling }) => troubling && isAlarming(text)) && texts(fitting).some(isSpecific),
    doubtful: doubt > support / 3,
    evidence: [...reasons(fitting), ...reasons(borrowed, 'on another volume, ')],
    against: reasons(unexplained, 'this bug does not explain why '),
    unseen: fullest(unseen),
  };
}

function weighedByVersion(match: Scored, version: VersionHints): Scored {
  const profiles = profilesFor(version);
  const profile = profileWithBug(match.entry, profiles);
  if (profile) {
    const factor = profile === match.entry.scenario.profile ? VERSION_FACTOR.own : VERSION_FACTOR.shared;
    return { ...match, score: match.score * factor };
  }
  const [stated] = statedVersions(version);
  const titles = inWords(profiles.map((name) => profileOf({ profile: name }).title));
  const reason = {
    text: `These logs are nearest to ${titles}, where the model does not have this bug.`,
    lines: stated ? [{ ...stated, id: 'version' }] : [],
  };
  return {
    ...match,
    score: match.score * VERSION_FACTOR.absent,
    doubtful: true,
    against: [reason, ...match.against],
  };
}

function confidenceOf(match: Scored, [best, second]: readonly Scored[]): Confidence {
  const lines = new Set(match.evidence.flatMap((reason) => reason.lines.map(({ id }) => id))).size;
  const meets = (level: keyof typeof NEEDED) =>
    match.score >= NEEDED[level].score &&
    match.coverage >= NEEDED[level].coverage &&
    lines >= NEEDED[level].lines;
  const rivals = (other: Scored | undefined) =>
    (other?.score ?? 0) >= SHARE_OF_BEST.rival * (best?.score ?? 0);
  if (match.doubtful || !meets('medium') || !rivals(match)) return 'low';
  if (rivals(second)) return meets('high') ? 'medium' : 'low';
  return meets('high') ? 'high' : 'medium';
}

function leading(matches: readonly Scored[], share: number): Scored[] {
  const least = Math.max(LEAST_SCORE, share * Math.max(...matches.map(({ score }) => score)));
  return matches.filter(({ score }) => score >= least).sort((a, b) => b.score - a.score);
}

/** The library bugs that fit one volume's signs, the best first. `others` are the signs of the other volumes. */
export function rankBugs(own: Signs, others: SignsNearby, version: VersionHints): Match[] {
  const candidates = LIBRARY.filter(({ bug }) => bug)
    .map((entry) => scored(entry, own, others))
    .filter(({ nameable }) => nameable);
  // Trying a bug on other versions takes runs of the model, so it is skipped for those that score too low to be listed.
  const placed = leading(candidates, SHARE_OF_BEST.listed * VERSION_FACTOR.shared).map((match) =>
    weighedByVersion(match, version),
  );
  const ranked = leading(placed, SHARE_OF_BEST.listed).slice(0, MOST_MATCHES);
  return ranked.map((match) => {
    const { name, title, score, evidence, against, unseen } = match;
    return { name, title, score, evidence, against, unseen, confidence: confidenceOf(match, ranked) };
  });
}
