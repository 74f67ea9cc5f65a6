import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { conclusionOf } from '../conclusion.ts';
import { inquire, labelled, sample } from '../inquire.test-support.ts';
import { lineCounts } from '../inquiry.ts';

const filesIn = (folder) => readdirSync(new URL(`../labelled/${folder}`, import.meta.url));
const pastesIn = (folder) =>
  filesIn(folder).flatMap((file) => (file.endsWith('.log') ? `${folder}/${file}` : []));

test.each([...pastesIn('causes'), ...pastesIn('unseen')])('%s gets its cause', async (path) => {
  const {
    cause,
    alsoRight = [],
    notDiagnosis = [],
  } = JSON.parse(labelled(path.replace('.log', '.expected.json')).content);
  const { cases } = await inquire(labelled(path));
  const best = cases.flatMap(({ causes }) => causes.slice(0, 1));
  expect(best.map(({ id }) => id).filter((id) => id === cause || alsoRight.includes(id))).not.toEqual([]);
  // A paste can tell of a second volume, whose own cause then has the labelled one behind it.
  const sure = cases.filter(({ causes }) => causes[0]?.confidence === 'high');
  for (const { causes } of sure) expect(causes.map(({ id }) => id)).toContain(cause);
  expect(
    cases.flatMap(({ diagnoses }) => diagnoses).filter(({ name }) => notDiagnosis.includes(name)),
  ).toEqual([]);
});

/** A message that is not listed names no cause by itself. */
const OF_MESSAGES = {
  'permission-denied': ['attach-iam', 'attach-sts', 'driver-iam'],
  'node-plugin-missing': [
    'attach-no-csinode',
    'plugin-deregister',
    'sched-no-driver',
    'story-plugin-missing',
  ],
  'attachment-orphaned': ['attacher-pv-gone'],
  'delete-blocked': ['attacher-pv-marked', 'ok-still-attached', 'pvc-kept'],
  'disk-missing': ['driver-grpc-not-found', 'driver-volume-not-found'],
  'cloud-unreachable': ['driver-unknown'],
  'mount-slow': ['fsgroup-event', 'fsgroup-log', 'story-fsgroup'],
  'attach-limit': ['limit-rejects-pod', 'sched-max-volumes'],
  'attach-slow': ['ok-stuck-attaching'],
  'old-pod-holds-volume': ['ok-waiting-for-detach', 'ok-waiting-log'],
  'provisioning-failed': ['provision-failed'],
  'resize-failed': ['resize-failed'],
  'zone-conflict': ['sched-affinity-new', 'sched-affinity-old'],
  'unmount-failing': ['shutdown-unmount', 'unmount-timeout'],
};

test.each(filesIn('messages'))('the message %s is understood, and names its cause or none', async (file) => {
  const { observations, subject } = await inquire(labelled(`messages/${file}`));
  expect(lineCounts(observations.sources).unread).toBe(0);
  expect(observations.events).not.toEqual([]);
  const [cause] = Object.entries(OF_MESSAGES).find(([, names]) => names.includes(file.split('.')[0])) ?? [];
  expect(subject.causes[0]?.id).toBe(cause);
});

test.each([
  ['describe-pod-multi-attach', [{ id: 'unmount-unconfirmed', isOver: true }]],
  ['structured-klog-new-year', [{ id: 'unmount-unconfirmed', isOver: true }]],
  ['events-json-lines', [{ id: 'node-lost', isOver: false }]],
  ['glog-2016-wrapped-fenced', [{ id: 'device-missing', isOver: false }]],
])('the sample %s gets its cause', async (name, causes) => {
  expect((await inquire(sample(name))).subject.causes).toMatchObject(causes);
});

test('the line that ends a wait is cited, but is not drawn as trouble', async () => {
  const { causes, observedRun } = (await inquire(sample('describe-pod-multi-attach'))).overview();
  const [{ endedBy, evidence }] = causes;
  expect(evidence.flatMap(({ lines }) => lines.map(({ id }) => id))).toContain(endedBy);
  expect(observedRun.marks.find(({ id }) => id === endedBy)).toMatchObject({
    tone: 'normal',
    weight: 'major',
  });
  expect(observedRun.marks.map(({ tone }) => tone)).toContain('trouble');
});

test.each([
  'cloudtrail-newest-first',
  'docker-json-delete',
  'journald-two-time-zones',
  'kubectl-prefix-attacher-driver',
])('the errors of the sample %s are told as passing', async (name) => {
  const inquiry = await inquire(sample(name));
  expect(inquiry.cases.filter(({ troubled }) => troubled)).toEqual([]);
  expect(conclusionOf(inquiry.overview())).toContain('but that passes');
});

describe.each(filesIn('healthy'))('the healthy %s', (file) => {
  test('gets no cause, no mark of trouble and no fault in its run', async () => {
    const inquiry = await inquire(labelled(`healthy/${file}`));
    const overview = inquiry.overview();
    expect(overview.volumes.filter(({ troubled, label }) => troubled || label)).toEqual([]);
    expect(overview.observedRun.marks.filter(({ tone }) => tone !== 'normal')).toEqual([]);
    expect(conclusionOf(overview)).toBe('These lines show nothing going wrong.');
    const { verdict, scenario } = await inquiry.reproduce({ bug: null, keepNames: false });
    expect({ verdict, faults: scenario.faults }).toEqual({ verdict: 'healthy', faults: [] });
    expect(scenario.actions.filter((action) => !/^(?:create|delete)-pod$/.test(action.do))).toEqual([]);
  });
});
