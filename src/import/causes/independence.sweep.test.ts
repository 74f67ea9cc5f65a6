import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import { libraryEntry } from '../../library/index.ts';
import { inquire, labelled, paste, report, sample } from '../inquire.test-support.ts';
import { writtenLogs } from '../simulated/written-logs.ts';

const asText = ({ name, content }) => ({ name, content: String(content) });
const pastes = ['causes', 'unseen'].flatMap((folder) =>
  readdirSync(new URL(`../labelled/${folder}`, import.meta.url))
    .filter((file) => file.endsWith('.log'))
    .map((file) => [asText(labelled(`${folder}/${file}`))]),
);
const INCIDENTS = [
  ...pastes,
  ...['annotated-timeline', 'endless-retries', 'failed-pv', 'run-together'].map((name) => [report(name)]),
  ...['events-json-lines', 'describe-pod-multi-attach', 'structured-klog-new-year', 'two-clusters'].map(
    (name) => [sample(name)],
  ),
  ...['stale-device-path', 'autoscaler-removes-node', 'slow-detach-opens-guard', 'slow-fsgroup'].map((name) =>
    writtenLogs(judge(libraryEntry(name).scenario)),
  ),
];

const HEALTHY = [
  ...['kubelet-only', 'one-attach', 'two-volumes'].map((name) => ({
    name,
    content: String(labelled(`healthy/${name}.log`).content).replaceAll('db-0', 'calm-1'),
  })),
  paste(
    '$ kubectl describe pod calm-0',
    'Name:         calm-0',
    'Namespace:    quiet',
    'Node:         ip-10-9-9-9.ec2.internal/10.9.9.9',
    'Status:       Running',
    'Volumes:',
    '  data:',
    '    ClaimName:  data',
    'Events:',
    '  Type    Reason                  Age  From                     Message',
    '  Normal  Scheduled               3s   default-scheduler        Successfully assigned quiet/calm-0 to ip-10-9-9-9.ec2.internal',
    '  Normal  SuccessfulAttachVolume  2s   attachdetach-controller  AttachVolume.Attach succeeded for volume "pvc-99999999-2222-3333-4444-555555555555"',
    '  Normal  Started                 1s   kubelet                  Started container app',
  ),
  paste(
    '$ kubectl get pods,nodes',
    'pod/idle-7f6b8d9c54-b9xwd   1/1   Running   0   3d',
    'node/ip-10-9-9-8.ec2.internal   Ready   <none>   9d   v1.31.2',
  ),
];

async function verdictsOf(files) {
  const { cases } = await inquire(...files);
  const named = cases.filter(({ volume, causes }) => volume !== null && causes.length > 0);
  return Object.fromEntries(
    named.map(({ volume, causes }) => [
      volume,
      causes.map(({ id, confidence, summary }) => ({ id, confidence, summary })),
    ]),
  );
}

test('healthy input about other volumes, and the order of the files, never change a volume’s cause', async () => {
  const mixed = fc
    .tuple(fc.constantFrom(...INCIDENTS), fc.subarray(HEALTHY), fc.subarray(HEALTHY))
    .chain(([[first, ...others], appended, added]) => {
      const content = [first.content, ...appended.map((each) => each.content)].join('\n\n');
      const files = [{ ...first, content }, ...others, ...added];
      return fc.tuple(
        fc.constant([first, ...others]),
        fc.shuffledSubarray(files, { minLength: files.length }),
      );
    });
  await fc.assert(
    fc.asyncProperty(mixed, async ([alone, together]) => {
      expect(await verdictsOf(together)).toEqual(await verdictsOf(alone));
    }),
    { numRuns: 300, seed: 17 },
  );
});

test('two incidents that are read together keep their own causes and reasons', async () => {
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(pastes, { minLength: 2, maxLength: 2 }), async ([one, other]) => {
      const apart = { ...(await verdictsOf(one)), ...(await verdictsOf(other)) };
      expect(await verdictsOf([...one, ...other])).toEqual(apart);
    }),
    { numRuns: 200, seed: 17 },
  );
});

test('a bug keeps its confidence beside healthy lines of another version', async () => {
  const { name, content } = report('annotated-timeline');
  const { subject } = await inquire({ name, content: `${content}\n${HEALTHY[1].content}` });
  expect(subject.diagnoses).toMatchObject([{ name: 'stale-device-path', confidence: 'high' }]);
});
