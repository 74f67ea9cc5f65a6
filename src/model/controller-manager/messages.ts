import { messagesOf, onlyRead } from '../log/message.ts';
import { CONTROLLER_LOG, STRUCTURED } from '../log/phrases.ts';

/** Events are matched by their reason, which the importer puts before the message as the controller's own log does. */
export const LIFECYCLE = messagesOf(
  'node-controller',
  { log: CONTROLLER_LOG },
  {
    nodeNotReady: onlyRead(
      'node-not-ready',
      /Node (?<node>[a-z0-9][\w.-]*?) status is now: NodeNotReady/,
      /(?:Recording|Recording status change) NodeNotReady event message for node (?<node>[\w.-]+)/,
      /(?:reason: '|reason="|status=")NodeNotReady/,
    ),
    nodeReady: onlyRead(
      'node-ready',
      /Node (?<node>[a-z0-9][\w.-]*?) status is now: NodeReady/,
      /(?:reason: '|reason="|status=")NodeReady/,
    ),
    nodeDeleted: onlyRead(
      'node-deleted',
      /(?:Deleting|Removing) [nN]ode (?<node>[a-z0-9][\w.-]*?) (?:because it|from Controller)/,
      /[dD]eleting node (?:since it is no longer present in cloud provider|\(no longer present in cloud provider\))(?:: (?<node>[\w.-]+))?/,
      /(?:reason: '|reason=")(?:DeletingNode|RemovingNode)/,
    ),
    podEvicted: onlyRead(
      'pod-evicted',
      /Marking for deletion Pod (?<pod>[a-z0-9./-]+)(?: from Node (?<node>[\w.-]+))?/,
      /Deleting all Pods from Node (?<node>[\w.-]*\w)/,
      /Pod (?<pod>[a-z0-9.-]+) has exceeded the grace period for deletion after being evicted/,
      /(?:reason: '|reason=")(?:NodeControllerEviction|DeletingAllPods|TerminatingEvictedPod)/,
    ),
    podDeleted: onlyRead(
      'pod-deleted',
      /"(?:Deleting pod|NoExecuteTaintManager is deleting pod|PodGC is force deleting Pod)"/,
      /(?:NoExecuteTaintManager is deleting|PodGC is force deleting) Pod: (?<pod>[a-z0-9./-]+)/,
      /Forced deletion of orphaned Pod (?:(?<pod>[a-z0-9-]+\/[a-z0-9.-]+) )?succeeded/,
    ),
    /** Only pod GC's structured line is known. */
    podForceDeleted: {
      on: 'pod-force-deleted',
      file: 'gc_controller',
      wordings: [
        [
          STRUCTURED,
          '"PodGC is force deleting Pod" logger="pod-garbage-collector-controller" pod="{podKey}"',
        ],
      ],
    },
  },
);
