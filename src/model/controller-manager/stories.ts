import type { Subject } from '../events.ts';
import { from, major, minor, type Stories, type Story } from '../story.ts';
import { noteOf, type TraceEvent } from '../trace.ts';
import type { EvictionPace } from './eviction-queue.ts';
import type { Vocabulary } from './index.ts';

const PACES: Readonly<Record<EvictionPace, readonly [label: string, says: (zone: string) => string]>> = {
  normal: ['evictions resume', (zone) => `The node controller evicts from ${zone} at its normal rate again.`],
  reduced: [
    'evictions slow down',
    (zone) =>
      `Most of the large zone ${zone} is NotReady, so the node controller evicts from one node in 100 s.`,
  ],
  'zone-disrupted': [
    'evictions stop',
    (zone) => `Most of ${zone} is NotReady, so the node controller starts no more evictions there.`,
  ],
  'cluster-disrupted': [
    'evictions stop',
    () =>
      'No node is Ready, so the node controller takes its unreachable taints off and starts no evictions.',
  ],
};

const FORCE_DELETE_REASONS: Readonly<Record<string, string>> = {
  'grace-period': 'its grace period has passed with no word from its kubelet',
  'out-of-service': 'its node is out of service',
  orphan: 'its Node no longer exists',
};

function monitorStory({ node, detail }: Subject, event: TraceEvent): Story {
  if (detail === 'grace')
    return minor(
      `${node} is silent`,
      `${node} has sent no heartbeat for its grace period, so the node controller marks it NotReady.`,
    );
  if (detail === 'eviction' && noteOf(event, 'eviction-queued'))
    return minor(
      `queues ${node}`,
      `${node} has been silent for five minutes, so the node controller queues it for eviction.`,
    );
  if (detail === 'eviction')
    return major(
      `evicts from ${node}`,
      `${node} has been silent for five minutes, so the node controller deletes its pods.`,
    );
  return minor(`checks ${node}`, `The node controller asks whether the instance of ${node} still exists.`);
}

export const stories: Stories<Vocabulary> = {
  events: {
    controller: {
      'node-monitor': from('the node controller, monitorNodeStatus', null, monitorStory),
      'eviction-queue': from('the node controller, RateLimitedTimedQueue', null, ({ node }) =>
        node === undefined
          ? minor('may evict again', 'The rate limit of the zone lets the next NotReady node through.')
          : major(
              `${node} is due`,
              `${node} leaves the eviction queue of its zone, so the eviction of its pods goes ahead.`,
            ),
      ),
      evict: from('the node controller, NoExecuteTaintManager', null, ({ pod }) =>
        major(`evicts ${pod}`, `${pod} has tolerated its NotReady node for 300 s, and is evicted.`),
      ),
      'force-delete': from('the node controller up to 1.4, then pod GC', null, ({ pod, detail }) =>
        minor(
          `force-deletes ${pod}`,
          `The controller removes ${pod}, because ${FORCE_DELETE_REASONS[detail ?? '']}.`,
        ),
      ),
    },
  },
  notes: {
    controller: {
      'eviction-pace': ({ pace, zone }, { kind }) =>
        kind === 'node-update' ? major(PACES[pace][0], PACES[pace][1](zone)) : undefined,
    },
  },
};
