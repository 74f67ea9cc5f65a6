import { GAP } from '../../../../model/log/message.ts';
import { longTime } from '../../../../scenario/wall-clock.ts';
import { userPods, type ContainerStatus, type Pod } from '../../../objects/pods.ts';
import { isCrashing, systemPods } from '../../../objects/system-pods.ts';
import type { Row } from '../../tabulate.ts';
import { ageOf, fieldRows, kindOf, labelRows, NONE, since, statusOf } from './kind.ts';

const CLAIM_SOURCE = 'PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)';

export function hasFinished({ status: { phase } }: Pod): boolean {
  return phase === 'Succeeded' || phase === 'Failed';
}

/** The STATUS column: `printPod`. */
export function shownStatus(pod: Pod): string {
  const { phase, reason, containerStatuses = [] } = pod.status;
  if (pod.metadata.deletionTimestamp && !hasFinished(pod)) return 'Terminating';
  const [stated] = containerStatuses.flatMap(
    ({ state }) => (state.waiting ?? state.terminated)?.reason ?? [],
  );
  return reason ?? stated ?? phase;
}

function containerRows({
  state: { running, waiting, terminated },
  ready,
  restartCount,
}: ContainerStatus): Row[] {
  const details = {
    Reason: (waiting ?? terminated)?.reason,
    'Exit Code': terminated?.exitCode,
    Started: running && longTime(running.startedAt),
  };
  return [
    ['    State:', running ? 'Running' : waiting ? 'Waiting' : 'Terminated'],
    ...fieldRows(details, 6),
    ...fieldRows({ Ready: ready ? 'True' : 'False', 'Restart Count': restartCount }, 4),
  ];
}

export const PODS = kindOf<Pod>({
  kind: 'Pod',
  plural: 'pods',
  short: 'po',
  isNamespaced: true,
  fields: ['spec.nodeName', 'status.phase'],
  list: (moment) => [...userPods(moment), ...systemPods(moment).map(({ object }) => object)],

  columns(pod, moment, isWide) {
    const { nodeName = NONE, containers } = pod.spec;
    const { containerStatuses = [], phase } = pod.status;
    const { restartCount = 0, state } = containerStatuses[0] ?? {};
    const restarted =
      restartCount !== 0 && state?.running ? ` (${since(state.running.startedAt, moment)} ago)` : '';
    return {
      READY: `${containerStatuses.filter(({ ready }) => ready).length}/${containers.length}`,
      STATUS: shownStatus(pod),
      RESTARTS: isCrashing(pod) ? GAP : `${restartCount}${restarted}`,
      AGE: ageOf(pod, moment),
      ...(isWide && {
        IP: phase === 'Pending' ? NONE : GAP,
        NODE: nodeName,
        'NOMINATED NODE': NONE,
        'READINESS GATES': NONE,
      }),
    };
  },

  describe(pod, moment) {
    const { metadata, spec, status } = pod;
    const [owner] = metadata.ownerReferences ?? [];
    const graceSeconds = hasFinished(pod) ? undefined : metadata.deletionGracePeriodSeconds;
    const conditions = (status.conditions ?? []).map((each) => [`  ${each.type} `, `${each.status} `]);
    const volumes = (spec.volumes ?? []).flatMap(({ name, persistentVolumeClaim: { claimName } }) => [
      [`  ${name}:`],
      ...fieldRows({ Type: CLAIM_SOURCE, ClaimName: claimName, ReadOnly: false }, 4),
    ]);
    return [
      ...fieldRows({
        Name: metadata.name,
        Namespace: metadata.namespace,
        Node: spec.nodeName ? `${spec.nodeName}/${GAP}` : NONE,
      }),
      ...labelRows(pod),
      ...fieldRows({
        Status: hasFinished(pod) ? status.phase : statusOf(pod, status.phase, moment),
        'Termination Grace Period': graceSeconds === undefined ? undefined : `${graceSeconds}s`,
        Reason: status.reason,
        Message: status.message,
        'Controlled By': owner && `${owner.kind}/${owner.name}`,
      }),
      ['Containers:'],
      ...spec.containers.flatMap(({ name }, place) => {
        const own = status.containerStatuses?.[place];
        return [[`  ${name}:`], ...(own ? containerRows(own) : [])];
      }),
      ...(conditions.length > 0 ? [['Conditions:'], ['  Type', 'Status'], ...conditions] : []),
      ...(volumes.length > 0 ? [['Volumes:'], ...volumes] : []),
    ];
  },
});
