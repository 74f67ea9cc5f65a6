import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { parse as split } from 'shell-quote';
import { InputError, print } from '../../src/cli/output.ts';
import { loadSource, type SourceOptions } from '../../src/cli/source.ts';
import { analyseScenario } from '../../src/judge/analyse.ts';
import { libraryEntry } from '../../src/library/index.ts';
import { formatDuration } from '../../src/scenario/duration.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { objectionTo, profileOf } from '../../src/versions/profiles.ts';
import { choiceOn, planOf, type Plan } from './plan.ts';
import { builtCommand } from './record/volrace-record.ts';
import { isRecording, readRecording } from './recording.ts';
import { BUILDS, hasRealKubelet, NEWEST_RELEASE } from './releases.ts';

export interface JobOptions extends Pick<SourceOptions, 'healthy' | 'set' | 'driver'> {
  readonly kubernetes?: string;
  readonly for?: number;
  readonly record?: boolean;
  readonly type?: string;
  readonly output: string;
}

export interface Order extends Plan {
  readonly name: string;
  readonly release: string;
  /** The folder of its logs. Its recording goes beside that. */
  readonly output: string;
  /** The built `volrace`, if its `record` is to watch the performance. */
  readonly volrace?: string;
  /** The arguments of each kubectl command to run at the end, in place of the usual ones. */
  readonly typed?: readonly (readonly string[])[];
}

async function read(
  source: string,
  { healthy, set }: JobOptions,
): Promise<{ scenario: Scenario; durationMs?: number }> {
  const text = existsSync(source) && statSync(source).isFile() ? readFileSync(source, 'utf8') : '';
  if (healthy || !isRecording(text)) return loadSource(source, { healthy, set });
  try {
    const { scenario, durationMs } = readRecording(text);
    return { scenario: { ...scenario, switches: { ...scenario.switches, ...set } }, durationMs };
  } catch (error) {
    throw new InputError(`${source}: The recording is damaged. ${(error as Error).message}`);
  }
}

/** Unless one is asked for: the scenario's own, or else the newest that its driver runs on. */
function releaseFor(scenario: Scenario, asked: string | undefined): string {
  const releases = Object.keys(BUILDS);
  if (asked !== undefined && !releases.includes(asked))
    throw new InputError(`The lab has no build of Kubernetes ${asked}. It has ${releases.join(', ')}.`);
  const own = profileOf(scenario).versions.kubernetes;
  const fitting = [...(own in BUILDS ? [own] : []), ...releases.toReversed()].find(
    (release) => objectionTo(choiceOn(scenario, release)) === null,
  );
  return asked ?? fitting ?? NEWEST_RELEASE;
}

function stepsOf(scenario: Scenario): string[] {
  const { events, run } = analyseScenario(scenario);
  const scripted = events.filter(({ index }) => run.trace.events[index]?.cause === null);
  return [
    ...scripted.map(({ atMs, label }) => `At ${formatDuration(atMs)}: ${label}`),
    ...scenario.edits.map(({ event }) => `With the edit of ${event}`),
  ];
}

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').split('\n');
  } catch (error) {
    throw new InputError(`${file}: Cannot read it. ${String(error)}`);
  }
}

/** The arguments of each line that starts with `kubectl`. */
function typedIn(file: string): string[][] {
  return linesOf(file).flatMap((line, index) => {
    const [program, ...words] = split(line);
    if (program !== 'kubectl') return [];
    const args = words.flatMap((word) => {
      if (typeof word === 'string') return word;
      if ('comment' in word) return [];
      if (word.op === 'glob') return word.pattern;
      throw new InputError(
        `${file}, line ${index + 1}: The lab runs kubectl without a shell, so it cannot use "${word.op}".`,
      );
    });
    return [args];
  });
}

/** What the user must know before the wait. */
function announce({ name, release, durationMs, departures, scenario }: Order, asked: Scenario): string {
  const own = profileOf(asked).versions.kubernetes;
  return [
    `${name} on Kubernetes ${BUILDS[release]}, for ${formatDuration(durationMs)}`,
    ...(own === release ? [] : [`The scenario is written for Kubernetes ${own}.`]),
    ...(hasRealKubelet(release)
      ? []
      : ["The kubelet of this release cannot run here, so the model's stands in."]),
    ...stepsOf(scenario),
    ...departures,
  ].join('\n  ');
}

/** Reads and plans every source before anything is installed or started, and prints the plans. */
export async function jobsFor(sources: readonly string[], options: JobOptions): Promise<Order[]> {
  const orders = new Map<string, Order>();
  const volrace = options.record ? builtCommand() : undefined;
  const typed = options.type === undefined ? undefined : typedIn(options.type);
  for (const [index, source] of sources.entries()) {
    const { scenario: written, durationMs } = await read(source, options);
    const { driver } = options;
    const scenario = driver ? { ...written, versions: { ...written.versions, driver } } : written;
    const release = releaseFor(scenario, options.kubernetes);
    const name = libraryEntry(source) || existsSync(source) ? parse(source).name : `scenario-${index + 1}`;
    const objection = objectionTo(choiceOn(scenario, release));
    if (objection) throw new InputError(`${name}: ${objection} Give another --kubernetes or --driver.`);
    const output = resolve(join(options.output, release, name));
    if (orders.has(output))
      throw new InputError(`Two sources are called ${name}, and would write the same files.`);
    const order = {
      ...planOf(scenario, release, options.for ?? durationMs),
      name,
      release,
      output,
      volrace,
      typed,
    };
    orders.set(output, order);
    print(announce(order, scenario));
  }
  return [...orders.values()];
}
