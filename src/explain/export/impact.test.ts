import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { downtimeOf, phaseTotals } from '../../judge/downtime/downtime.ts';
import { judge } from '../../judge/judge.ts';
import { createPod, deletePod, onNode, scenarioWith } from '../../judge/play.test-support.ts';
import { readScenarioFile } from '../../scenario/file.ts';
import { impactOf } from './impact.ts';
import { writeMarkdown } from './markdown.ts';

test('the write-up gives a whole outage by the clock, with a row for each phase', () => {
  const scenario = readScenarioFile(readFileSync('src/judge/cases/downtime-understated.yaml'));
  const analysis = analyseScenario({ ...scenario, startsAt: '2026-03-14T09:26:00Z' });
  const [, impact] = /## Impact\n\n([^]+?)\n\n## /.exec(writeMarkdown(analysis, 'https://example.org/'));
  const own = impact.slice(impact.indexOf('**db-2**'));
  expect(own).toMatch(
    /^\*\*db-2\*\* is down for \*\*8 min 2 s\*\*, from 09:28:05 UTC until 09:36:0[67]\.\d+ UTC\./,
  );
  expect(own.match(/(?<=^\| \*\*).+(?=\*\*)/gm)).toEqual(
    phaseTotals(downtimeOf(analysis.run).at(-1)).map(({ name }) => name),
  );
  expect(own).toMatch(/^\| \*\*waiting for the unmount report\*\*: .* \| 09:\d\d:[\d.]+ UTC \| 6 min \|$/m);
});

test('it names the pod that ends an outage, and says when none does', () => {
  const first = (...actions) => impactOf(judge(scenarioWith({ actions })))[0];
  expect(first(deletePod('2s'), createPod('30s', 'node-b'))).toMatch(
    /from 2 s until [\d.]+ s, when web-1 runs\.$/,
  );
  expect(first(onNode('5s', 'terminate-instance'))).toBe('**web-0** is down from 5 s, **for good**.');
  expect(first()).toBeUndefined();
});

test('of a mass outage it tells the longest, and counts them all', () => {
  const names = Array.from({ length: 22 }, (_, index) => `p${index}`);
  const scenario = scenarioWith({
    volumes: names.map((name) => ({ name })),
    pods: names.map((name) => ({ name, node: 'node-a', volumes: [name] })),
    actions: [onNode('5s', 'terminate-instance')],
  });
  const [lead, ...blocks] = impactOf(judge(scenario));
  expect(lead).toBe('There are 22 outages. The 20 longest are listed. The 5 longest have their phases.');
  expect(blocks.filter((block) => block.includes('is down from'))).toHaveLength(20);
  expect(blocks.filter((block) => block.startsWith('| Phase'))).toHaveLength(5);
});
