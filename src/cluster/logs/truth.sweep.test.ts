import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asOf, keyOf } from '../../judge/history/history.ts';
import { judge } from '../../judge/judge.ts';
import { noteOf } from '../../model/trace.ts';
import { scenarioArbitrary } from '../../scenario/arbitraries.test-support.ts';
import { printed as typed } from '../terminal/terminal.test-support.ts';
import { DISRUPTIONS, scenarioOn } from './disruptions/disruptions.test-support.ts';
import { logsOf } from './run-logs.ts';

function stateAt({ history, trace }, index) {
  const view = (changes, at = index) => asOf(changes, at)?.view;
  return {
    event: trace.events[index],
    node: (name) => view(history.nodes.get(name))?.object,
    nodes: () => [...history.nodes.values()].filter((changes) => view(changes)?.object),
    pod: (uid, at) => view(history.pods.get(uid), at),
    lives: (name) =>
      [...history.pods.values()].map((changes) => view(changes)).filter((pod) => pod?.pod === name),
    ranBefore: (uid) =>
      [...history.hosts.values()].some((changes) => view(changes, index - 1)?.containers.includes(uid)),
    frame: (volume) => asOf(history.frames.get(volume), index),
    drain: (by, node) => view(history.drains.get(keyOf(by, node))),
    isCutOff: (node) => view(history.networks.get(node))?.state === 'cutOff',
    shutdown: (node) => view(history.shutdowns.get(node))?.step,
  };
}

const count = (pattern, message) => Number(pattern.exec(message)?.[1] ?? 0);

/** By reason, what must hold just after an Event is posted. */
const OF_EVENTS = {
  Killing: ({ object }, at) => at.ranBefore(object.key),
  Scheduled: ({ object, message }, at) => message.endsWith(` to ${at.pod(object.key).node}`),
  FailedScheduling({ object, message }, at) {
    const rejected = [...message.matchAll(/(\d+) node\(s\)/g)].reduce(
      (sum, [, nodes]) => sum + Number(nodes),
      0,
    );
    const cordoned = at.nodes().filter(([{ view }]) => at.node(view.node).cordoned).length;
    return (
      at.pod(object.key).node === null &&
      (!message.startsWith('0/') || count(/^0\/(\d+)/, message) === at.nodes().length) &&
      (rejected === 0 ||
        (rejected === at.nodes().length && count(/(\d+) node\(s\) were unsched/, message) === cordoned))
    );
  },
  NodeNotSchedulable: ({ object }, at) => at.node(object.key).cordoned,
  ClaimLost: ({ object }, at) => at.frame(object.key).phase === 'gone',
  NodeReady: ({ object }, at) => at.node(object.key).ready,
  NodeNotReady: ({ object }, at) =>
    !at.node(object.kind === 'node' ? object.key : at.pod(object.key).node).ready,
  Evicted: ({ object }, at) => at.pod(object.key).phase !== 'active',
  TaintManagerEviction: ({ object }, at) => at.pod(object.key).phase !== 'active',
  SuccessfulCreate: ({ message }, at) =>
    at
      .lives(/(?:Pod|pod:) (.+?)(?: in StatefulSet|$)/s.exec(message)[1])
      .some(({ phase }) => phase === 'active'),
  SuccessfulDelete: ({ message }, at) =>
    at
      .lives(/(?:Pod|pod:) (.+?)(?: in StatefulSet|$)/s.exec(message)[1])
      .some(({ phase }) => phase !== 'active'),
  FailedDraining: ({ object, message }, at) =>
    message.includes('PDB') || count(/(\d+) pods/, message) === at.drain('karpenter', object.key).pods.length,
  AwaitingVolumeDetachment: ({ object }, at) => at.drain('karpenter', object.key).volumes.length > 0,
  ProvisioningFailed: ({ object }, at) => at.frame(object.key).phase === 'none',
  ProvisioningSucceeded: ({ object }, at) => at.frame(object.key).phase !== 'none',
  VolumeAttachmentLimitExceeded: (_, at) => noteOf(at.event, 'pod-failed').failure === 'attach-limit',
};

/** What must hold just after a line, of the node that its source names. */
const OF_LINES = [
  [/^node\/.* (already )?cordoned$/s, (node, at) => at.node(node).cordoned],
  [/^node\/.* (already )?uncordoned$/s, (node, at) => !at.node(node).cordoned],
  [/^node\/.* (drained|evicted)$/s, (node, at) => at.drain('kubectl', node).step === null],
  [/^(error when )?evicting pod/, (node, at) => at.drain('kubectl', node).step === 'draining'],
  [/^pod\/(.*) evicted$/s, (_, at, name) => at.lives(name).some(({ phase }) => phase === 'gone')],
  [/^"?[Ff]ailed to update lease/, (node, at) => at.isCutOff(node)],
  [/^"Removed taint/, (node, at) => !at.node(node).agentNotReady],
  [/^"Shutdown manager (processing|killing pod|completed)/, (node, at) => Boolean(at.shutdown(node))],
];

function expectTrue(scenario) {
  const run = judge(scenario);
  const { lines, postings } = logsOf(run);
  expect(
    postings.filter(
      (posting) => OF_EVENTS[posting.reason]?.(posting, stateAt(run, posting.eventIndex)) === false,
    ),
  ).toEqual([]);
  const contradicts = ({ source, message, eventIndex }) =>
    OF_LINES.some(([pattern, holds]) => {
      const match = pattern.exec(message);
      return match && !holds(source.replace(/^\S+ \S+ /, ''), stateAt(run, eventIndex), match[1]);
    });
  expect(lines.filter(contradicts)).toEqual([]);

  const { events } = run.trace;
  const printed = [events[events.length >> 1], events.at(-1)].flatMap((at) =>
    at ? typed(run, at, 'kubectl get events; kubectl describe pods,pvc,pv; kubectl get nodes -o yaml') : [],
  );
  const texts = [
    ...lines.map(({ source, message, gist }) => `${source} ${message} ${gist}`),
    ...postings.map(
      ({ from, reason, object, message }) => `${from} ${reason} ${object.name || undefined} ${message}`,
    ),
    ...printed,
  ];
  expect(texts.filter((text) => /undefined|\[object|NaN|Infinity/.test(text))).toEqual([]);
}

test.each(['openshift-3.5', 'k8s-1.22', 'csi-2021', 'eks-1.31', 'csi-2026'])(
  'on %s, no line of a disruption contradicts its run',
  (profile) => {
    for (const fields of Object.values(DISRUPTIONS)) expectTrue(scenarioOn(profile, fields));
  },
);

test('no line of a random scenario contradicts its run', () => {
  fc.assert(fc.property(scenarioArbitrary, expectTrue), { numRuns: 60 });
});
