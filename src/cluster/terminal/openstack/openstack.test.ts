import { describe, expect, test } from 'vitest';
import { judge } from '../../../judge/judge.ts';
import { libraryEntry } from '../../../library/index.ts';
import { idsOf } from '../../identities.ts';
import { complete } from '../complete.ts';
import { NOT_MODELLED } from '../shell.ts';
import { promptAt, sessionAt } from '../terminal.test-support.ts';
import { cinderRun } from './openstack.test-support.ts';

const run = cinderRun();
const ids = idsOf(run);
const [DATA, SPARE] = [ids.disk('data'), ids.disk('spare')];
const [A, B] = [ids.instance('node-a'), ids.instance('node-b')];
const prompt = (own = run) => promptAt(own, 10_000);
const statusOf = (disk) => `openstack volume show ${disk} -f value -c status`;

describe('looking', () => {
  test('Nova lists a volume on its server before Cinder lists the attachment', () => {
    const type = prompt();
    type(`openstack server add volume node-b ${SPARE}`);
    expect(type(`openstack volume show ${SPARE} -f value -c attachments`)).toBe('[]');
    const [, heading, , row] = type('openstack server volume list node-b').split('\n');
    expect(heading.replace(/ +/g, ' ')).toBe(
      '| Device | Server ID | Volume ID | Tag | Delete On Termination? | Attachment ID | BlockDeviceMapping UUID |',
    );
    expect(row).toContain(`| /dev/vdb | ${B} | ${SPARE} |`);
  });

  test('a list is a table, with its columns in their own order', () => {
    expect(prompt()('openstack volume list -c attached_to -c Status').split('\n')).toEqual([
      '+-----------+---------------------------------+',
      '| Status    | Attached to                     |',
      '+-----------+---------------------------------+',
      '| in-use    | Attached to node-a on /dev/vdb  |',
      '| available |                                 |',
      '+-----------+---------------------------------+',
    ]);
  });

  test.each([
    ['volume list --status available -f value -c ID -c Status', `${SPARE} available`],
    ['volume list --status error', ''],
    ['volume list --status error -f json', '[]'],
    [`volume show ${ids.pv('data')} -f json -c id`, `{\n  "id": "${DATA}"\n}`],
    [`volume show ${SPARE} -f yaml -c status -c attachments`, 'attachments: []\nstatus: available'],
    [`--os-cloud main volume show ${DATA} -f value -c created_at`, '…'],
    ['server list --status active -f value -c Name', 'node-a\nnode-b'],
    [`server show ${A} -f value -c volumes_attached`, `[{'id': '${DATA}', 'delete_on_termination': False}]`],
    ['server volume list node-a -f value', `/dev/vdb ${A} ${DATA} None False … …`],
    [`server volume list ${B} -f json`, '[]'],
  ])('openstack %s', (command, output) => {
    expect(prompt()(`openstack ${command}`)).toBe(output);
  });

  test.each([
    ['volume show data', 1, 'No Volume found for data'],
    ['server volume list', 2, 'error: the following arguments are required: <server>'],
    ['server volume list node-c', 1, 'No Server found for node-c'],
    ['server stop node-c', 1, 'No Server found for node-c'],
    ['server add volume node-a', 2, 'error: the following arguments are required: <volume>'],
    ['volume list data', 2, 'error: unrecognized arguments: data'],
    [`server remove volume node-a ${DATA} --force`, 2, 'error: unrecognized arguments: --force'],
    ['volume list -c', 2, 'error: argument -c/--column: expected one argument'],
    ['volume list -f wide', 2, "invalid choice: 'wide'"],
    ['volume list -c Zone', 1, "No recognized column names in ['Zone']."],
    ['volume lst', 2, "'volume lst' is not an openstack command"],
    ['volume list -f csv', NOT_MODELLED, 'does not model'],
    ['volume list --stat in-use', NOT_MODELLED, 'does not model'],
    [`volume delete --force ${DATA}`, NOT_MODELLED, 'does not model'],
    [`volume set --state available ${DATA}`, NOT_MODELLED, 'does not model'],
    ['server list --flavor small', NOT_MODELLED, 'does not model'],
  ])('openstack %s is refused, and changes nothing', (command, exitCode, text) => {
    const type = prompt();
    expect(type(`openstack ${command}`)).toContain(text);
    expect(type.last).toMatchObject({ exitCode, actions: [] });
  });
});

