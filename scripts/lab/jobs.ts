import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { InputError, print } from '../../src/cli/output.ts';
import { loadSource, type SourceOptions } from '../../src/cli/source.ts';
import { libraryEntry } from '../../src/library/index.ts';
import { formatDuration } from '../../src/scenario/duration.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { profileOf } from '../../src/versions/profiles.ts';
import { planOf, type Plan } from './plan.ts';
import { isRecording, readRecording } from './recording.ts';
import { BUILDS, hasRealKubelet, NEWEST_RELEASE } from './releases.ts';

export interface JobOptions extends Pick<SourceOptions, 'healthy' | 'set' | 'driver'> {
  readonly kubernetes?: string;
  readonly for?: number;
  readonly output: string;
}

export interface Order extends Plan {
  readonly name: string;
  readonly release: string;
  /** The folder of its logs. Its recording goes beside that. */
  readonly output: string;
}

async function read(
  source: string,
  { healthy, set, driver }: JobOptions,
): Promise<{ scenario: Scenario; durationMs?: number }> {
  const text = existsSync(source) && statSync(source).isFile() ? readFileSync(source, 'utf8') : '';
  return isRecording(text) ? readRecording(text) : loadSource(source, { healthy, set, driver });
}

function releaseFor(scenario: Scenario, asked: string | undefined): string {
  const own = profileOf(scenario).versions.kubernetes;
  if (asked === undefined) return own in BUILDS ? own : NEWEST_RELEASE;
  if (asked in BUILDS) return asked;
  throw new InputError(
    `The lab has no build of Kubernetes ${asked}. It has ${Object.keys(BUILDS).join(', ')}.`,
  );
}

/** What the user must know before the wait. */
function announce({ name, release, durationMs, departures }: Order, asked: Scenario): string {
  const own = profileOf(asked).versions.kubernetes;
  return [
    `${name} on Kubernetes ${BUILDS[release]}, for ${formatDuration(durationMs)}`,
    ...(own === release ? [] : [`The scenario is written for Kubernetes ${own}.`]),
    ...(hasRealKubelet(release)
      ? []
      : ["The kubelet of this release cannot run here, so the model's stands in."]),
    ...departures,
  ].join('\n  ');
}

/** Reads and plans every source before anything is installed or started, and prints the plans. */
export async function jobsFor(sources: readonly string[], options: JobOptions): Promise<Order[]> {
  const orders = new Map<string, Order>();
  for (const [index, source] of sources.entries()) {
    const { scenario, durationMs } = await read(source, options);
    const release = releaseFor(scenario, options.kubernetes);
    const name = libraryEntry(source) || existsSync(source) ? parse(source).name : `scenario-${index + 1}`;
    const output = resolve(join(options.output, release, name));
    if (orders.has(output))
      throw new InputError(`Two sources are called ${name}, and would write the same files.`);
    const order = { ...planOf(scenario, release, options.for ?? durationMs), name, release, output };
    orders.set(output, order);
    print(announce(order, scenario));
  }
  return [...orders.values()];
}
