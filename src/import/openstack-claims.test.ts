import { describe, expect, test } from 'vitest';
import { conclusionOf, whyNoFit } from './conclusion.ts';
import { inquire, paste } from './inquire.test-support.ts';
import { Inquiry } from './inquiry.ts';
import { OTHER_SERVER, SERVER, VOLUME } from './read/messages/openstack-examples.test-support.ts';

// A model wrote these inputs in upstream's wordings, and a model chose what each is to give.

const overviewOf = async (...lines) => (await inquire(paste(...lines))).overview();
const causeOf = async (...lines) => (await overviewOf(...lines)).causes[0];
const logged = (message) => `E0716 18:44:09.781692       1 controllerserver.go:210] ${message}`;
const notAttached = (error) =>
  logged(`Failed to AttachVolume: failed to attach ${VOLUME} volume to ${SERVER} compute: ${error}`);
const fromClient = (path, error) =>
  `ConflictException: 409: Client Error for url: https://nova.example/v2.1/servers/${SERVER}/${path}, ${error}`;
const mapped = (...servers) =>
  `Invalid volume: volume ${VOLUME} is already attached to instances: ${servers.join(' ')}`;
const typedDelete = (error) => `Failed to delete volume with name or ID '${VOLUME}': ${error}`;

const SHOW_VOLUME = `openstack volume show ${VOLUME}`;
const SHOW_SERVER = `openstack server show ${SERVER}`;
const SHOW_LIMITS = 'openstack limits show --absolute';
const LOCKED = `Instance ${SERVER} is locked`;
const IN_ERROR = `Cannot 'attach_volume' instance ${SERVER} while it is in vm_state error`;
const UNDELETABLE = 'Invalid volume: Volume status must be available or error';
const STILL_ATTACHED = `cannot delete the volume "${VOLUME}", it's still attached to a node`;
const TOO_MANY = "Maximum number of volumes allowed (10) exceeded for quota 'volumes'.";

describe('a volume that is attached already', () => {
  test.each([
    `${mapped(SERVER)} (HTTP 400)`,
    `Warning  FailedAttachVolume  1m  attachdetach-controller  AttachVolume.Attach failed for volume "data" : ${mapped(SERVER)}`,
    notAttached(
      `Invalid volume: Volume ${VOLUME} status must be available or downloading to reserve, but the current status is in-use.`,
    ),
  ])('is not said to be elsewhere unless both servers are named: %s', async (text) => {
    const { causes, observedRun } = await overviewOf(text);
    expect(causes[0]).toMatchObject({
      title: 'Attached already',
      summary: expect.stringContaining('may be the server that the attach was for, or another'),
      outlook: expect.stringMatching(/^If it is the same server/),
    });
    expect(JSON.stringify([causes[0].evidence, observedRun])).not.toMatch(/elsewhere|another server/);
  });

  test.each([
    [[SERVER], 'The attach does not finish'],
    [[OTHER_SERVER, SERVER], 'The attach does not finish'],
    [[OTHER_SERVER], 'Attached elsewhere'],
  ])('is placed by the server that the driver names: %s', async (servers, title) => {
    expect((await causeOf(notAttached(mapped(...servers)))).title).toBe(title);
  });
});

test.each([
  [IN_ERROR, 'attach-failing'],
  [notAttached(IN_ERROR), 'attach-failing'],
  [notAttached(LOCKED), 'attach-failing'],
  [notAttached(`Instance ${SERVER} could not be found.`), 'attach-failing'],
  [`Instance ${SERVER} is in an invalid state for 'attach_volume'`, 'attach-failing'],
  [`Cannot 'detach_volume' instance ${SERVER} while it is in task_state migrating`, 'detach-failing'],
  [fromClient('os-volume_attachments', LOCKED), 'attach-failing'],
  [fromClient(`os-volume_attachments/${VOLUME}`, LOCKED), 'detach-failing'],
])('a refusal for the server points at the server, and at no library bug: %s', async (text, id) => {
  expect(await overviewOf(text)).toMatchObject({
    causes: [{ id, settle: { command: SHOW_SERVER } }],
    reading: [],
    diagnoses: [],
  });
});

