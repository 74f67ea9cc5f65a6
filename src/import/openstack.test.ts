import { describe, expect, test } from 'vitest';
import { FORMATS, sheetOf } from '../cluster/terminal/openstack/output.ts';
import { libraryEntry } from '../library/index.ts';
import { cloudOf } from '../versions/profiles.ts';
import { conclusionOf } from './conclusion.ts';
import { inquire, paste, pendingPod, UNAUTHORIZED } from './inquire.test-support.ts';
import { OTHER_SERVER, SERVER, VOLUME } from './read/messages/openstack-examples.test-support.ts';

// The inputs are written for these tests in upstream's wordings, and a model chose the cause that each is to give.

const PV = 'pvc-5f0c2a9e-7b1d-4c3e-9a60-2d8e4f1b7c35';
const ATTACHMENTS = `https://nova.example:8774/v2.1/servers/${SERVER}/os-volume_attachments`;
const body = (fault, message, code) => `{"${fault}": {"message": "${message}", "code": ${code}}}`;
const internal = (error) => `rpc error: code = Internal desc = ${error}`;
const refused = (error) =>
  internal(
    `[ControllerPublishVolume] Attach Volume failed with error failed to attach ${VOLUME} volume to ${SERVER} compute: ${error}`,
  );
const badRequest = (message) =>
  refused(`Bad request with: [POST ${ATTACHMENTS}], error message: ${body('badRequest', message, 400)}`);
const forbidden = (message) =>
  refused(`Request forbidden: [POST ${ATTACHMENTS}], error message: ${body('forbidden', message, 403)}`);

function described(...events) {
  const { content } = pendingPod(...events);
  return paste(content.replace('ip-10-3-4-5.ec2.internal', 'worker-2'));
}

const attachFails = (error) =>
  described(
    `Warning  FailedAttachVolume  1m (x9 over 18m)  attachdetach-controller  AttachVolume.Attach failed for volume "${PV}" : ${error}`,
  );

const PERSISTENT_VOLUME = `apiVersion: v1
kind: PersistentVolume
metadata:
  name: ${PV}
spec:
  csi:
    driver: cinder.csi.openstack.org
    volumeHandle: ${VOLUME}
status:
  phase: Released`;

const detachFails = (error) =>
  paste(`${PERSISTENT_VOLUME}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata:
  name: csi-${'5a'.repeat(32)}
  deletionTimestamp: "2024-02-16T15:11:38Z"
spec:
  attacher: cinder.csi.openstack.org
  nodeName: worker-2
  source:
    persistentVolumeName: ${PV}
status:
  attached: true
  detachError:
    message: ${JSON.stringify(error)}`);

const HELD = attachFails(
  badRequest(`Invalid volume: volume ${VOLUME} is already attached to instances: ${OTHER_SERVER}`),
);
const ORPHANED = detachFails('rpc error: code = NotFound desc = ControllerUnpublishVolume Volume not found');

const MAPPED = `Invalid volume: volume ${VOLUME} is already attached to instances: ${OTHER_SERVER}`;
const NOT_DELETED = `Failed to delete volume with name or ID '${VOLUME}':`;
const UNDELETABLE = 'Invalid volume: Volume status must be available or error or error_restoring';
const RESERVED = attachFails(
  badRequest(
    `Invalid volume: Volume ${VOLUME} status must be available or downloading to reserve, but the current status is reserved.`,
  ),
);

/** Each cause, an input that shows it, and whether a run is to be found for it. */
const CASES = [
  ['attached-elsewhere', HELD, true],
  [
    'attach-slow',
    attachFails(badRequest(`Invalid volume: volume ${VOLUME} is already attached to instances: ${SERVER}`)),
    true,
  ],
  [
    'attach-slow',
    attachFails(
      internal(
        `[ControllerPublishVolume] failed to attach volume: volume "${VOLUME}" failed to be attached within the allotted time`,
      ),
    ),
    true,
  ],
  [
    'attach-failing',
    attachFails(
      refused(
        `Expected HTTP response code [200] when accessing [POST ${ATTACHMENTS}], but got 409 instead\n${body('conflictingRequest', `Instance ${SERVER} is locked`, 409)}`,
      ),
    ),
    false,
  ],
  [
    'attach-limit',
    attachFails(forbidden('The maximum allowed number of disk devices (26) to attach has been exceeded.')),
    true,
  ],
  ['permission-denied', attachFails(forbidden("Policy doesn't allow this to be performed.")), true],
  [
    'cloud-unreachable',
    attachFails(refused(`Post "${ATTACHMENTS}": dial tcp 192.0.2.7:8774: i/o timeout`)),
    true,
  ],
  [
    'disk-missing',
    attachFails(`rpc error: code = NotFound desc = [ControllerPublishVolume] Volume ${VOLUME} not found`),
    true,
  ],
  [
    'detach-failing',
    detachFails(
      internal(
        `ControllerUnpublishVolume Detach Volume failed with error can not detach volume ${PV}, its status is reserved`,
      ),
    ),
    true,
  ],
  ['attachment-orphaned', ORPHANED, true],
  [
    'delete-blocked',
    paste(
      `E0716 18:44:09.781692       1 controller.go:1334] delete "${PV}": volume deletion failed: ${internal(`DeleteVolume failed with error Cannot delete the volume "${VOLUME}", it's still attached to a node`)}`,
    ),
    true,
  ],
  ['delete-blocked', paste(`Cannot delete the volume "${VOLUME}", it's still attached to a node`), true],
  ['attached-elsewhere', paste(`${MAPPED} (HTTP 400) (Request-ID: req-${SERVER})`), true],
  ['attach-slow', paste(`volume ${VOLUME} is not attached to ${SERVER}`), true],
  ['attach-failing', RESERVED, false],
  ['delete-blocked', paste(`${NOT_DELETED} ${UNDELETABLE} (HTTP 400)`), false],
  [
    'device-missing',
    paste(
      `E0305 10:02:11.000123    4120 nestedpendingoperations.go:348] Operation for "{volumeName:kubernetes.io/csi/cinder.csi.openstack.org^${VOLUME} podName: nodeName:}" failed. Error: MountVolume.MountDevice failed for volume "${PV}" (UniqueName: "kubernetes.io/csi/cinder.csi.openstack.org^${VOLUME}") pod "shop-0" : ${internal('Unable to find Device path for volume')}`,
    ),
    true,
  ],
];

