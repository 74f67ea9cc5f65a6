import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../../judge/judge.ts';
import { LIBRARY, libraryEntry } from '../../../library/index.ts';
import { cinderArbitrary } from '../../../scenario/arbitraries.test-support.ts';
import { readScenario } from '../../../scenario/read.ts';
import { CINDER_PROFILES } from '../../../versions/presets.ts';
import { onVersions } from '../../../versions/profiles.ts';
import { readLogs } from '../logs.test-support.ts';
import { logsOf } from '../run-logs.ts';

/** A node's name that a random scenario can have, and made-up ids, in which "ec2" is three digits. */
const NOT_WORDS = /ip-10-0-0-1\.ec2\.internal|\b[0-9a-f]{4,}\b/g;

function expectOwnWords(scenario) {
  const { lines, postings, savedErrors } = logsOf(judge(scenario));
  const texts = [
    ...lines.map(({ source, header, message, caution }) => `${source} ${header} ${message} ${caution}`),
    ...postings.map(({ from, reason, message, caution }) => `${from} ${reason} ${message} ${caution}`),
    ...savedErrors.map(({ text }) => text),
  ].map((text) => text.replace(NOT_WORDS, ''));
  expect(texts.filter((text) => /aws|ec2|ebs|vol-0|undefined|Force flag/i.test(text))).toEqual([]);
}

const ENTRIES = LIBRARY.filter(({ name }) => name.startsWith('cinder-'));

test.each(CINDER_PROFILES)('on %s, the library’s runs say nothing of AWS', (profile) => {
  for (const { scenario } of ENTRIES) expectOwnWords(onVersions(scenario, { profile }));
});

test('no random run on Cinder says anything of AWS', () => {
  fc.assert(fc.property(cinderArbitrary, expectOwnWords), { numRuns: 30 });
});

/** In the short names, `AWS` stands for the in-tree id, which on Cinder is the volume's UUID. */
function logsOn(profile, fields) {
  const nodes = [{ name: 'node-a' }, { name: 'node-b' }];
  return withShortId(readScenario({ version: 1, profile, nodes, volumes: [{ name: 'data' }], ...fields }));
}

function withShortId(scenario) {
  const logs = readLogs(scenario);
  const named = (text) => text?.replaceAll('AWS', 'VOL');
  return { ...logs, first: (each) => named(logs.first(each)), event: (each) => named(logs.event(each)) };
}

const ARRIVES = { at: '20s', do: 'create-pod', pod: 'web-1', node: 'node-b', volumes: ['data'] };
const HELD = { actions: [{ at: '1s', do: 'openstack-attach', volume: 'data', node: 'node-a' }, ARRIVES] };
const RUNNING = { pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }] };
const struck = (fault) => ({ actions: [ARRIVES], faults: [{ ...fault, from: '0s' }] });

describe('the in-tree plugin', () => {
  test('reports an attach that is under way as failed (kubernetes#44536)', () => {
    const { first, lines } = withShortId(libraryEntry('cinder-attach-reported-failed').scenario);
    expect(first(/^Attach operation/)).toBe(
      'Attach operation successful: volume "VOL" attached to node "I-A".',
    );
    expect(first(/^Attach volume/)).toBe(
      'Attach volume "VOL" to instance "I-A" failed with volume VOL is not attached to I-A',
    );
    expect(lines.find(({ message }) => message.startsWith('Attach volume')).caution).toMatch(
      /has not failed/,
    );
    expect(first(/^Attach volume.*Expected/)).toContain(
      `Expected HTTP response code [200] when accessing [POST …/servers/I-A/os-volume_attachments], but got 400 instead\n{"badRequest": {"message": "Invalid volume: volume 'VOL' status must be 'available'. Currently in 'attaching'", "code": 400}}`,
    );
  });

  test('posts Cinder’s refusal of a delete, and from 1.5 its own (kubernetes#31511)', () => {
    const { scenario } = libraryEntry('cinder-delete-before-detach');
    expect(withShortId(scenario).event(/VolumeFailedDelete/)).toMatch(
      /^Warning VolumeFailedDelete Delete of volume "V" failed: .*\[DELETE …\/volumes\/VOL\], but got 400 instead\n.*Volume status must be available or error/,
    );
    expect(withShortId(onVersions(scenario, { profile: 'cinder-openshift-3.5' })).event(/VolumeDelete/)).toBe(
      `Normal VolumeDelete Cannot delete the volume "VOL", it's still attached to a node`,
    );
  });

  test('names the server that has the volume', () => {
    expect(logsOn('cinder-openshift-3.3', HELD).first(/^Attach volume/)).toContain(
      'Disk "VOL" is attached to a different compute: "I-A", should be detached before proceeding',
    );
  });

  test('finds a Cinder disk in the kubelet', () => {
    expect(logsOn('cinder-openshift-3.3', { actions: [ARRIVES] }).first(/^Successfully found/)).toBe(
      'Successfully found attached Cinder disk "VOL".',
    );
  });
});