describe('a refusal that does not tell its call', () => {
  const OVER_QUOTA = 'OpenStack refuses a call, since it would exceed a quota.';

  test.each([
    [`${LOCKED} (HTTP 409)`, 'Nova refuses a call, since the server is locked.'],
    [`VolumeLimitExceeded: ${TOO_MANY} (HTTP 413)`, OVER_QUOTA],
    [
      'Requested volume or snapshot exceeds allowed gigabytes quota. Requested 20G, quota is 50G and 40G has been consumed.',
      OVER_QUOTA,
    ],
    [
      'Quota exceeded for cores, ram: Requested 8, 16384, but already used 20, 51200 of 20, 51200 cores, ram',
      OVER_QUOTA,
    ],
  ])('is read, and no step is blamed: %s', async (text, said) => {
    const overview = await overviewOf(text);
    expect(overview).toMatchObject({ cloud: 'openstack', causes: [], sources: [{ unreadLines: 0 }] });
    expect(conclusionOf(overview)).toBe(`${said} These lines are too little to blame a volume.`);
  });

  test.each([
    [LOCKED, SHOW_SERVER],
    [TOO_MANY, SHOW_LIMITS],
  ])('asks only about what it names: %s', async (text, command) => {
    expect((await overviewOf(text, text)).nextSteps).toMatchObject([{ command }]);
  });

  test('is the reason of the step that the driver names', async () => {
    expect(await causeOf(logged(`Failed to CreateVolume: ${TOO_MANY}`))).toMatchObject({
      id: 'provisioning-failed',
      summary: expect.stringContaining('exceeded for quota'),
      settle: { command: SHOW_LIMITS },
    });
  });
});

test.each([
  [logged(`Failed to DeleteVolume: ${STILL_ATTACHED}`), SHOW_VOLUME],
  [typedDelete('Invalid input received'), SHOW_VOLUME],
  [logged(`Failed to DetachVolume: Volume ${VOLUME} could not be found.`), SHOW_VOLUME],
  [notAttached('can not get device path of volume data, its status is reserved'), SHOW_VOLUME],
  ["Unable to detach volume. Volume status must be 'in-use'", 'openstack volume show $VOLUME_ID'],
])('what Cinder has is checked in Cinder: %s', async (text, command) => {
  expect((await causeOf(text)).settle.command).toBe(command);
});

test.each([
  [[typedDelete(UNDELETABLE)], /openstack command, which does not try again/],
  [[UNDELETABLE], /does not say who made the call/],
  [[IN_ERROR], /does not say who made the call/],
  [[fromClient(`os-volume_attachments/${VOLUME}`, LOCKED)], /does not say who made the call/],
  [[notAttached(IN_ERROR)], /^It is tried again and again/],
  [
    [logged(`Failed to DeleteVolume: ${STILL_ATTACHED}`), typedDelete(UNDELETABLE)],
    /^The delete is tried again/,
  ],
])('only a call that Kubernetes made is said to be retried: %s', async (lines, outlook) => {
  expect((await causeOf(...lines)).outlook).toMatch(outlook);
});

test.each([
  [typedDelete(UNDELETABLE), 'OpenStack'],
  [IN_ERROR, 'OpenStack'],
  [notAttached(IN_ERROR), 'Driver'],
])('only a line in the driver’s words is drawn as the driver’s: %s', async (text, title) => {
  expect((await overviewOf(text)).observedRun.lanes).toMatchObject([{ title }]);
});

test('a delete that was typed by hand is laid to no run of Kubernetes, and to no library bug', async () => {
  const inquiry = await inquire(paste(typedDelete(UNDELETABLE)));
  expect(await inquiry.reproduce({ bug: null, keepNames: false })).toBeNull();
  expect(inquiry.overview().reading).toEqual([]);
  expect(whyNoFit(inquiry.overview())).toContain('typed by hand');
});

