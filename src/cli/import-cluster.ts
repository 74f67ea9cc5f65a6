import { startFromCluster, type ClusterOptions, type ClusterStart } from '../import/cluster/index.ts';
import { differenceLines, foundWords, HEADINGS, stateWords } from '../import/cluster/words.ts';
import { mayStartFromCluster } from '../import/diagnose/clouds.ts';
import type { Observations } from '../import/observations.ts';
import { analyseScenario } from '../judge/analyse.ts';
import { quote } from '../scenario/error.ts';
import { encodeLink } from '../scenario/link.ts';
import { inWords } from '../scenario/text.ts';
import { writeScenario } from '../scenario/write.ts';
import { alignColumns, InputError, section } from './output.ts';

const MOST_NAMES = 20;

/** Null if the input has no cluster, and none is to be drained. */
export function clusterIn(observations: Observations, options: ClusterOptions): ClusterStart | null {
  const start = mayStartFromCluster(observations) ? startFromCluster(observations, options) : null;
  if (options.drain === undefined || start?.drained === options.drain) return start;
  if (!start)
    throw new InputError('--drain needs a dump or manifests with an EBS volume, and this input has none.');
  const known = inWords(
    start.nodes.map(({ name }) => name),
    6,
  );
  throw new InputError(`This cluster has no node ${quote(options.drain)}. It has ${known}.`);
}

/**
 * The shape is public. The cluster's scenario also replaces the fitted one after a drain, and when the input is only a dump
 * whose state the run reaches.
 */
export function clusterAsJson(start: ClusterStart | null, isAlone: boolean) {
  if (!start) return { cluster: null };
  const { nowMs, troubled, differences, remarks, realNames, drained } = start;
  const scenario = writeScenario(start.scenario);
  const leftOut = [start.cut ?? [], remarks.leftOut].flat();
  const assumed = [...remarks.history, ...remarks.settings];
  return {
    ...((drained !== null || (isAlone && differences.length === 0)) && {
      scenario,
      contradictions: differences,
    }),
    cluster: { scenario, nowMs, troubled, differences, assumed, leftOut, realNames },
  };
}

export function clusterAsLines(start: ClusterStart | null, base: string): string[] {
  if (!start) return [];
  const { scenario, nowMs, remarks, realNames, drained, differences } = start;
  const { verdict, summary } = analyseScenario(scenario);
  const state = { scenario, verdict, playheadMs: nowMs, selection: null, view: 'cluster' } as const;
  const names = realNames.slice(0, MOST_NAMES).map(({ model, real }) => [model, real]);
  const more = realNames.length - names.length;
  const run = differences.length > 0 ? 'The closest run' : 'The run';
  return [
    ...section('Your cluster', [foundWords(start), start.cut ?? [], stateWords(start)].flat()),
    ...section(HEADINGS.differences, differenceLines(start)),
    ...section(HEADINGS.history, remarks.history),
    ...section(HEADINGS.settings, remarks.settings),
    ...section(HEADINGS.leftOut, remarks.leftOut),
    ...section(HEADINGS.realNames, [
      ...alignColumns(names),
      ...(more > 0 ? [`and ${more} more, which --json lists`] : []),
    ]),
    ...section(drained === null ? run : `${run}, with ${drained} drained`, [
      `${verdict}: ${summary}`,
      encodeLink(state, base),
    ]),
  ];
}
