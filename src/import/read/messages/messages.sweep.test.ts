import { describe, expect, test } from 'vitest';
import {
  CSI,
  kindsOf,
  klog,
  mounted,
  PV,
  read,
  readLines,
  UID,
  wrapAt,
  wrapAtWords,
} from '../read.test-support.ts';
import { EXAMPLES as OF_ATTACHMENTS } from './examples.test-support.ts';
import { MORE_EXAMPLES } from './more-examples.test-support.ts';
import { OPENSTACK_EXAMPLES } from './openstack-examples.test-support.ts';
import { mayMatter, WORDINGS } from './recognise.ts';

const EXAMPLES = [...OF_ATTACHMENTS, ...MORE_EXAMPLES, ...OPENSTACK_EXAMPLES];
const ISO = '2021-03-04T05:06:07.250000Z';
const UTC = '2021-03-04T05:06:07.250Z';
const YEARLESS = '-03-04T05:06:07.250';
const EPOCH_MS = Date.parse(UTC);

const glog = (message) => klog('0304 05:06:07', message);
const journald = (text) => `Mar  4 05:06:07 localhost hyperkube[812]: ${text}`;
const docker = (message) => JSON.stringify({ log: `${glog(message)}\n`, stream: 'stderr', time: ISO });

/** A structured message goes into JSON key by key. */
function jsonKlog(message) {
  const [, quoted, pairs] =
    /^("(?:[^"\\]|\\.)*")((?: \w+=(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\]))*)$/.exec(message) ?? [];
  const fields = [...(pairs ?? '').matchAll(/(\w+)=("(?:[^"\\]|\\.)*"|\[[^\]]*\])/g)].map(([, key, json]) => {
    const [namespace, name] = key === 'pod' ? JSON.parse(json).split('/') : [];
    return [key, name ? { name, namespace } : JSON.parse(json)];
  });
  const msg = quoted ? JSON.parse(quoted) : message;
  return JSON.stringify({ ts: EPOCH_MS, caller: 'a/b.go:1', msg, v: 2, ...Object.fromEntries(fields) });
}

const event = (message) => ({
  kind: 'Event',
  involvedObject: { kind: 'Job', name: 'x' },
  reason: 'Some',
  message,
  lastTimestamp: ISO,
});

/** Each wrapper, and what the time of a message in it contains. */
const WRAPPERS = {
  none: [(message) => message, null],
  klog: [glog, YEARLESS],
  'klog without its first letter': [(message) => glog(message).slice(1), YEARLESS],
  'JSON klog': [jsonKlog, UTC],
  'JSON klog behind a prefix': [(message) => `[pod/a/b] ${jsonKlog(message)}`, UTC],
  journald: [(message) => journald(glog(message)), YEARLESS],
  'syslog without klog': [journald, '-03-04T05:06:07.000'],
  'journalctl -o short-iso': [
    (message) => `2021-03-04T06:06:07+0100 localhost kubelet[812]: ${glog(message)}`,
    UTC,
  ],
  'journalctl -o json': [
    (message) => JSON.stringify({ MESSAGE: glog(message), __REALTIME_TIMESTAMP: `${EPOCH_MS}000` }),
    UTC,
  ],
  'RFC 5424': [(message) => `<30>1 ${ISO} localhost kubelet 812 - - ${message}`, UTC],
  'kubectl logs --prefix --timestamps': [(message) => `[pod/a-1/b] ${ISO} ${glog(message)}`, UTC],
  'a container’s name': [(message) => `kube-system/ebs-csi-0[csi-attacher]: ${glog(message)}`, YEARLESS],
  'grep -n': [(message) => `/var/log/messages:812:${journald(glog(message))}`, YEARLESS],
  CRI: [(message) => `${ISO} stderr F ${glog(message)}`, UTC],
  'CRI in parts': [
    (message) => `${ISO} stderr P ${glog(message.slice(0, 13))}\n${ISO} stderr F ${message.slice(13)}`,
    UTC,
  ],
  Docker: [docker, UTC],
  'Docker, wrapped': [(message) => wrapAt(80, docker(message)), UTC],
  Elasticsearch: [
    (message) =>
      JSON.stringify({ hits: { hits: [{ _source: { '@timestamp': ISO, message: docker(message) } }] } }),
    UTC,
  ],
  CloudWatch: [
    (message) => JSON.stringify({ events: [{ timestamp: EPOCH_MS, message: glog(message) }] }, null, 4),
    UTC,
  ],
  CSV: [
    (message) => `@timestamp,@message\n2021-03-04 05:06:07.250,"${glog(message).replaceAll('"', '""')}"`,
    UTC.slice(0, -1),
  ],
  'quoted and fenced': [(message) => `> It said:\n> \`\`\`\n> ${glog(message)}\n> \`\`\``, YEARLESS],
  'inline code': [(message) => `- \`${glog(message)}\``, YEARLESS],
  coloured: [(message) => glog(message).replaceAll('olume', '\x1b[01;31m\x1b[Kolume\x1b[m'), YEARLESS],
  'wrapped at 72': [(message) => wrapAt(72, glog(message)), YEARLESS],
  'wrapped at 97, with spaces trimmed': [
    (message) => wrapAt(97, journald(glog(message))).replace(/ +$/gm, ''),
    YEARLESS,
  ],
  'wrapped between words': [(message) => wrapAtWords(78, glog(message)), YEARLESS],
  'wrapped between words, even in its header': [
    (message) => wrapAtWords(61, journald(glog(message))),
    YEARLESS,
  ],
  'run together': [
    (message) => `We saw this in the log: ${glog('Synced')} ${glog(message)} ${glog('Synced')}`,
    YEARLESS,
  ],
  describe: [(message) => `  Warning  Some  4m (x2 over 9m)  some-controller  ${message}`, null],
  'old describe': [(message) => `  9m\t4m\t2\t{controller-manager }\t\tWarning\tSome\t${message}`, null],
  'get events': [(message) => `shop   4m   Warning   Some   job/x   ${message}`, null],
  'old get events': [
    (message) => `${ISO}  ${ISO}  2  x  Job    Warning  Some  some-controller  ${message}`,
    UTC,
  ],
  'an Event in JSON': [(message) => JSON.stringify({ items: [event(message)] }, null, 2), UTC],
  'an Event in YAML': [
    (message) =>
      `items:\n- ${Object.entries(event(message))
        .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
        .join('\n  ')}`,
    UTC,
  ],
};