describe('changing', () => {
  test('Nova lists an attachment at once, and Cinder when it is complete', () => {
    const type = prompt();
    expect(type(`openstack server add volume node-b ${SPARE} -f value -c Device`)).toBe('/dev/vdb');
    expect(type.last.actions).toEqual([
      { do: 'openstack-attach', volume: 'spare', node: 'node-b', atMs: 10_000 },
    ]);
    expect(type(`${statusOf(SPARE)} -c attachments`)).toBe('[]\nattaching');
    expect(type('openstack server show node-b')).toContain(SPARE);
    expect(type(`sleep 60; ${statusOf(SPARE)} -c attachments`)).toMatch(new RegExp(`${B}.*\nin-use`));
  });

  test('a detach of a mounted disk is accepted, and rolls back', () => {
    const type = prompt();
    const detach = `openstack server remove volume node-a ${DATA}`;
    expect(type(`${detach}; ${statusOf(DATA)}`)).toBe('detaching');
    expect(type(detach)).toMatch(/^BadRequestException: 400: .*Volume status must be 'in-use'/);
    expect(type(`sleep 5m; ${statusOf(DATA)}`)).toBe('in-use');
  });

  test('a detach from the wrong server leaves the volume where it is', () => {
    const type = prompt();
    expect(type(`openstack server remove volume node-b ${DATA}`)).toContain(
      `Instance ${B} is not attached to volume ${DATA}`,
    );
    expect(type.last.actions).toEqual([]);
  });

  test.each([
    ['cinder-csi-2026', `volume ${DATA} is already attached to instances: ${A}`],
    ['cinder-openshift-3.3', "status must be 'available'. Currently in 'in-use'"],
  ])('on %s, a second attach is refused in the words of that Nova', (profile, text) => {
    expect(prompt(cinderRun(profile))(`openstack server add volume node-b ${DATA}`)).toContain(text);
  });

  test('a delete goes on past a volume that is in use', () => {
    const type = prompt();
    expect(type(`openstack volume delete ${DATA} ${SPARE}`)).toMatch(
      /^Failed to delete .*must be available or error …\n1 of 2 volumes failed to delete\.$/,
    );
    expect(type('sleep 60; openstack volume list -f value -c ID')).toBe(DATA);
  });

  test('a server keeps its status until its task is done', () => {
    const type = prompt();
    const state = 'openstack server show node-b -f value -c status -c OS-EXT-STS:task_state';
    expect(type('openstack server start node-b')).toContain(
      `'start' instance ${B} while it is in vm_state active`,
    );
    expect(type(`openstack server stop node-b; ${state}`)).toBe('powering-off\nACTIVE');
    expect(type('openstack server reboot node-b')).toMatch(
      /^ConflictException: 409.*task_state powering-off$/,
    );
    expect(type(`sleep 5m; openstack server start node-b; ${state}`)).toBe('powering-on\nSHUTOFF');
    expect(type(`sleep 5m; openstack server delete node-b; sleep 5m; ${state}`)).toBe(
      'No Server found for node-b',
    );
  });
});

test('Tab completes commands, servers, volumes and formats', () => {
  const choices = (text) => complete(text, sessionAt(run, 10_000)).choices;
  expect(choices('openstack ')).toEqual(['server', 'volume']);
  expect(choices('openstack server remove volume ')).toEqual(['node-a', 'node-b']);
  expect(choices('openstack server remove volume node-a ')).toEqual([DATA, SPARE].toSorted());
  expect(choices('openstack volume list -f ')).toEqual(['json', 'table', 'value', 'yaml']);
});

test.each([
  ['aws', 'openstack', run],
  ['openstack', 'aws', judge(libraryEntry('ordinary-drain').scenario)],
])('%s is refused and never offered where the tool is %s', (other, own, ownRun) => {
  const [type, session] = [prompt(ownRun), sessionAt(ownRun, 0)];
  expect(type(`${other} help`)).toContain(`there is no ${other} here. Type ${own} help.`);
  expect(type.last.exitCode).toBe(NOT_MODELLED);
  expect(type('help; jq')).not.toContain(other);
  expect(complete('', session).choices.filter((name) => name === own || name === other)).toEqual([own]);
  expect(complete(`${other} `, session).choices).toEqual([]);
});
