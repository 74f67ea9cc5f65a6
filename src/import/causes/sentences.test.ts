import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CAUSE_IDS } from '../../scenario/names.ts';
import { CLOUDS } from '../../versions/clouds.ts';
import { inquire, labelled, paste, report } from '../inquire.test-support.ts';
import { outlookOf } from './outlook.ts';
import { sentenceOf } from './sentences.ts';

test.each(CAUSE_IDS)(
  '%s reads as sentences when the lines give no name at all, and is in the manual',
  (id) => {
    for (const confidence of ['high', 'low']) {
      const blockage = { id, confidence, step: null, clues: [] };
      for (const text of [sentenceOf(blockage, null, CLOUDS.aws), outlookOf(blockage)])
        expect(text).toMatch(/^(?!.*(?:undefined|null| {2}| \.))[A-Z].*\.$/);
    }
    expect(readFileSync('docs/diagnose.md', 'utf8')).toContain(`\`${id}\``);
  },
);

test('the reason that an error states is kept, and only lines that are there are cited', async () => {
  const { name, content } = labelled('causes/provisioning-kms.log');
  const [{ summary, outlook, evidence }] = (await inquire({ name, content })).subject.causes;
  expect(summary).toMatch(/^No disk can be made for shop\/orders: “InvalidVolume.NotFound: The volume/);
  expect(outlook).toContain('KMS key');
  const lines = String(content).split('\n');
  for (const { line, text } of evidence.flatMap((reason) => reason.lines))
    expect(lines[line - 1]).toContain(text.split('\n')[0]);
});

test('a pod that no line ties to the volume is not taken for the old one', async () => {
  const rows = [
    '$ kubectl get pods -o wide',
    'router-1-x8k2p 1/1 Running 0 9m 10.130.0.7 ip-172-18-5-61.ec2.internal',
  ];
  const { subject } = await inquire(paste(...rows, report('run-together').content));
  expect(subject.causes[0].id).toBe('old-pod-holds-volume');
  expect(JSON.stringify([subject.causes, subject.diagnoses])).not.toContain('router');
});