test('every wording has an example, and every example has a keyword', () => {
  const messages = EXAMPLES.map(([, message]) => message.replaceAll('\\"', '"'));
  const used = new Set(messages.map((message) => WORDINGS.find(({ pattern }) => pattern.test(message))));
  expect(WORDINGS.filter((wording) => !used.has(wording)).map(({ pattern }) => pattern)).toEqual([]);
  expect(messages.filter((message) => !mayMatter(message))).toEqual([]);
});

test.each(Object.entries(WRAPPERS))(
  'every message is read in the wrapper: %s',
  async (_, [wrapper, time]) => {
    for (const [kind, message, fields] of EXAMPLES) {
      const { events } = await read(wrapper(message));
      const at = time === null ? null : expect.stringContaining(time);
      expect.soft(events, wrapper(message)).toMatchObject([{ kind, at, ...fields }]);
    }
  },
);

describe('volumes that are not on EBS', () => {
  test.each([
    `MountVolume.SetUp succeeded for volume "config" (UniqueName: "kubernetes.io/configmap/${UID}-config") pod "web-0"`,
    `UnmountVolume.TearDown succeeded for volume "kubernetes.io/secret/${UID}-tls" (OuterVolumeSpecName: "tls")`,
    `AttachVolume.Attach succeeded for volume "${PV}" (UniqueName: "kubernetes.io/csi/efs.csi.aws.com^fs-1") from node "a"`,
    'MountVolume.SetUp succeeded for volume "default-token-x7q2m"',
    'MountVolume.SetUp succeeded for volume "scratch"',
    'MountVolume.SetUp failed for volume "tls" : secret "tls" not found',
    'MountVolume.SetUp failed for volume "kube-api-access-5hn8d" : failed',
    'Unable to attach or mount volumes: unmounted volumes=[default-token-x7q2m], unattached volumes=[data]',
  ])('are understood and left out: %s', async (message) => {
    expect(await read(glog(message))).toMatchObject({
      events: [],
      volumes: [],
      sources: [{ understoodLines: 1 }],
    });
  });

  test('do not take an EBS volume of the same name with them', async () => {
    const ours = mounted.replace(PV, 'data');
    const other = ours.replace(CSI, `kubernetes.io/empty-dir/${UID}-data`);
    expect(kindsOf(await readLines(glog(other), glog(ours)))).toEqual(['mount-succeeded']);
  });
});

test('prose and source code that only mention a message give no event', async () => {
  const observed = await readLines(
    'That is why it logs "DetachVolume.Detach succeeded" and goes on.',
    '    err := fmt.Errorf("Error describing volume %s with %v", name, err)',
    '    klog.Infof("Started AttachVolume for volume %q to node %q", name, node)',
    'I get a Multi-Attach error now and then.',
  );
  expect(observed.events).toEqual([]);
});

test.each([
  [
    'Server Version: version.Info{Major:"1", Minor:"5", GitVersion:"v1.5.1", GitCommit:"8"}',
    'kubernetes',
    '1.5.1',
    5,
  ],
  ['Server Version: v1.30.2-eks-1552ad0', 'kubernetes', '1.30.2', 30],
  ['- Kubernetes version: 1.21', 'kubernetes', '1.21', 21],
  ['atomic-openshift-3.7.23-1.git.0.el7.x86_64', 'openshift', '3.7.23', 7],
  ['Seen on OpenShift 4.1', 'openshift', '4.1', 13],
  ['Seen on OCP v4.6.3', 'openshift', '4.6.3', 19],
  ['image: aws-ebs-csi-driver:v1.3.0', 'ebs-csi-driver', '1.3.0', null],
])('a stated version is read: %s', async (text, product, version, minor) => {
  expect((await read(text)).version.stated).toMatchObject([{ product, version, minor }]);
});
