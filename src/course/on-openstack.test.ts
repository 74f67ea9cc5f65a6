import { expect, test } from 'vitest';
import { cinderRun, OF_AWS, withoutIds } from '../cluster/terminal/openstack/openstack.test-support.ts';
import { analyseScenario } from '../judge/analyse.ts';
import { libraryEntry } from '../library/index.ts';
import { FINDING_KINDS } from '../scenario/names.ts';
import { findingInWords, stepOfChallenge } from './challenge-step.ts';
import { causeChoicesOf, causesAt } from './drills/causes.ts';
import { hintsOf } from './drills/hints.ts';
import { evidenceOf } from './evidence.ts';

const { scenario } = libraryEntry('cinder-delete-overtakes-poll');
const TEXTS = { title: '', brief: '', hints: [], notes: [], clues: [], debrief: '' };

test('a challenge made of a Cinder run is in OpenStack’s words', () => {
  const answers = ['predict', 'diagnose'].map(
    (kind) => stepOfChallenge({ ...TEXTS, scenario, goal: { kind } }, 'own').answers,
  );
  const goals = FINDING_KINDS.map((kind) => findingInWords(kind, scenario));
  expect(JSON.stringify([answers, goals])).not.toMatch(/AWS|EC2|describe-volumes|busy/);
  const exhibit = evidenceOf(analyseScenario(scenario), 0).find(
    ({ title }) => title === 'openstack volume list',
  );
  expect(exhibit.lines[3].text).toMatch(/in-use \| Attached to node-a on \/dev\/vdb/);
});

test('so is a drill, whose causes leave out throttling', () => {
  const hints = hintsOf({ ...TEXTS, scenario, pagedMs: 600_000 }).map((hint) => hint());
  const choices = causeChoicesOf(scenario);
  expect(withoutIds(JSON.stringify([hints, choices]))).not.toMatch(OF_AWS);
  expect(hints[0].lines.join('\n')).toContain('openstack volume');
  expect(choices.map(([cause]) => cause)).not.toContain('cloud-throttled');
});

test('a guest that keeps the device open is the cause for as long as Nova tries and tries again', () => {
  const run = cinderRun('cinder-csi-2026', {
    faults: [{ kind: 'extra-mount', in: 'container', volume: 'data', node: 'node-a', from: '0s' }],
    actions: [
      { at: '5s', do: 'cordon', node: 'node-a' },
      { at: '6s', do: 'delete-pod', pod: 'db-0' },
    ],
  });
  const causes = [100, 200, 300, 400, 500, 600, 900, 1200].flatMap((at) => causesAt(run, 'data', at * 1000));
  expect([...new Set(causes)]).toEqual(['device-held']);
});
