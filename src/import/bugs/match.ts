import { LIBRARY } from '../../library/index.ts';
import type { CauseId } from '../../scenario/names.ts';
import { cloudOf } from '../../versions/profiles.ts';
import { reasonOf, type Reason } from '../causes/cause.ts';
import type { Confidence, Evidence } from '../causes/evidence.ts';
import type { SuggestedCommand } from '../diagnose/commands.ts';
import { suggested } from '../diagnose/next-steps.ts';
import { isFixedIn } from '../diagnose/profiles.ts';
import type { Setting } from '../diagnose/setting.ts';
import type { ObservedEvent } from '../observations.ts';
import { STEPS } from './steps.ts';

/** A library bug whose own steps are seen, and which nothing contradicts. */
export interface Diagnosis {
  /** The library name. */
  readonly name: string;
  readonly title: string;
  readonly volume: string | null;
  readonly confidence: Confidence;
  readonly evidence: readonly Reason[];
  readonly settle: SuggestedCommand;
}

const BUGS = LIBRARY.flatMap(({ name, title, bug, scenario }) =>
  bug ? { name, title, bug, cloud: cloudOf(scenario) } : [],
);

function isPossible({ bug, cloud }: (typeof BUGS)[number], setting: Setting): boolean {
  const [{ stack }, { version }] = [bug.inLogs, setting];
  return (
    cloud === setting.cloud &&
    (!stack || !version.stack || stack === version.stack) &&
    !isFixedIn(bug, version, cloud)
  );
}

/** `refused` has, for each volume whose attach EC2 goes on refusing, one such line. The surest comes first. */
export function bugsIn(evidence: Evidence, setting: Setting, refused: readonly ObservedEvent[]): Diagnosis[] {
  const seen = (name: string): Reason[] => {
    const [text = '', find] = STEPS[name] ?? [];
    const lines = find?.(evidence, refused);
    return lines ? [reasonOf({ text, lines }, setting.cloud)] : [];
  };
  const isSeen = (name: string) => seen(name).length > 0;
  return BUGS.flatMap((entry): Diagnosis[] => {
    const { name, title, bug } = entry;
    const { steps, confirmedBy, unless } = bug.inLogs;
    if (steps.length === 0 || !steps.every(isSeen) || unless.some(isSeen) || !isPossible(entry, setting))
      return [];
    const confidence = confirmedBy.some(isSeen) ? 'high' : 'medium';
    const settle = suggested(bug.check.command, bug.check.shows, setting);
    return [
      {
        name,
        title,
        volume: evidence.volume,
        confidence,
        settle,
        evidence: [...steps, ...confirmedBy].flatMap(seen),
      },
    ];
  }).sort((a, b) => Number(b.confidence === 'high') - Number(a.confidence === 'high'));
}

/** The library bugs that end in this cause, and that the cloud and the versions allow. Nothing says that the logs are of one of them. */
export function readingOn(cause: CauseId, setting: Setting): string[] {
  const place = ({ bug }: (typeof BUGS)[number]) => bug.inLogs.causes.indexOf(cause);
  return BUGS.filter((each) => place(each) >= 0 && isPossible(each, setting))
    .sort((a, b) => place(a) - place(b))
    .map(({ name }) => name);
}
