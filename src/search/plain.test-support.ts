import { createPod, deletePod, onVolume, scenarioWith, WEB_0 } from '../analysis/play.test-support.ts';
import { findRaces } from './find.ts';
import { performJob } from './jobs.ts';
import { SEARCH_FAULTS } from './moves.ts';

const restart = [deletePod('5s'), createPod('40s', 'node-a')];
const move = [deletePod('5s'), createPod('40s', 'node-b')];

/** Everyday operations on default timings, with no edit and no fault, by the founding bug that lurks in each. */
export const PLAIN = {
  'stale-device-path': scenarioWith({ profile: 'openshift-4.1', actions: restart }),
  'volume-in-use': scenarioWith({ profile: 'openshift-3.3', actions: move }),
  'delete-before-detach': scenarioWith({
    profile: 'openshift-3.3',
    actions: [deletePod('5s'), onVolume('50s', 'delete-claim')],
  }),
  'throttled-detach': scenarioWith({
    profile: 'openshift-3.9',
    actions: [deletePod('5s'), onVolume('50s', 'delete-claim')],
  }),
  'kubelet-stopped': scenarioWith({
    profile: 'openshift-3.4',
    pods: [{ ...WEB_0, owner: 'deployment' }],
    actions: [deletePod('5s')],
  }),
};

export const inPlace = (job) => Promise.resolve(performJob(job));

export function searchOf(scenario, options = {}) {
  return { scenario, faults: SEARCH_FAULTS, finding: null, runs: 500, seed: 1, ...options };
}

export function find(scenario, options) {
  return findRaces(searchOf(scenario, options), [inPlace]);
}

/** What marks each founding bug. */
const FINDINGS = {
  'stale-device-path': ['ghost-attachment', 'stale-device-path', 'pod-stuck'],
  'volume-in-use': ['forgotten-attachment', 'retry-storm', 'pod-stuck'],
  'delete-before-detach': ['pv-failed'],
  'throttled-detach': ['forgotten-attachment', 'volume-leaked'],
  'kubelet-stopped': ['pod-stuck', 'detach-while-mounted', 'attachment-stuck'],
};

export function hasFindingsOf(name) {
  return ({ findings }) => FINDINGS[name].every((kind) => findings.some((finding) => finding.kind === kind));
}

export function findUntil(isWanted, search, workers) {
  const found = new AbortController();
  const onProgress = ({ races }) => races.some(isWanted) && found.abort();
  return findRaces(search, workers, { onProgress, signal: found.signal });
}
