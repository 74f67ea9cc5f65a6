import { expect, test } from 'vitest';
import { objectionToConfinement, objectionToHost } from './sandbox.ts';

const devices = (...names) =>
  ['Inter-|   Receive', ' face |bytes', ...names.map((name) => `  ${name}: 0 0`)].join('\n');
const CONFINED = { pid: 1, uidMap: '         0       1000          1\n', devices: devices('lo', 'sit0') };

test('the lab starts for an ordinary user of Linux, and for nobody else', () => {
  expect(objectionToHost('linux', 1000)).toBeNull();
  expect(objectionToHost('linux', 0)).toMatch(/does not run as root/);
  expect(objectionToHost('darwin', 501)).toMatch(/needs Linux/);
});

test('Kubernetes starts in namespaces of its own with loopback alone', () => {
  expect(objectionToConfinement(CONFINED)).toBeNull();
});

test.each([
  ['with the users of the host', { uidMap: '0 0 4294967295' }, /user namespace/],
  ['as the real root', { uidMap: '0 0 1' }, /user namespace/],
  ['among the processes of the host', { pid: 4242 }, /process namespace/],
  ['with a network', { devices: devices('lo', 'eth0') }, /besides loopback/],
])('it does not start %s', (_, flaw, reason) => {
  expect(objectionToConfinement({ ...CONFINED, ...flaw })).toMatch(reason);
});
