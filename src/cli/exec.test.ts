import { expect, test } from 'vitest';
import { onNode, scenarioWith } from '../judge/play.test-support.ts';
import { libraryEntry } from '../library/index.ts';
import { encodeLink } from '../scenario/link.ts';
import { volrace } from './execute.test-support.ts';

const exec = (...args) => volrace(['exec', 'shutdown-without-drain', ...args]);
const STATUS = 'kubectl get pod db-0 -o jsonpath={.status.phase}';

test('it prints what the command would print at that time', async () => {
  expect(await exec('--at', '2m', STATUS)).toMatchObject({ stdout: 'Pending\n', stderr: '', status: 0 });
  expect(await exec('--at', '10m', '--', ...STATUS.split(' '))).toMatchObject({
    stdout: 'Running\n',
    status: 0,
  });
  const { stdout } = await exec(
    '--at',
    '2m',
    'aws ec2 describe-instances --query Reservations[].Instances[].State.Name --output text',
  );
  expect(stdout).toBe('stopped\trunning\n');
});

test('a link brings its own time', async () => {
  const link = encodeLink(
    {
      scenario: libraryEntry('shutdown-without-drain').scenario,
      playheadMs: 120_000,
      selection: null,
      verdict: null,
    },
    'https://example.org/',
  );
  expect((await volrace(['exec', link, STATUS])).stdout).toBe('Pending\n');
});

test.each([
  [['--at', '2m', 'kubectl get pod x'], 1, 'Error from server (NotFound): pods "x" not found\n'],
  [
    ['--at', '2m', 'kubectl top pods'],
    125,
    'volrace: Volrace does not model kubectl top. Type help for what it has.\n',
  ],
  [[STATUS], 2, expect.stringContaining('Say when with --at')],
  [['--at', '90', STATUS], 2, expect.stringContaining('with its unit')],
])('%j exits with %i', async (args, status, stderr) => {
  expect(await exec(...args)).toMatchObject({ stdout: '', stderr, status });
});

test('with --json, a command that changes something gives the scenario that has it', async () => {
  const taint = 'kubectl taint node node-a node.kubernetes.io/out-of-service=nodeshutdown:NoExecute';
  const { stdout } = await exec('--at', '2m', '--json', `${taint}; sleep 60; ${STATUS}`);
  const { scenario, ...rest } = JSON.parse(stdout);
  expect(rest).toEqual({
    stdout: 'node/node-a tainted\nRunning\n',
    stderr: '',
    remarks: '',
    exitCode: 0,
    atMs: 181_000,
  });
  expect(scenario.actions.at(-1)).toEqual({ at: '2m', do: 'taint-out-of-service', node: 'node-a' });
});

test('a command does not take the edit of a later action of its name', async () => {
  const scenario = scenarioWith({
    actions: [onNode('1m', 'cordon')],
    edits: [{ event: 'user/cordon/node-a#1', shift: '5s' }],
  });
  const link = encodeLink(
    { scenario, playheadMs: 10_000, selection: null, verdict: null },
    'https://example.org/',
  );
  const { stdout } = await volrace(['exec', link, '--json', 'kubectl cordon node-a']);
  expect(JSON.parse(stdout).scenario.edits).toEqual([{ event: 'user/cordon/node-a#2', shift: '5s' }]);
});