/** The lines that were pasted are left out, and so are the ids of marks and views. */
const wordsOf = (value) =>
  JSON.stringify(value, (key, each) =>
    /^(?:lines|sources|view|id|eventId|actor|from|to)$/.test(key) ? undefined : each,
  );
const OF_AWS = /\b(?:aws|ec2|ebs|eks|cloudtrail|cloudwatch)\b/i;

describe.each(CASES)('%s on OpenStack (%#)', (id, input, hasRun) => {
  test('is found, in OpenStack’s words', async () => {
    const overview = (await inquire(input)).overview();
    expect(overview).toMatchObject({ cloud: 'openstack', volume: { id: VOLUME }, hasCluster: false });
    expect(overview.causes[0].id).toBe(id);
    expect(`${conclusionOf(overview)} ${wordsOf(overview)}`).not.toMatch(OF_AWS);
    const offered = [...overview.reading, ...overview.diagnoses.map(({ name }) => name)];
    expect(offered.filter((name) => cloudOf(libraryEntry(name).scenario).id !== 'openstack')).toEqual([]);
  });

  test('is reproduced on Cinder or not at all', async () => {
    const found = await (await inquire(input)).reproduce({ bug: null, keepNames: false });
    if (hasRun || found) expect(found?.scenario.profile).toMatch(/^cinder-/);
    expect(wordsOf(found?.observedRun ?? null)).not.toMatch(OF_AWS);
  });
});

test('the commands ask OpenStack about the volume and the server that has it', async () => {
  const { causes, nextSteps } = (await inquire(HELD)).overview();
  expect(causes[0].settle.command).toBe(`openstack volume show ${VOLUME}`);
  const commands = nextSteps.map(({ command }) => command).join('\n');
  expect(commands).toContain(`openstack server show ${OTHER_SERVER}`);
  expect(commands).toContain('logs -l app=csi-cinder-controllerplugin');
});

test('a cause quotes the message in the body of a refusal', async () => {
  const { causes } = (
    await inquire(attachFails(forbidden("Policy doesn't allow this to be performed.")))
  ).overview();
  expect(causes[0].summary).toMatch(
    /^OpenStack denies the call to attach \S+: “Policy doesn't allow this to be performed”\.$/,
  );
});

describe('kubernetes#44536', () => {
  const failed = (age, error) =>
    `  ${age}\t${age}\t1\t{controller-manager }\t\tWarning\tFailedMount\tFailed to attach volume "data" on node "worker-2" with: ${error}`;
  const events = [
    failed('20s', `volume ${VOLUME} is not attached to ${SERVER}`),
    failed(
      '17s',
      `Expected HTTP response code [200] when accessing [POST ${ATTACHMENTS}], but got 400 instead`,
    ),
    body(
      'badRequest',
      `Invalid volume: volume '${VOLUME}' status must be 'available'. Currently in 'in-use'`,
      400,
    ),
  ];

  test('is known by its Events, whose error goes on in a line of its own', async () => {
    const { diagnoses, sources } = (await inquire(paste(...events))).overview();
    expect(diagnoses).toMatchObject([{ name: 'cinder-attach-reported-failed', confidence: 'high' }]);
    expect(sources[0].unreadLines).toBe(0);
  });

  test('is not named for a release that has the fix', async () => {
    const event = `Warning  FailedMount  20s  attachdetach  AttachVolume.Attach failed for volume "data" : volume ${VOLUME} is not attached to ${SERVER}`;
    const { causes, diagnoses } = (await inquire(paste('Server Version: v1.7.2', '', event))).overview();
    expect([causes[0].id, diagnoses]).toEqual(['attach-slow', []]);
  });
});

