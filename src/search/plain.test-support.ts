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
