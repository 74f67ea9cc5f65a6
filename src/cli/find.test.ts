import { expect, test } from 'vitest';
import { decodeLink } from '../scenario/link.ts';
import { builtCommand } from './process.test-support.ts';

const volrace = builtCommand();
const SEARCH = ['find', 'delete-before-detach', '--healthy', '--faults', 'none', '--runs', '400'];

test('find prints the same races with one thread and with three, and each scenario runs', () => {
  const [one, three] = ['1', '3'].map((count) => volrace.run([...SEARCH, '--json', '--workers', count]));
  expect(one).toMatchObject({ status: 0, stderr: '' });
  expect(three.stdout).toBe(one.stdout);

  const { runs, races } = JSON.parse(one.stdout);
  expect(runs).toBe(400);
  const race = races.find(({ findings }) => findings.some(({ kind }) => kind === 'pv-failed'));
  const again = volrace.run(['run', '-', '--json'], { input: JSON.stringify(race.scenario) });
  expect(JSON.parse(again.stdout).findings).toEqual(race.findings);
});

test('its links take --base, and a bad address in the environment costs only a warning', () => {
  const search = [...SEARCH, '--workers', '1'];
  const env = { ...process.env, VOLRACE_PUBLIC_URL: 'team.example' };
  expect(volrace.run([...search, '--base', 'https://other.example/'], { env })).toMatchObject({
    stdout: expect.stringContaining(' https://other.example/#v1.'),
    stderr: '',
  });
  expect(volrace.run(search, { env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(' http://127.0.0.1:4710/#v1.'),
    stderr: expect.stringContaining('VOLRACE_PUBLIC_URL is not a whole address'),
  });
});

test('it says what it searched, and a result has a title of its own in the text, the link and the JSON', () => {
  const search = ['find', 'clean-delete', '--faults', 'throttle', '--finding', 'pv-failed', '--runs', '100'];
  const { stdout } = volrace.run(search);
  expect(stdout).toContain('\nSearch of “A clean delete” on Kubernetes 1.22.\n');
  const titles = JSON.parse(volrace.run([...search, '--json']).stdout).races.map(
    ({ scenario }) => scenario.title,
  );
  expect(titles).toContainEqual(
    expect.stringMatching(/^Found race: pv-failed when one DeleteVolume .* is throttled$/),
  );
  expect(stdout.match(/(?<=Opens as “).*(?=”)/g)).toEqual(titles);
  expect(stdout.match(/http\S+/g).map((link) => decodeLink(link).scenario.title)).toEqual(titles);
});

test('an empty result states its bounds', () => {
  const { status, stdout } = volrace.run([...SEARCH, '--runs', '25', '--finding', 'wrong-volume-mounted']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/no proof[^]*Tried 25 of the \d+ single changes[^]*No fault was allowed/);
});

test.each([
  [['--runs', '0'], 'from 1 to'],
  [['--finding', 'pod-stuk'], 'pod-stuck'],
  [['--faults', 'throttle,lost-replies'], 'lost-reply'],
])('%j is refused with advice', (flags, advice) => {
  expect(volrace.run([...SEARCH, ...flags])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(advice),
  });
});

test('--kubernetes and --driver hold in every race that it finds', () => {
  const options = ['--profile', 'eks-1.31', '--kubernetes', '1.30', '--driver', '1.20'];
  const { races } = JSON.parse(
    volrace.run(['find', 'pod-moves', ...options, '--runs', '100', '--json']).stdout,
  );
  expect(races).not.toEqual([]);
  for (const { scenario } of races)
    expect(scenario).toMatchObject({ profile: 'eks-1.31', versions: { kubernetes: '1.30', driver: '1.20' } });
});
