import fc from 'fast-check';
import { expect, test } from 'vitest';
import { volrace } from '../cli/execute.test-support.ts';
import { logsOf } from '../cluster/logs/run-logs.ts';
import { castOf } from '../explain/diagram/cast.ts';
import { detailsOf } from '../explain/diagram/details.ts';
import { diagramAt } from '../explain/diagram/diagram.ts';
import { offersFor } from '../explain/diagram/offers.ts';
import { diagramInWords } from '../explain/diagram/words.ts';
import { explainEvent } from '../explain/explain-event.ts';
import { writeMarkdown } from '../explain/export/markdown.ts';
import { writeMermaid } from '../explain/export/mermaid.ts';
import { stateAt } from '../explain/state-at.ts';
import { waitersAt } from '../explain/waits/waiting.ts';
import { whyChain } from '../explain/why.ts';
import { analyseScenario } from '../judge/analyse.ts';
import { forEach } from '../judge/random-runs.test-support.ts';
import { cinderArbitrary } from '../scenario/arbitraries.test-support.ts';
import { objectionOfCloud } from '../scenario/check-cloud.ts';
import { CINDER_PROFILES } from '../versions/presets.ts';
import { onVersions } from '../versions/profiles.ts';
import { LIBRARY } from './index.ts';

const OF_AWS =
  /.{0,60}(\b(AWS|EC2|EBS)\b|\baws[ .-]|ec2[ /]|ebs\.csi|xvd|nvme|Describe(Volumes|Instances)|VolumeInUse|IncorrectState).{0,40}/;

/** Every string in a value, less those that are ids and not shown. */
function wordsIn(value, key = '') {
  if (typeof value === 'string') return ['view', 'kind', 'id', 'call'].includes(key) ? [] : [value];
  if (typeof value !== 'object' || value === null || ['event', 'finding', 'source'].includes(key)) return [];
  return Object.entries(value).flatMap(([name, each]) => wordsIn(each, name));
}

function saidAt(moment) {
  const { analysis } = moment;
  const cast = castOf(analysis);
  const volume = analysis.scenario.volumes[0]?.name ?? null;
  const diagram = diagramAt(cast, moment, { focus: volume, showsPlumbing: true });
  const things = [
    ...diagram.parties.map(({ kind }) => ({ kind, name: '' })),
    ...diagram.machines.map(({ name }) => ({ kind: 'node', name })),
    ...diagram.disks.map((disk) => ({ kind: 'disk', name: disk.volume })),
  ];
  return [
    diagramInWords(diagram, cast),
    things.map((thing) => [detailsOf(thing, diagram, cast, moment), offersFor(thing, moment)]),
    volume && stateAt(analysis, volume, moment),
    waitersAt(analysis, moment),
  ];
}

function saidOf(scenario) {
  const analysis = analyseScenario(scenario);
  const { summary, circumstances, findings, actors } = analysis;
  const events = analysis.events.filter(({ repeat }) => !repeat).slice(0, 200);
  const major = events.filter(({ weight }) => weight === 'major').slice(0, 30);
  const { lines, postings } = logsOf(analysis.run);
  return wordsIn([
    [summary, circumstances, findings, actors, analysis.volumes, analysis.activities, analysis.folds],
    events.map((event) => [event.label, explainEvent(analysis, event).description]),
    findings.map((finding) => whyChain(analysis, finding).steps.map(({ sentence }) => sentence)),
    major.map(({ index, atMs }) => saidAt({ analysis, index, atMs })),
    [writeMarkdown(analysis, 'https://example.org/'), writeMermaid(analysis)],
    [...lines, ...postings].map(({ message, gist, caution }) => [message, gist, caution]),
  ]).join('\n');
}

function expectOwnWords(scenario) {
  expect(OF_AWS.exec(saidOf({ ...scenario, title: null, notes: [] }))?.[0]).toBeUndefined();
}

test.each(CINDER_PROFILES)('no story of the library is told in AWS’s words on %s', (profile) => {
  const moved = LIBRARY.map(({ scenario }) => ({ ...onVersions(scenario, { profile }), edits: [] }));
  const possible = moved.filter(
    (scenario) =>
      !objectionOfCloud(scenario) && !OF_AWS.test(JSON.stringify([scenario.nodes, scenario.volumes])),
  );
  expect(possible.length).toBeGreaterThan(15);
  forEach(possible, expectOwnWords);
});

test('nor is a random run', () => {
  forEach(fc.sample(cinderArbitrary, { seed: 19, numRuns: 80 }), expectOwnWords);
});

test.each([
  'run cinder-delete-before-detach --all',
  'run cinder-delete-overtakes-poll',
  'show cinder-attach-reported-failed',
  'export delete-before-detach --profile cinder-openshift-3.3',
  'affected --profile cinder-csi-2019',
])('nor by volrace %s', async (command) => {
  const { stdout } = await volrace(command.split(' '));
  expect(stdout).not.toBe('');
  expect(OF_AWS.exec(stdout)?.[0]).toBeUndefined();
});

test.each(CINDER_PROFILES)('no event names a function of the AWS code as its upstream on %s', (profile) => {
  const { scenario } = LIBRARY.find(({ name }) => name === 'cinder-attach-reported-failed');
  const analysis = analyseScenario({ ...onVersions(scenario, { profile }), edits: [] });
  const names = analysis.events.map((event) => explainEvent(analysis, event).upstream ?? '');
  expect(names.filter((name) => /aws|ebs|ec2/i.test(name))).toEqual([]);
});
