import { describe, expect, test } from 'vitest';
import { planAt } from '../../../explain/remedies/plan.ts';
import { withSteps } from '../../../explain/remedies/steps.ts';
import { judge } from '../../../judge/judge.ts';
import { LIBRARY } from '../../../library/index.ts';
import { idsOf } from '../../identities.ts';
import { checksAt } from '../../runbook/checks.ts';
import { runbookOf } from '../../runbook/runbook.ts';
import { answer, NOT_MODELLED } from '../interpret.ts';
import { KINDS } from '../kubectl/kinds/index.ts';
import { promptAt, sessionAt } from '../terminal.test-support.ts';
import { cinderRun, OF_AWS, PROFILES, withoutIds } from './openstack.test-support.ts';

const ALL = KINDS.map(({ plural }) => plural)
  .filter((plural) => plural !== 'events')
  .join(',');
const LOOKS = [
  'help',
  `kubectl get ${ALL} -A -o wide`,
  `kubectl get ${ALL} -A -o yaml`,
  `kubectl describe ${ALL} -A --show-events=false`,
];

describe.each(PROFILES)('on %s', (profile) => {
  test.each(LIBRARY.filter(({ name }) => name.startsWith('cinder-')))(
    '$name shows nothing of AWS',
    ({ scenario }) => {
      const run = judge({ ...scenario, profile });
      for (const atMs of [0, 12_000, 40_000, 600_000]) {
        const session = sessionAt(run, atMs);
        const checks = checksAt(session);
        const runbooks = planAt(run, atMs)?.remedies.map((remedy) => [
          remedy.label,
          runbookOf(remedy, session),
        ]);
        const commands = [
          ...LOOKS,
          ...scenario.nodes.map(({ name }) => `ssh ${name} 'lsblk -o +SERIAL; findmnt; mount'`),
          ...checks.map(({ command }) => command).filter((command) => !/logs|journalctl/.test(command)),
        ];
        expect(withoutIds(JSON.stringify([checks, runbooks]))).not.toMatch(OF_AWS);
        for (const command of commands) {
          const type = promptAt(run, atMs);
          const shown = type(command.replace(/describe (pod|volumeattachment) .*/, '$& --show-events=false'));
          expect(withoutIds(shown), command).not.toMatch(OF_AWS);
          expect(type.last.exitCode, command).not.toBe(NOT_MODELLED);
        }
      }
    },
  );

  test('every remedy for a node that is cut off is typed as it was simulated', () => {
    const run = cinderRun(profile, {
      actions: [
        { at: '5s', do: 'partition-node', node: 'node-a' },
        { at: '6s', do: 'delete-pod', pod: 'db-0', force: true },
        { at: '6s', do: 'cordon', node: 'node-a' },
      ],
    });
    const session = sessionAt(run, 120_000);
    const typed = planAt(run, 120_000).remedies.flatMap((remedy) => {
      const runbook = runbookOf(remedy, session);
      expect(withoutIds(JSON.stringify(runbook))).not.toMatch(OF_AWS);
      expect(answer(session, runbook.check.command).exitCode).not.toBe(NOT_MODELLED);
      if (runbook.commands.length > 0)
        expect(answer(session, runbook.commands.join('\n')).session.run.scenario.actions).toEqual(
          withSteps(run.scenario, 120_000, remedy.steps).actions,
        );
      return runbook.commands;
    });
    const ids = idsOf(run);
    expect(typed).toContain(`openstack server remove volume ${ids.instance('node-a')} ${ids.disk('data')}`);
    expect(typed).toContain(`openstack server stop ${ids.instance('node-a')}`);
    expect(typed.some((line) => line.startsWith('sleep'))).toBe(run.config.on['out-of-service-taint']);
  });
});

test('in-tree, the PV, the Node and the guest name a volume by its id', () => {
  const run = cinderRun('cinder-openshift-3.5');
  const [type, ids] = [promptAt(run, 10_000), idsOf(run)];
  const disk = ids.disk('data');
  expect(type(`oc get pv ${ids.pv('data')} -o jsonpath={.spec.cinder.volumeID}`)).toBe(disk);
  expect(type('oc describe pv')).toContain('Cinder (a Persistent Disk resource in OpenStack)');
  expect(type('oc get node node-a -o jsonpath={.spec.providerID}')).toBe(
    `openstack:///${ids.instance('node-a')}`,
  );
  expect(type('ssh node-a lsblk -n -o NAME,SERIAL /dev/vdb')).toBe(`vdb ${disk.slice(0, 20)}`);
  expect(type('ssh node-a mount')).toContain(
    `/dev/vdb on /var/lib/kubelet/plugins/kubernetes.io/cinder/mounts/${disk} `,
  );
});

test.each([
  ['cinder-csi-2019', 'statefulset'],
  ['cinder-csi-2026', 'deployment'],
])('on %s, the driver has its own zone label, and its controller is a %s', (profile, kind) => {
  const type = promptAt(cinderRun(profile), 10_000);
  for (const each of ['pv', 'node', 'csinode'])
    expect(type(`kubectl describe ${each}`)).toContain('topology.cinder.csi.openstack.org/zone');
  expect(type('kubectl -n kube-system get sts,deploy -o name')).toBe(
    `${kind}.apps/csi-cinder-controllerplugin`,
  );
});
