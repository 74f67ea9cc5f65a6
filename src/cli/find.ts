import type { Command } from 'commander';
import { quote } from '../scenario/error.ts';
import { readKeyword } from '../scenario/keywords.ts';
import { encodeLink } from '../scenario/link.ts';
import { FINDING_KINDS, type FindingKind } from '../scenario/names.ts';
import { writeScenario } from '../scenario/write.ts';
import { BATCH_RUNS, DEFAULT_RUNS, MOST_RUNS, MOST_SEED } from '../search/bounds.ts';
import { findRaces } from '../search/find.ts';
import { faultsOn, DEFAULT_FAULTS, SEARCH_FAULTS, type SearchFault } from '../search/moves.ts';
import type { Progress, Search } from '../search/types.ts';
import { describeBounds, describeOutcome, describeSubject } from '../search/words.ts';
import { cloudOf } from '../versions/profiles.ts';
import { usualBase, type LinkOptions } from './commands.ts';
import { oneOf, parseBase, wholeNumber } from './options.ts';
import { InputError, print, printJson } from './output.ts';
import { findingAsJson } from './report.ts';
import { loadSource } from './source.ts';
import { inThreads, showProgress, workersOption } from './threads.ts';

interface FindOptions extends LinkOptions {
  readonly finding?: FindingKind;
  readonly faults?: readonly SearchFault[];
  readonly runs: number;
  readonly seed: number;
  readonly workers?: number;
}

function parseFaults(text: string): SearchFault[] {
  const named = text.split(',').map((name) => readKeyword(name, [...SEARCH_FAULTS, 'none'], 'fault'));
  return SEARCH_FAULTS.filter((fault) => named.includes(fault));
}

/** The fields are listed one by one, because this shape is public and the search's own is not. */
function asJson(search: Search, progress: Progress) {
  return {
    runs: progress.runs,
    races: progress.races.map(({ verdict, summary, changes, findings, scenario }) => ({
      verdict,
      summary,
      changes,
      findings: findings.map(findingAsJson),
      scenario: writeScenario(scenario),
    })),
    tried: describeBounds(search, progress),
  };
}

function asText(search: Search, progress: Progress, base: string): string {
  const races = progress.races.map(({ verdict, summary, changes, findings, scenario, eventId }, index) =>
    [
      `${index + 1}. ${verdict}: ${summary}`,
      `Findings: ${[...new Set(findings.map(({ kind }) => kind))].join(', ')}`,
      ...changes,
      `Opens as “${scenario.title}”`,
      encodeLink({ scenario, verdict, playheadMs: null, selection: eventId }, base),
    ].join('\n   '),
  );
  const heading = [describeOutcome(search, progress), describeSubject(search)];
  return [heading.join('\n'), ...races, describeBounds(search, progress).join('\n')].join('\n\n');
}

async function find(source: string, options: FindOptions): Promise<void> {
  const { scenario } = await loadSource(source, options);
  const { runs, seed, finding = null, faults = faultsOn(scenario, DEFAULT_FAULTS) } = options;
  const foreign = faults.find((fault) => !faultsOn(scenario, faults).includes(fault));
  if (foreign)
    throw new InputError(`The fault ${quote(foreign)} has no meaning on ${cloudOf(scenario).name}.`);
  const search = { scenario, runs, seed, finding, faults };
  const progress = await inThreads(options.workers, Math.ceil(runs / BATCH_RUNS), (threads, signal) =>
    findRaces(
      search,
      threads.map(({ perform }) => perform),
      { signal, onProgress: (now) => showProgress(`${now.runs} of ${runs} runs, ${now.races.length} found`) },
    ),
  );
  if (options.json) printJson(asJson(search, progress));
  else print(asText(search, progress, options.base || usualBase()));
}

/** `command` already takes a SOURCE and its options. */
export function addFindOptions(command: Command): void {
  command
    .description('search for delays, reorderings and passing faults that do lasting damage')
    .option('--finding <kind>', 'report only races that give this finding', oneOf(FINDING_KINDS, 'finding'))
    .option(
      '--faults <kinds>',
      `none, or some of ${SEARCH_FAULTS.join(', ')} (default: the first ${DEFAULT_FAULTS.length})`,
      parseFaults,
    )
    .option('--runs <number>', 'how many runs to try', wholeNumber(1, MOST_RUNS), DEFAULT_RUNS)
    .option('--seed <number>', 'picks the combinations', wholeNumber(0, MOST_SEED), 1)
    .addOption(workersOption())
    .option('--base <url>', 'where the app is hosted, for the links', parseBase)
    .action(find);
}
