import { expect, test } from 'vitest';
import { readScenarioText } from './file.ts';
import { decodeLink, encodeLink } from './link.ts';
import { readScenario } from './read.ts';
import { readRelease } from './versions.ts';
import { writeScenario } from './write.ts';

const LEAST = { version: 1, profile: 'eks-1.31', nodes: [{ name: 'a' }], volumes: [{ name: 'data' }] };

test('chosen releases come back from a file and from a link', () => {
  const versions = { kubernetes: '1.30', driver: '1.40', attacher: '4.10', provisioner: '5.0' };
  const scenario = readScenario({ ...LEAST, versions });
  expect(scenario.versions).toEqual(versions);
  expect(readScenario(writeScenario(scenario))).toEqual(scenario);
  const link = encodeLink({ scenario, verdict: null, playheadMs: 0, selection: null }, './');
  expect(decodeLink(link).scenario).toEqual(scenario);
});

test('an unquoted 1.30 is 1.30, and not 1.3', () => {
  const text = 'version: 1\nprofile: eks-1.31\nnodes: [{name: a}]\nvolumes: [{name: d}]\n';
  const { versions } = readScenarioText(`${text}versions: { kubernetes: 1.30, driver: 1.40 }`);
  expect(versions).toEqual({ kubernetes: '1.30', driver: '1.40' });
});

test.each([
  ['kubernetes', 'v1.31.2-eks-7f9249a', '1.31'],
  ['driver', 'v1.38.1-eksbuild.2', '1.38'],
  ['attacher', '1.2.1', '1.2.1'],
  ['attacher', '1.2', '1.2.0'],
] as const)('the %s release %s is %s', (program, text, release) => {
  expect(readRelease(program, text)).toBe(release);
});

test.each([
  [{ profile: 'eks-1.12' }, 'Unknown profile "eks-1.12". Volrace has eks-1.23 to eks-1.37.'],
  [{ profile: 'openshift-3.11' }, 'Its Kubernetes is "k8s-1.11".'],
  [{ profile: 'ocp-4.99' }, 'Volrace has openshift-4.6 to openshift-4.22.'],
  [{ profile: 'openshift-4.3' }, 'Volrace has openshift-4.6 to openshift-4.22.'],
  [{ versions: { kubernetes: '1.99' } }, 'Unknown Kubernetes release "1.99". Volrace knows 1.3 to 1.37.'],
  [{ versions: { driver: '2.0' } }, 'Volrace knows 0.4 to 0.10, 1.0 to 1.64.'],
  [{ versions: { driver: '0.5' } }, 'Driver 0.5 cannot run on Kubernetes 1.31: attacher 1.2.0 uses an API'],
  [{ versions: { kubernetes: '1.19' } }, 'provisioner 5.1 needs 1.20 or later'],
  [{ profile: 'openshift-3.9', versions: { driver: '1.0' } }, 'the EBS CSI driver needs 1.14 or later'],
])('%j is refused', (fields, message) => {
  expect(() => readScenario({ ...LEAST, ...fields })).toThrow(message);
});
