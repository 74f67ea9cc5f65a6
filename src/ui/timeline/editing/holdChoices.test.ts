import { expect, it } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { fleet } from '../lanes/fleet.test-support.ts';
import { holdSearch } from './holdChoices.ts';

const analysis = analyseScenario(fleet(2, 2));
const held = analysis.event('user/delete-pod/old-1#1');
if (!held) throw new Error('The run does not delete old-1');
const search = holdSearch(analysis, held);

it('offers later, telling events first, and of those the ones of the same volume', () => {
  const [first, second] = search('');
  expect(first?.id).toBe('user/create-pod/new-1#1');
  expect(second).toMatchObject({ weight: 'major', repeat: false });
  expect(second?.atMs).toBeGreaterThan(held.atMs);
});

it('puts an exact name before one that only contains it', () => {
  expect(search('attached')[0]?.label).toMatch(/^attached · /);
});
