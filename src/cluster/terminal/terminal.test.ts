import { describe, expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import { onNode, scenarioWith } from '../../judge/play.test-support.ts';
import { libraryEntry } from '../../library/index.ts';
import { CAUTIONS } from '../../model/log/cautions.ts';
import { readScenario } from '../../scenario/read.ts';
import { writeScenario } from '../../scenario/write.ts';
import { idsOf } from '../identities.ts';
import { complete } from './complete.ts';
import { TERMINAL_LIMITS } from './interpret.ts';
import { NOT_MODELLED } from './shell.ts';
import { promptAt, sessionAt } from './terminal.test-support.ts';

const DB = { name: 'db-0', node: 'node-a', volumes: ['data'], owner: 'statefulset', workload: 'db' };
const NITRO = [
  { name: 'node-a', hypervisor: 'nitro' },
  { name: 'node-b', hypervisor: 'nitro' },
];
const runOf = (fields = {}) =>
  judge(scenarioWith({ profile: 'eks-1.33', nodes: NITRO, pods: [DB], ...fields }));
const calm = runOf();
const ids = idsOf(calm);
const [DISK, INSTANCE] = [ids.disk('data'), ids.instance('node-a')];
const OUT_OF_SERVICE = 'node.kubernetes.io/out-of-service';

describe('the shell', () => {
  test.each([
    ['kubectl get nodes -o name | grep b', 'node/node-b'],
    ['kubectl get nodes -o name | grep -vi B', 'node/node-a'],
    [String.raw`kubectl get nodes -o name | grep 'x\|e-a'`, 'node/node-a'],
    ['kubectl get nodes -o name | grep "x|e-a"', ''],
    ['kubectl get nodes -o name | grep -cE "e-(a|b)"', '2'],
    ["kubectl get nodes -o name | egrep -o 'e-.$' | tail -1", 'e-b'],
    ['kubectl get nodes -o name | head -n 1 | wc -l', '1'],
    ['kubectl get nodes -o name | tail -n +2', 'node/node-b'],
    [
      'kubectl get node node-a -o yaml | grep -A1 volumesInUse',
      `  volumesInUse:\n  - ${ids.uniqueName('data')}`,
    ],
    ['$ k get pods \\\r\n  -o name # a comment', 'pod/db-0'],
    ['kubectl get pods -o name |\n grep db', 'pod/db-0'],
    ['kubectl get pod x --ignore-not-found && kubectl get pods -o name;', 'pod/db-0'],
    [
      'kubectl get pod x && sleep 5 || kubectl get pvc -o name',
      'Error from server (NotFound): pods "x" not found\npersistentvolumeclaim/data',
    ],
    ['kubectl get pod x | grep y', 'Error from server (NotFound): pods "x" not found'],
    ['kubectl get pods -o jsonpath={.items[*].spec.nodeName}', 'node-a'],
    ['oc get pods -o name', 'pod/db-0'],
    ['| head', "bash: syntax error near unexpected token `|'"],
    ['kubectl get pods |', 'bash: syntax error: unexpected end of file'],
    ['kubectl get pods | grep "("', ''],
    ['kubectl get pods | grep -E "("', 'grep: Invalid regular expression'],
    ['sleep soon', "sleep: invalid time interval ‘soon’\nTry 'sleep --help' for more information."],
    ['sleep 1m 2.5; date', 'Mon Dec  1 10:02:02 UTC 2025'],
  ])('%j', (command, output) => {
    expect(promptAt(calm, 60_000)(command)).toBe(output);
  });

  test.each([
    'kubectl scale sts db --replicas=0',
    'kubectl get secrets',
    'kubectl get pods -o go-template={{.}}',
    'kubectl delete pod db-0 --dry-run=client',
    'kubectl delete pod db-0 --grace-period=5',
    'kubectl delete sts db',
    'kubectl taint node node-a mine=1:NoSchedule',
    `kubectl patch pvc data -p '{"metadata":{"finalizers":null,"name":"other"}}'`,
    `kubectl patch pvc data -p '{"spec":{}}'`,
    'kubectl get pods | jq .',
    'kubectl get pods > file',
    'kubectl get pod $POD',
    'kubectl get pod "$(whoami)"',
    'rm -rf /',
    'constructor',
    'aws s3 ls',
    `aws ec2 detach-volume --volume-id ${DISK} --dry-run`,
    'lsblk',
    'ssh node-a systemctl restart containerd',
    'sleep 31d',
    `help ${'x'.repeat(TERMINAL_LIMITS.characters)}`,
    'date;'.repeat(TERMINAL_LIMITS.commands + 1),
  ])('says that it does not model %.60s, and changes nothing', (command) => {
    const type = promptAt(calm, 60_000);
    expect(type(command)).toMatch(/^# \S.*$/);
    expect(type.last).toMatchObject({
      exitCode: NOT_MODELLED,
      actions: [],
      session: { atMs: 60_000, host: null },
    });
  });

  test('marks a line that misleads, through a pipe too', () => {
    const type = promptAt(judge(libraryEntry('multi-attach-wait').scenario), 20_000);
    type('kubectl get events | grep Multi-Attach');
    expect(type.last.lines).toMatchObject([{ caution: CAUTIONS.multiAttach }]);
  });
});

describe('a command that changes something', () => {
  const [PV, VA] = [ids.pv('data'), ids.attachment('data', 'node-a')];
  const STRIP = `-p '{"metadata": {"finalizers": null}}'`;

  test.each([
    ['kubectl delete po db-0', { do: 'delete-pod', pod: 'db-0', force: false }],
    ['kubectl delete pod/db-0 --grace-period 0 --force', { do: 'delete-pod', force: true }],
    ['kubectl delete pods -l app=db', { do: 'delete-pod', pod: 'db-0' }],
    ['kubectl delete pvc data', { do: 'delete-claim', volume: 'data' }],
    [`kubectl delete pv ${PV}`, { do: 'delete-pv', volume: 'data' }],
    [
      `kubectl delete volumeattachment ${VA}`,
      { do: 'delete-volume-attachment', volume: 'data', node: 'node-a' },
    ],
    ['kubectl delete node node-a', { do: 'delete-node', node: 'node-a' }],
    ['oc adm cordon node-a', { do: 'cordon', node: 'node-a' }],
    ['kubectl drain node-a --ignore-daemonsets --delete-emptydir-data', { do: 'drain', node: 'node-a' }],
    ['kubectl drain node-a', { do: 'cordon', node: 'node-a' }],
    [`kubectl taint no node-a ${OUT_OF_SERVICE}:NoExecute`, { do: 'taint-out-of-service', node: 'node-a' }],
    [`kubectl patch pv ${PV} ${STRIP}`, { do: 'remove-finalizer', object: 'pv', volume: 'data' }],
    [
      `kubectl patch volumeattachment/${VA} ${STRIP}`,
      { do: 'remove-finalizer', object: 'volume-attachment', node: 'node-a' },
    ],
    ['kubectl rollout restart statefulset db', { do: 'rollout', workload: 'db' }],
    ['kubectl -n kube-system rollout restart deploy/ebs-csi-controller', { do: 'restart-driver' }],
    ['kubectl -n kube-system delete pod -l app=ebs-csi-controller', { do: 'restart-driver' }],
    [`aws ec2 detach-volume --volume-id=${DISK} --force`, { do: 'aws-detach', volume: 'data', force: true }],
    [
      `aws --region us-east-1 ec2 stop-instances --instance-id ${INSTANCE}`,
      { do: 'stop-instance', node: 'node-a' },
    ],
    [`aws ec2 terminate-instances --instance-ids ${INSTANCE}`, { do: 'terminate-instance', node: 'node-a' }],
    ['ssh ec2-user@node-a "sudo systemctl stop kubelet.service"', { do: 'stop-kubelet', node: 'node-a' }],
  ])('%s is an action at that time, in a scenario that can be shared', (command, action) => {
    const type = promptAt(calm, 60_000);
    type(command);
    const { actions, session } = type.last;
    expect(actions).toMatchObject([{ ...action, atMs: 60_000 }]);
    expect(session.atMs).toBeGreaterThan(60_000);
    expect(readScenario(writeScenario(session.run.scenario)).actions).toEqual(actions);
  });

  test('is seen by the next command, and sleep lets it take its course', () => {
    const type = promptAt(calm, 60_000);
    expect(type('kubectl drain node-a --ignore-daemonsets')).toBe(
      'node/node-a cordoned\nevicting pod default/db-0\npod/db-0 evicted\nnode/node-a drained',
    );
    expect(type('kubectl get pods -o wide')).toMatch(/db-0 +0\/1 +ContainerCreating .* node-b/);
    expect(type('sleep 60; kubectl get pods -o wide')).toMatch(/db-0 +1\/1 +Running .* node-b/);
  });

  test('gets the refusal of the simulated EC2', () => {
    const type = promptAt(calm, 60_000);
    expect(type(`aws ec2 delete-volume --volume-id ${DISK}`)).toBe(
      `aws: [ERROR]: An error occurred (VolumeInUse) when calling the DeleteVolume operation: Volume ${DISK} is currently attached to ${INSTANCE}`,
    );
    expect(type.last.exitCode).toBe(254);
  });

  test('is refused if the scenario has no room for it', () => {
    const full = runOf({ actions: Array.from({ length: 1000 }, () => onNode('1s', 'uncordon')) });
    expect(promptAt(full, 60_000)('kubectl cordon node-a')).toMatch(/^# .*limit is 1000/);
  });
});

describe('each tool sees only what it could see', () => {
  const MOUNTED = new RegExp(`nvme1n1 +${DISK.replace('-', '')} +/var/lib/kubelet/pods/`);
  const look = (verb) => {
    const type = promptAt(runOf({ actions: [onNode('10s', verb)] }), 180_000);
    return {
      kubectl: type('kubectl get pods,nodes,volumeattachments'),
      state: type(
        `aws ec2 describe-instances --instance-ids ${INSTANCE} --query Reservations[0].Instances[0].State.Name --output text`,
      ),
      disks: type('ssh node-a lsblk -o NAME,SERIAL,MOUNTPOINT'),
      service: type('ssh node-a systemctl is-active kubelet'),
      viaKubelet: type('kubectl logs db-0; oc debug node/node-a -- chroot /host lsblk'),
    };
  };
  const [off, cutOff, stopped] = ['stop-instance', 'partition-node', 'stop-kubelet'].map(look);

  test('kubectl cannot tell a dead node from one that is cut off, and still says Running', () => {
    expect([cutOff.kubectl, stopped.kubectl]).toEqual([off.kubectl, off.kubectl]);
    expect(off.kubectl).toMatch(/db-0 +1\/1 +Running[^]*node-a +NotReady/);
  });

  test('EC2 and a shell can', () => {
    expect(off).toMatchObject({
      state: 'stopped',
      disks: 'ssh: connect to host node-a port 22: Connection timed out',
    });
    expect(cutOff).toMatchObject({
      state: 'running',
      disks: expect.stringMatching(MOUNTED),
      service: 'active',
    });
    expect(stopped).toMatchObject({
      state: 'running',
      disks: expect.stringMatching(MOUNTED),
      service: 'inactive',
    });
  });

  test('nothing gets through a silent kubelet', () => {
    for (const { viaKubelet } of [off, cutOff, stopped])
      expect(viaKubelet).toMatch(/^Error from server: .*10250.*\n# .*silent kubelet.*$/);
  });

  test('a shell ends with its machine', () => {
    const type = promptAt(calm, 60_000);
    type('ssh node-a');
    expect(type('findmnt -n -o SOURCE | grep -c nvme1n1')).toBe('2');
    type(`aws ec2 stop-instances --instance-ids ${INSTANCE}`);
    expect([type('lsblk'), type.last.session.host]).toEqual([
      'Connection to node-a closed by remote host.',
      null,
    ]);
  });

  test('a log ends at the playhead', () => {
    const run = runOf({ actions: [onNode('60s', 'drain')] });
    const logs = (atMs) =>
      promptAt(run, atMs)('kubectl -n kube-system logs deploy/ebs-csi-controller -c csi-attacher');
    expect(logs(59_000)).toMatch(/^# It has logged nothing/);
    expect(logs(120_000)).toMatch(/Detached[^]*Attached/);
    expect(promptAt(run, 120_000)('ssh node-b journalctl -u kubelet -n 1')).toMatch(
      /^Dec 01 10:01:\d\d node-b kubelet\[\d+\]: I1201 [^\n]*$/,
    );
  });

  test('a pod that has the wrong disk shows in mount and lsblk, by its serial', () => {
    const run = judge(libraryEntry('stale-nvme-link').scenario);
    const { volume, node, fromMs } = run.findings.find(({ kind }) => kind === 'wrong-volume-mounted');
    const { disk } = run.history.hosts
      .get(node)
      .findLast(({ atMs }) => atMs <= fromMs)
      .view.mounts.find((mount) => mount.volume === volume);
    const type = promptAt(run, fromMs + 5000);
    const [device] = type(`ssh ${node} mount | grep ${ids.pv(volume)}`).split(' ');
    const listed = type(`ssh ${node} lsblk -n -o SERIAL ${device}`);
    expect(disk).not.toBe(volume);
    expect(listed).toContain(ids.disk(disk).replace('-', ''));
  });
});

test.each([
  ['kub', 'kubectl '],
  ['kubectl des', 'kubectl describe '],
  ['kubectl get volumea', 'kubectl get volumeattachments '],
  [
    'kubectl describe volumeattachment c',
    `kubectl describe volumeattachment ${ids.attachment('data', 'node-a')} `,
  ],
  ['kubectl delete --force pod ', 'kubectl delete --force pod db-0 '],
  ['kubectl get pod/', 'kubectl get pod/db-0 '],
  ['kubectl cordon n', 'kubectl cordon node-'],
  ['kubectl drain node-a --ig', 'kubectl drain node-a --ignore-daemonsets '],
  ['kubectl taint node node-a ', `kubectl taint node node-a ${OUT_OF_SERVICE}=nodeshutdown:NoExecute `],
  [
    'kubectl -n kube-system rollout restart deploy ',
    'kubectl -n kube-system rollout restart deploy ebs-csi-controller ',
  ],
  ['aws ec2 det', 'aws ec2 detach-volume '],
  ['aws ec2 detach-volume --volume-id ', `aws ec2 detach-volume --volume-id ${DISK} `],
  ['sleep 5; ssh node-a sudo systemctl res', 'sleep 5; ssh node-a sudo systemctl restart '],
  ['kubectl get nothing ', 'kubectl get nothing '],
])('Tab completes %j', (text, completed) => {
  expect(complete(text, sessionAt(calm)).text).toBe(completed);
});

test('describe-instance-status leaves out a stopped instance, unless it is asked for all', () => {
  const type = promptAt(runOf({ actions: [onNode('1s', 'stop-instance', 'node-a')] }), 200_000);
  const states = (more) =>
    type(
      `aws ec2 describe-instance-status --query 'InstanceStatuses[].InstanceState.Name' --output text ${more}`,
    );
  expect([states(''), states('--include-all-instances')]).toEqual(['running', 'stopped\trunning']);
});
