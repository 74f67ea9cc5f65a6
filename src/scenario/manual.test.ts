import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatDuration } from './duration.ts';
import { readScenarioText } from './file.ts';
import { scenarioJsonSchema } from './json-schema.ts';
import { TIMINGS } from './timings.ts';

const manual = readFileSync('docs/reference/scenario-format.md', 'utf8').replace(/ +/g, ' ');

test('docs/reference/scenario-format.md names every field and keyword of the format', () => {
  const words = new Set<string>();
  JSON.stringify(scenarioJsonSchema(), (key, value) => {
    if (key === 'properties') Object.keys(value).forEach((word) => words.add(word));
    // Releases and presets are given as ranges.
    if (key === 'enum') value.filter((word) => !/\d\.\d/.test(word)).forEach((word) => words.add(word));
    return value;
  });
  expect(words.size).toBeGreaterThan(100);
  expect(
    [...words].filter((word) => !manual.includes(`\`${word}\``) && !manual.includes(`\`${word}:`)),
  ).toEqual([]);
});

test('it gives each timing its true default, and marks the assumed ones', () => {
  for (const [name, { defaultMs, minMs, basis }] of Object.entries(TIMINGS)) {
    const mark = basis === 'assumed' ? '**assumed**' : basis;
    expect(manual).toContain(
      `| \`${name}\` | ${defaultMs === null ? 'By release' : formatDuration(defaultMs)} | ${formatDuration(minMs)} | ${mark} |`,
    );
  }
});

test('its example opens', () => {
  const [, example] = /```yaml\n([^]+?)```/.exec(readFileSync('docs/reference/scenario-format.md', 'utf8'));
  expect(readScenarioText(example).title).toBe('A throttled detach');
});
