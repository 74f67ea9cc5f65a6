import { Inquiry, isDumpAlone } from '../import/inquiry.ts';
import type { ClockOffsets, Observations, SourceReport } from '../import/observations.ts';
import { describeContents } from '../import/read/bytes/skipping.ts';
import { observe, readSources } from '../import/read/index.ts';
import { quote } from '../scenario/error.ts';
import { counted, inWords } from '../scenario/text.ts';
import { usualBase } from './commands.ts';
import { clusterAsJson, clusterAsLines, clusterIn } from './import-cluster.ts';
import { inputNamed } from './import-inputs.ts';
import { importAsJson, importAsLines, MOST_VOLUMES } from './import-report.ts';
import { InputError, printJson, warn, writeLines } from './output.ts';

const MOST_LISTED = 10;

export interface ImportOptions {
  readonly json?: boolean;
  readonly volume?: string;
  readonly offset?: ClockOffsets;
  readonly keepNames?: boolean;
  readonly drain?: string;
}

/** Tells what was skipped and refused. Throws if nothing was read. */
function tellOfSources(sources: Observations['sources']): void {
  const noteOn = ({ name, refusal, contents }: SourceReport) => {
    const note = refusal ?? (contents && describeContents(contents));
    return note ? [`${name}: ${note}`] : [];
  };
  const inner = sources.filter(({ within }) => within !== undefined).flatMap(noteOn);
  const notes = [
    ...inner.slice(0, MOST_LISTED),
    ...(inner.length > MOST_LISTED
      ? [`${counted(inner.length - MOST_LISTED, 'more file')} could not be read.`]
      : []),
    ...sources.filter(({ within }) => within === undefined).flatMap(noteOn),
  ];
  const fatal = sources.every(({ refusal }) => refusal !== null) ? notes.pop() : undefined;
  for (const note of notes) warn(note);
  if (fatal !== undefined) throw new InputError(fatal);
}

/** An offset for a file, a folder or an archive goes to every clock in it. */
function offsetsByClock({ clocks, sources }: Observations, typed: ClockOffsets): ClockOffsets {
  const entries = Object.entries(typed).flatMap(([name, ms]) => {
    const meant = clocks.filter(({ id, source }) =>
      [id, sources[source]?.name, sources[source]?.within].includes(name),
    );
    if (meant.length > 0) return meant.map(({ id }) => [id, ms] as const);
    const known =
      inWords(
        clocks.map(({ id }) => JSON.stringify(id)),
        MOST_LISTED,
      ) || 'none';
    throw new InputError(
      `${quote(name)} is not a file with timed lines, or a clock. The clocks are: ${known}.`,
    );
  });
  return Object.fromEntries(entries);
}

function volumeNamed({ volumes }: Observations, name: string): string {
  const volume = volumes.find(
    ({ id, names, claim }) => id === name || claim === name || names.includes(name),
  );
  if (!volume)
    throw new InputError(`These logs have no volume ${quote(name)}. Leave out --volume to list theirs.`);
  return volume.id;
}

export async function importLogs(files: readonly string[], options: ImportOptions): Promise<void> {
  const reading = await readSources(await Promise.all(files.map(inputNamed)));
  const asWritten = observe(reading);
  tellOfSources(asWritten.sources);

  const observations = options.offset
    ? observe(reading, offsetsByClock(asWritten, options.offset))
    : asWritten;
  const volume = options.volume === undefined ? undefined : volumeNamed(observations, options.volume);
  const cluster = clusterIn(observations, { ...options, volume });
  if (cluster?.drained && !options.json)
    return writeLines('stdout', clusterAsLines(cluster, usualBase()).slice(1));
  const inquiry = new Inquiry(observations, volume);
  const overview = inquiry.overview();
  // Of many volumes with no trouble, none stands for the logs more than another.
  const isArbitrary =
    volume === undefined && !overview.volume.troubled && overview.volumes.length > MOST_VOLUMES;
  const reproduction =
    isArbitrary || isDumpAlone(overview)
      ? undefined
      : await inquiry.reproduce({ bug: null, keepNames: options.keepNames ?? false });
  if (options.json)
    return printJson({
      ...importAsJson(
        inquiry,
        volume === undefined ? inquiry.cases : [inquiry.subject],
        reproduction ?? null,
      ),
      ...clusterAsJson(cluster, isDumpAlone(overview)),
    });
  const base = usualBase();
  writeLines('stdout', [...importAsLines(overview, reproduction, base), ...clusterAsLines(cluster, base)]);
}
