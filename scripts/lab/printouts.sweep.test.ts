import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sessionAt } from '../../src/cluster/terminal/terminal.test-support.ts';
import { judge } from '../../src/judge/judge.ts';
import { committedMisprints, withPrintoutTables } from '../generate/printout-tables.ts';
import { RECORDING_NAMES } from './committed.ts';
import { compare } from './compare/compare.ts';
import { comparable, differencesIn, masking, typed } from './compare/printouts.ts';
import { committedPrintouts, printoutsIn } from './printouts.ts';

/** The kubelet is killed half a second after its containers, and the real one had not yet reported them. */
const KEPT = { '1.34/found-01': /web-0: (describe pod|Pod status)/ };

test.each(RECORDING_NAMES)('get and describe print what the real kubectl did in %s', (name) => {
  const differences = committedMisprints(name).flatMap((each) => each.differences);
  expect(differences.filter((difference) => !KEPT[name]?.test(difference))).toEqual([]);
  expect(differences.length > 0).toBe(name in KEPT);
  expect(JSON.stringify(committedPrintouts(name).printouts)).not.toMatch(
    /\/(home|tmp|root)\b|Debian|[\da-f]{32}"/,
  );
});

test('docs/reference/terminal.md counts them and lists the omissions, as `npm run generate` writes it', async () => {
  const doc = readFileSync('docs/reference/terminal.md', 'utf8');
  expect(doc).toMatch(/^\| `describe` +\| \d/m);
  expect(doc).toBe(await withPrintoutTables(doc));
}, 120_000);

test('the comparison covers every kind, and fails for a changed, a missing and an extra line', () => {
  const all = committedPrintouts('1.34/drain-stalls');
  const printouts = comparable(all, compare(all.recording));
  const kinds = printouts.filter(({ command }) => command[0] === 'describe').map(({ command }) => command[1]);
  expect(new Set(kinds).size).toBe(10);
  for (const { command, stdout } of printouts.filter(({ command }) => command[1].startsWith('pods'))) {
    expect(differencesIn(command, stdout, stdout)).toEqual([]);
    expect(differencesIn(command, stdout.replace(/Running(?! +\n)/g, 'Pending'), stdout)).not.toEqual([]);
    expect(differencesIn(command, '', stdout)).not.toEqual([]);
    expect(differencesIn(command, stdout, '')).not.toEqual([]);
  }
});

/** Where the terminal says of itself that it does something else. */
const SAID_TO_DIFFER = [/get csidriver/, /--timeout=7s/];

test('a real session of spellings, mistakes and changes gets the same words, columns and exit codes', () => {
  const all = printoutsIn('scripts/lab/typed/printouts.json.gz');
  const mask = masking(all);
  const commands = all.printouts.slice(
    all.printouts.findIndex(({ command }) => command.join(' ') === 'get po'),
  );
  const hasOwnNames = (text) => !Object.keys(all.names).some((name) => text.includes(name));
  const withoutAge = (text) =>
    mask(text)
      .replace(/<age> */g, '<age> ')
      .replace(/1Gi|…  /g, '…  ')
      .replace(/v1\.34\.(3|…)/, 'v1.34.x');
  let session = sessionAt(judge(all.recording.scenario), 20_000);
  const found = commands.flatMap(({ command, stdout, stderr, exitCode }) => {
    const ours = typed(session, command, mask);
    ({ session } = ours);
    const line = command.join(' ');
    if (SAID_TO_DIFFER.some((pattern) => pattern.test(line)))
      return ours.lines.at(-1).from === 'volrace' ? [] : line;
    const isAligned = !hasOwnNames(stdout) || withoutAge(ours.stdout).trim() === withoutAge(stdout).trim();
    return [
      ...differencesIn(['get', line], ours.stdout, mask(stdout)),
      ...differencesIn(['get', line], ours.stderr.replace(/\[[^,]*ebs-csi[^,]*, (.*)\]/, '$1'), mask(stderr)),
      ...(ours.exitCode === exitCode ? [] : [`${line} exits with ${ours.exitCode}`]),
      ...(isAligned ? [] : [`${line} is laid out as\n${ours.stdout}\n${stdout}`]),
    ];
  });
  expect(commands.length).toBeGreaterThan(100);
  expect(found).toEqual([]);
});
