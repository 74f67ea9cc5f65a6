// The files and links in version-1/ stand for those that people have saved. Add to them, but never change or remove
// one: if a test here fails, the change to the format, or to an event id, needs an upgrader.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { simulate } from '../model/simulate.ts';
import { readScenarioFile } from './file.ts';
import { decodeLink } from './link.ts';
import type { Scenario } from './types.ts';

const FOLDER = join(import.meta.dirname, 'version-1');
const files = readdirSync(FOLDER)
  .filter((name) => name !== 'links.txt')
  .map((name) => ({ name, scenario: readScenarioFile(readFileSync(join(FOLDER, name))) }));
const links = readFileSync(join(FOLDER, 'links.txt'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => ({ name: line.split(' ')[0], ...decodeLink(line) }));

const timesOf = (scenario: Scenario) => new Map(simulate(scenario).events.map(({ id, atMs }) => [id, atMs]));

test.each(links)('the link $name opens with its edits applying and its selection there', (link) => {
  const { edits, events } = simulate(link.scenario);
  expect(edits).toEqual(link.scenario.edits.map(({ enabled }) => (enabled ? 'applied' : 'off')));
  expect(edits).toContain('applied');
  expect(events.map(({ id }) => id)).toContain(link.selection);
});

describe.each(files)('the file $name', ({ name, scenario }) => {
  test('reads as the link that was made of it', () => {
    expect(scenario).toStrictEqual(links.find((link) => link.name === name)?.scenario);
  });

  test('has each edit still doing what it says', () => {
    const { events } = simulate(scenario);
    const times = timesOf(scenario);
    for (const edit of scenario.edits.filter(({ enabled }) => enabled)) {
      const { atMs, plannedMs } = events.find(({ id }) => id === edit.event);
      if ('shiftMs' in edit) expect(atMs - plannedMs, edit.event).toBe(edit.shiftMs);
      if ('after' in edit) expect(atMs, edit.event).toBeGreaterThanOrEqual(times.get(edit.after));
      const without = { ...scenario, edits: scenario.edits.filter((other) => other !== edit) };
      expect(timesOf(without), edit.event).not.toEqual(times);
    }
  });
});
