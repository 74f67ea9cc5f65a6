import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { checksAt } from '../runbook/checks.ts';
import { complete } from './complete.ts';
import { answer, NOT_MODELLED } from './interpret.ts';
import { KINDS } from './kubectl/kinds/index.ts';
import { sessionAt } from './terminal.test-support.ts';

const ALL = KINDS.map(({ plural }) => plural).join(',');
const LOOKS = [
  `kubectl get ${ALL} -A -o wide`,
  `kubectl describe ${ALL} -A`,
  `kubectl get ${ALL} -A -o yaml`,
  'kubectl events',
];
const OF_CLOUDS = {
  aws: [
    'aws ec2 describe-volumes',
    'aws ec2 describe-instances --output text',
    'aws cloudtrail lookup-events',
  ],
  openstack: ['openstack volume list --long', 'openstack server list --long -f yaml'],
};

test.each(LIBRARY)(
  '$name can be looked at with every tool and every suggested check, and ASOW never shows',
  ({ scenario }) => {
    const run = judge(scenario);
    for (const atMs of [0, 12_000, 200_000]) {
      const session = sessionAt(run, atMs);
      const onNodes = scenario.nodes.map(
        ({ name }) => `ssh ${name} 'lsblk; findmnt; systemctl status kubelet'`,
      );
      for (const command of [
        ...LOOKS,
        ...OF_CLOUDS[run.config.cloud.id],
        ...onNodes,
        ...checksAt(session).map((check) => check.command),
      ]) {
        const { lines, exitCode, actions } = answer(session, command);
        expect([exitCode === NOT_MODELLED, actions], command).toEqual([false, []]);
        expect(
          lines.filter(({ text }) => /undefined|\[object|NaN|Infinity|ASOW|\0/.test(text)),
          command,
        ).toEqual([]);
      }
    }
  },
);

const WORDS =
  `kubectl oc adm aws ec2 ssh get describe logs events delete drain taint patch rollout restart debug pod pods node node-a db-0 data
  node/node-a pvc -o -n -l -p -A -c -- --force --tail --since --sort-by --field-selector --query --filters --output table text
  jsonpath= jsonpath={range jsonpath={.items[?( custom-columns=A: { } ' " \\ | ; && $ \${ ( * = - , / __proto__ constructor describe-volumes
  detach-volume --volume-id wait Name=tag:\`,Values=( grep head tail -1 sleep 1e9 lsblk journalctl systemctl findmnt exit
  openstack server volume show list add remove stop -f value --status --os-cloud --help`.split(/\s+/);

test.each([
  ['ordinary-drain', 'aws ec2 describe-volumes'],
  ['cinder-delete-before-detach', 'openstack'],
  ['cinder-delete-overtakes-poll', 'openstack server show'],
])('in %s, whatever is typed gets an answer, and a completion that only adds to it', (name, ofCloud) => {
  const session = sessionAt(judge(libraryEntry(name).scenario), 10_000);
  const start = fc.constantFrom(
    '',
    'kubectl get pods',
    'kubectl',
    ofCloud,
    'ssh node-a',
    'kubectl get pods |',
  );
  fc.assert(
    fc.property(start, fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }), (first, words) => {
      const text = [first, ...words].join(' ');
      const { lines, exitCode } = answer(session, text);
      expect(exitCode <= 1 || lines.length > 0).toBe(true);
      expect(complete(text, session).text.startsWith(text)).toBe(true);
    }),
    { numRuns: 3000, seed: 18 },
  );
});
