export interface Omission {
  readonly what: string;
  /** In `-o yaml`, tested against a path such as `Pod spec.containers.app.image`. */
  readonly fields?: RegExp;
  /** Elsewhere, tested against a line with the titles above it, such as `describe pod Containers:app:Image: app:1`. */
  readonly lines?: RegExp;
}

/** What the real kubectl prints and the terminal does not. docs/reference/terminal.md is written from this list. */
export const OMISSIONS: readonly Omission[] = [
  {
    what: 'Bookkeeping: resource versions, generations, UIDs but those of pods, and the times of conditions',
    fields:
      /resourceVersion|[gG]eneration$|generateName|(?<!^Pod metadata)\.uid$|managedFields|last\w+Time$|timeAdded|startTime$|(Ref|References\.\d+)\.(apiVersion|blockOwnerDeletion)|claimRef\.kind|^CSINode metadata\.owner|^(?!Pod).*deletionGracePeriod/,
    lines: /(Resource Version|UID|Start Time|Deletion Grace Period Seconds|Managed Fields):/,
  },
  {
    what: 'Labels but `app`, the host name and the zone, and annotations but those of binding and provisioning',
    fields:
      /metadata\.(labels\.(?!app$|topology\.kubernetes|kubernetes\.io\/hostname)|annotations\.(?!pv\.kubernetes\.io\/(bind-completed|provisioned-by)|volume\.(beta|kubernetes\.io\/selected)))|matchLabels\.pod-template/,
    lines:
      / Labels: (?!app=|topology\.kubernetes|kubernetes\.io\/hostname)| Annotations: (?!pv\.kubernetes\.io\/(bind-completed|provisioned-by)|volume\.(beta|kubernetes\.io\/selected))/,
  },
  {
    what: 'Of a pod: its image, mounts, environment, addresses and scheduling rules, and conditions but readiness and scheduling',
    fields:
      /^Pod (spec\.(?!nodeName|volumes|terminationGrace|containers\.app\.name)|status\.(podIP|hostIP|qosClass|conditions\.(Initialized|PodReadyToStart|DisruptionTarget|\w*Ready\.(reason|message))|containerStatuses\.app\.(?!name|ready|restartCount|state)|.*terminated\.(containerID|\w+At)))/,
    lines:
      /^describe pod (Priority|IPs?:|QoS|Node-Selectors|Tolerations|Topology|Conditions: (Initialized|PodReadyToStart|DisruptionTarget)|Containers:app:(?!State: |Ready|Restart Count|State:(Reason|Exit))\w)/,
  },
  {
    what: 'Of a node: its resources, addresses, system, lease, and conditions but Ready',
    fields:
      /^(Node status\.(allocatable|capacity|daemonEndpoints|addresses|images|features|nodeInfo\.(?!kubeletVersion)|conditions\.\w+Pressure)|CSINode .*topologyKeys)/,
    lines:
      /^describe node (Lease|Addresses|Capacity|Allocat|System Info:(?!Kubelet Version)\w|Conditions: \w+Pressure)/,
  },
  {
    what: 'Of a volume: its size and file system, and the code of an attach error',
    fields: /\.(storage|fsType|errorCode)$|^PersistentVolumeClaim status\.accessModes/,
    lines: /Source:(FSType|VolumeAttributes|Partition)|Error Code/,
  },
  {
    what: 'Of a workload or a budget: its pod template, revisions, update settings and conditions',
    fields:
      /^(Deployment|StatefulSet|ReplicaSet|PodDisruptionBudget) (spec\.(?!replicas|selector|strategy\.type|maxUnavailable)|status\.(conditions|\w+Revision|collisionCount|currentReplicas|unavailableReplicas|fullyLabeled|disruptedPods))|^StatefulSet status\.(availableReplicas|updatedReplicas)/,
    lines:
      /^describe (deployment|statefulset|replicaset) (Pod Template|Conditions|Volume Claims|Update Strategy)/,
  },
];