test('a bug of one cloud is neither offered nor run for the other', async () => {
  const onAws = await inquire(
    pendingPod(UNAUTHORIZED.replace(/UnauthorizedOperation.*/, 'IncorrectState: no')),
  );
  expect(onAws.overview()).toMatchObject({ cloud: 'aws', causes: [{ id: 'attach-failing' }] });
  expect(onAws.overview().reading.filter((name) => name.startsWith('cinder-'))).toEqual([]);
  const bug = 'deleted-before-detach-confirmed';
  expect(await (await inquire(ORPHANED)).reproduce({ bug, keepNames: false })).toBeNull();
});

test('a UUID in the error of another driver is not taken for a Cinder volume', async () => {
  const error = `timed out waiting for external-attacher of dobs.csi.digitalocean.com CSI driver to attach volume ${VOLUME}`;
  expect((await inquire(attachFails(error))).observations.volumes).toEqual([]);
});

test('a volume that is refused for its status is checked in Cinder', async () => {
  const { causes } = (await inquire(RESERVED)).overview();
  expect(causes[0].settle.command).toBe(`openstack volume show ${VOLUME}`);
});

describe('a refusal that is pasted alone', () => {
  const SHOW = 'openstack volume show $VOLUME_ID';

  test.each([
    [
      `Cannot 'attach_volume' instance ${SERVER} while it is in vm_state error (HTTP 409)`,
      'attach-failing',
      SHOW,
    ],
    [`Cannot 'detach_volume' instance ${SERVER} while it is in vm_state error`, 'detach-failing', SHOW],
    ['The maximum allowed number of disk devices (26) to attach has been exceeded.', 'attach-limit', SHOW],
    [`Instance ${SERVER} is locked (HTTP 409)`, undefined, `openstack server show ${SERVER}`],
    [
      "VolumeLimitExceeded: Maximum number of volumes allowed (10) exceeded for quota 'volumes'.",
      undefined,
      'openstack limits show --absolute',
    ],
  ])('is answered for OpenStack: %s', async (text, cause, next) => {
    const overview = (await inquire(paste(text))).overview();
    expect([overview.cloud, overview.causes[0]?.id]).toEqual(['openstack', cause]);
    expect(`${conclusionOf(overview)} ${wordsOf(overview)}`).not.toMatch(OF_AWS);
    expect(overview.nextSteps.map(({ command }) => command)).toContain(next);
  });

  test('is quoted without the words of the client', async () => {
    const text = `${NOT_DELETED} BadRequestException: 400: Client Error for url: …/volumes/${VOLUME}, ${UNDELETABLE}`;
    const { observations } = await inquire(paste(text, '1 of 1 volumes failed to delete.'));
    expect(observations.events).toMatchObject([
      { kind: 'delete-failed', volume: VOLUME, reason: UNDELETABLE },
    ]);
  });

  test.each([
    'Loaded volume plugin "kubernetes.io/cinder"',
    'VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit',
    'We moved to EBS, so there is no openstack server list to run.',
  ])('is not seen in: %s', async (text) => {
    expect((await inquire(paste(text))).overview().cloud).toBe('aws');
  });
});

describe('openstack volume show', () => {
  const attachment = { attachment_id: OTHER_SERVER, server_id: SERVER, volume_id: VOLUME };
  const fields = {
    attachments: [attachment],
    id: VOLUME,
    name: PV,
    'os-vol-host-attr:host': null,
    status: 'detaching',
  };
  const printed = (format, shown = fields) => FORMATS[format](sheetOf(shown)).join('\n');
  const wrapped = printed('table').replace(/(server_id': '.{9})/, '$1 |\n|      | ');

  test.each([
    ['a table', printed('table')],
    ['a wrapped table', wrapped],
    ['JSON', printed('json')],
    ['YAML', printed('yaml')],
  ])('is read as %s', async (_, text) => {
    const inquiry = await inquire(paste(text));
    const overview = inquiry.overview();
    expect(inquiry.observations).toMatchObject({
      facts: [{ volume: VOLUME, node: SERVER, state: 'detaching' }],
      volumes: [{ pvName: PV }],
      sources: [{ unreadLines: 0 }],
    });
    expect(`${conclusionOf(overview)} ${wordsOf(overview)}`).not.toMatch(OF_AWS);
  });

  const asked = (status) =>
    paste(
      `$ openstack volume show ${VOLUME} -f yaml -c status -c attachments`,
      printed('yaml', { attachments: [], status }),
    );

  test('takes the id from the command, and shows a reserved volume as an unfinished attach', async () => {
    const overview = (await inquire(asked('reserved'))).overview();
    expect(overview).toMatchObject({ volume: { id: VOLUME }, causes: [{ id: 'attach-slow' }] });
  });

  test('is set against what Kubernetes believes, in OpenStack’s words', async () => {
    const belief = paste(`- name: kubernetes.io/csi/cinder.csi.openstack.org^${VOLUME}`);
    const overview = (await inquire(asked('available'), belief)).overview();
    expect(overview.worries.disagreements).toEqual([expect.stringContaining('attached nowhere')]);
    expect(`${conclusionOf(overview)} ${wordsOf(overview)}`).not.toMatch(OF_AWS);
  });
});