describe('the CSI driver', () => {
  test('fails the detach of a deleted volume (cloud-provider-openstack#381)', () => {
    const { first, lines } = withShortId(libraryEntry('cinder-delete-overtakes-poll').scenario);
    expect(first(/^Error processing.*NotFound/)).toBe(
      'Error processing "VA-A": failed to detach: rpc error: code = NotFound desc = ControllerUnpublishVolume Volume not found',
    );
    expect(first(/^Failed to.*Resource/)).toBe('Failed to DetachVolume: Resource not found');
    expect(lines.map(({ source }) => source)).toContain('cinder-csi-plugin');
  });

  test.each([
    [
      'cinder-csi-2019',
      HELD,
      'GRPC error: rpc error: code = Internal desc = ControllerPublishVolume Attach Volume failed with error disk VOL is attached to a different instance (I-A)',
    ],
    [
      'cinder-csi-2026',
      HELD,
      '[ID:…] GRPC error: rpc error: code = Internal desc = [ControllerPublishVolume] Attach Volume failed with error failed to attach VOL volume to I-B compute: Expected HTTP response code [200] when accessing [POST …/servers/I-B/os-volume_attachments], but got 400 instead: {"badRequest": {"message": "Invalid volume: volume VOL is already attached to instances: I-A", "code": 400}}',
    ],
    [
      'cinder-csi-2026',
      struck({ kind: 'slow-cloud', operation: 'attach', takes: '100s' }),
      '[ID:…] GRPC error: rpc error: code = Internal desc = [ControllerPublishVolume] failed to attach volume: volume "VOL" failed to be attached within the allotted time',
    ],
    [
      'cinder-csi-2019',
      struck({ kind: 'denied', call: 'AttachVolume' }),
      `GRPC error: rpc error: code = Internal desc = ControllerPublishVolume Attach Volume failed with error failed to attach VOL volume to I-B compute: Request forbidden: [POST …/servers/I-B/os-volume_attachments], error message: {"forbidden": {"message": "Policy doesn't allow … to be performed.", "code": 403}}`,
    ],
  ])('on %s, words a failed publish (%#)', (profile, fields, line) => {
    expect(logsOn(profile, fields).first(/GRPC error/)).toBe(line);
  });

  test('fails to stage a volume whose device is late', () => {
    const { event, lines } = logsOn('cinder-csi-2019', struck({ kind: 'udev-lag', lag: '100s' }));
    expect(event(/FailedMount/)).toBe(
      'Warning FailedMount MountVolume.MountDevice failed for volume "V" : rpc error: code = Internal desc = Unable to find Device path for volume',
    );
    expect(lines.map(({ source }) => source)).toContain('cinder-csi-plugin on node-b');
  });

  test('lets the attacher notice a detach by hand', () => {
    const { first } = logsOn('cinder-csi-2026', {
      ...RUNNING,
      actions: [
        { at: '1s', do: 'stop-instance', node: 'node-a' },
        { at: '90s', do: 'openstack-detach', volume: 'data' },
      ],
    });
    expect(first(/do not match/)).toMatch(
      /VolumeAttachment="VA-A" volumeHandle="VOL" attachedStatus=true found=false$/,
    );
  });
});
