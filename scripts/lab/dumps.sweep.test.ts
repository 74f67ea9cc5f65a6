import { expect, test } from 'vitest';
import { startFrom } from '../../src/import/cluster/dumps.test-support.ts';
import { writeScenarioText } from '../../src/scenario/write.ts';
import { profileOf } from '../../src/versions/profiles.ts';
import { committed, RECORDING_NAMES } from './committed.ts';
import { committedEvidence } from './evidence.ts';

const RESTARTED = [
  /In the run the VolumeAttachment .* is being deleted/,
  'A restarted controller has an attachment that no Node lists, and no step restarts the controller',
];

/** The dumps that do not come to the same state, by recording and place in it, with the first difference and the reason. */
const NOT_REACHED = {
  '1.20/controller-restart-attaching 0': RESTARTED,
  '1.21/controller-restart-attaching 0': RESTARTED,
  '1.34/controller-restart-attaching 0': RESTARTED,
  '1.24/force-detach-healthy-node 1': [
    /In your cluster the VolumeAttachment .* is being deleted/,
    'The dump gives no version, and on the newest release a detach from a Ready node is not forced',
  ],
  '1.25/detach-error-same-node 0': [
    /In your cluster node-a has .* in volumesAttached/,
    'The dump gives no version, and on the newest release a volume whose detach failed is not listed again',
  ],
  '1.34/generated-07 0': [
    /In the run the VolumeAttachment .* is being deleted/,
    'A pod was force-deleted during its attach, and the controller put off the detach for minutes. In the run it begins at once',
  ],
};

const dumps = RECORDING_NAMES.flatMap((name) =>
  committedEvidence(name).map(({ dump }, place) => [`${name} ${place}`, name, dump]),
);

test('every dump that is listed as not reached exists', () => {
  expect(dumps.map(([id]) => id)).toEqual(expect.arrayContaining(Object.keys(NOT_REACHED)));
});

test.each(dumps)(
  'the real dump %s gives a scenario in its state, unless it is listed',
  async (id, name, dump) => {
    const start = await startFrom(dump, {});
    expect(start !== null).toBe(/^ {2}kind: (?:PersistentVolume|VolumeAttachment)/m.test(dump));
    if (!start) return;
    const { scenario, differences, troubled } = start;
    const [difference] = NOT_REACHED[id] ?? [];
    expect(differences.slice(0, 1)).toEqual(difference ? [expect.stringMatching(difference)] : []);
    if (troubled.length === 0) expect(scenario.faults).toEqual([]);
    expect(writeScenarioText(scenario)).not.toMatch(/lab-|pvc-|vol-|web-|us-east/);

    const performed = committed(name).scenario;
    if (/kubeletVersion: v/.test(dump))
      expect(profileOf(scenario).versions.kubernetes).toBe(name.split('/')[0]);
    const settingsOf = ({ workloads }) =>
      workloads.map(({ strategy, disruptionBudget }) => [strategy, disruptionBudget]);
    expect(settingsOf(performed)).toEqual(expect.arrayContaining(settingsOf(scenario)));
  },
);