describe('a lone snapshot', () => {
  const attachments = [{ server_id: SERVER, volume_id: VOLUME }];
  const shown = (status, more = { attachments }) => JSON.stringify({ id: VOLUME, status, ...more });
  const RULE = '+----+------+--------+------+-------------+';
  const listed = (status, server) =>
    [
      RULE,
      '| ID | Name | Status | Size | Attached to |',
      RULE,
      `| ${VOLUME} | data | ${status} | 1 | Attached to ${server} on /dev/vdb  |`,
      RULE,
    ].join('\n');
  const row = { ID: VOLUME, Name: 'data', Status: 'detaching', Size: 1, 'Attached to': attachments };
  const onEbs = { VolumeId: 'vol-0c4d5e6f708192a3b', InstanceId: 'i-0aa11bb22cc33dd44', State: 'detaching' };

  test.each([
    ['volume show', shown('detaching')],
    ['volume list', listed('detaching', SERVER)],
    ['volume list, with the name of the server', listed('detaching', 'worker-2')],
    ['volume list -f json', JSON.stringify([row], null, 2)],
    [
      'describe-volumes',
      JSON.stringify({ Volumes: [{ VolumeId: onEbs.VolumeId, State: 'in-use', Attachments: [onEbs] }] }),
    ],
  ])('of a detach leaves open whether it is stuck: %s', async (_, text) => {
    const overview = await overviewOf(text);
    expect(conclusionOf(overview)).toMatch(/^It may be that the detach of .* has begun and not finished\.$/);
    expect(overview).toMatchObject({
      causes: [{ confidence: 'low', outlook: expect.stringMatching(/^A snapshot cannot tell/) }],
      sources: [{ unreadLines: 0 }],
    });
  });

  test.each([
    ['error_extending', attachments, 'resize-failed', 'resize'],
    ['error_deleting', [], 'delete-blocked', 'delete'],
  ])('in status %s names the step that has failed, and no library bug', async (status, some, id, step) => {
    expect(await overviewOf(shown(status, { attachments: some }))).toMatchObject({
      causes: [
        {
          id,
          summary: `The ${step} of ${VOLUME} has failed in Cinder.`,
          outlook: expect.stringContaining(`refuses another ${step}`),
          settle: { command: SHOW_VOLUME },
        },
      ],
      reading: [],
    });
  });

  test('in error_deleting is doubted beside one in another status', async () => {
    const [failed, reset] = ['error_deleting', 'available'].map((status) =>
      shown(status, { attachments: [] }),
    );
    expect(await causeOf(failed, reset)).toMatchObject({
      confidence: 'low',
      outlook: expect.stringMatching(/^It may be over/),
    });
  });

  test('in error_deleting explains the deletes that are refused since', async () => {
    const snapshot = shown('error_deleting', { attachments: [] });
    const cause = await causeOf(typedDelete(UNDELETABLE), snapshot);
    expect(cause.summary).toContain('has failed in Cinder');
    expect(cause.evidence).toHaveLength(2);
  });

  test.each([
    ['error', []],
    ['maintenance', attachments],
    ['deleting', []],
  ])('in status %s is not said to be well', async (status, some) => {
    expect(conclusionOf(await overviewOf(shown(status, { attachments: some })))).toBe(
      `A snapshot shows “OpenStack says ${status}”. These lines are too little to blame a volume.`,
    );
  });

  test('in a bad status is not hidden by a healthy volume above it', async () => {
    const table = listed('in-use', SERVER).split('\n');
    const inquiry = await inquire(
      paste(...table.toSpliced(-1, 0, `| ${OTHER_SERVER} | old | error | 5 | |`)),
    );
    const overview = inquiry.overview();
    expect(conclusionOf(overview)).toContain('OpenStack says error');
    expect(conclusionOf(new Inquiry(inquiry.observations, VOLUME).overview())).toMatch(
      /wrong with this volume\.$/,
    );
    expect(overview.volumes.map(({ label }) => label)).toEqual(['OpenStack says error', null]);
  });

  test('in error_deleting is not hidden by a healthy volume above it either', async () => {
    const table = listed('in-use', SERVER)
      .split('\n')
      .toSpliced(-1, 0, `| ${OTHER_SERVER} | old | error_deleting | 5 | |`);
    expect(conclusionOf(await overviewOf(...table))).toBe(
      `The delete of ${OTHER_SERVER} has failed in Cinder.`,
    );
  });

  test('as a list has every line counted', async () => {
    const { sources } = await overviewOf(listed('in-use', SERVER));
    expect(sources).toMatchObject([{ lines: 5, understoodLines: 5 }]);
  });

  test('of a volume in use shows nothing wrong', async () => {
    expect(conclusionOf(await overviewOf(listed('in-use', SERVER)))).toBe(
      'These lines show nothing going wrong.',
    );
  });
});
