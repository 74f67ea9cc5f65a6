version: 1
title: New claims, finalizers and barred calls on OpenShift
startsAt: 2025-12-31T23:58:00Z
profile: openshift-4.16
nodes: [{ name: node-a, zone: us-east-1a }, { name: node-b, zone: us-east-1a }]
volumes: [{ name: data }, { name: spare }, { name: old }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - {
      at: 1s,
      do: create-claim,
      volume: early,
      bindingMode: Immediate,
      reclaimPolicy: Retain,
      zone: us-east-1a,
    }
  - { at: 2s, do: create-claim, volume: late, bindingMode: WaitForFirstConsumer }
  - at: 30s
    do: create-pod
    pod: db-0
    volumes: [late]
    owner: statefulset
    workload: db
    gracePeriod: 10s
    stopTakes: 1s
  - { at: 40s, do: aws-delete, volume: spare }
  - { at: 50s, do: delete-pv, volume: old }
  - { at: 55s, do: remove-finalizer, object: pv, volume: old }
  - { at: 2m, do: delete-claim, volume: late }
  - { at: 2m5s, do: remove-finalizer, object: claim, volume: late }
  - { at: 3m, do: stop-attacher }
  - { at: 3m5s, do: delete-pod, pod: web-0 }
  - { at: 4m, do: remove-finalizer, object: volume-attachment, volume: data, node: node-a }
  - { at: 5m, do: start-attacher }
faults:
  - { kind: create-fails, from: 0s, until: 2s, volume: early }
  - { kind: denied, call: CreateVolume, from: 29s, until: 32s }
  - { kind: unreachable, call: DescribeInstances, from: 33s, until: 36s }
  - { kind: slow-mount, takes: 8s, step: ownership, from: 0s, until: 2m, volume: late }
  - { kind: slow-mount, takes: 5s, step: stage, from: 0s, until: 2m }
  - { kind: extra-mount, in: host, from: 3m, until: 3m15s, node: node-a }
  - { kind: extra-mount, in: container, from: 3m20s, until: 3m30s }
  - { kind: slow-cloud, operation: attach, takes: 6s, from: 0s, until: 2m }
edits:
  - { event: 'user/create-claim/late#1', shift: 4s }
  - { event: 'user/stop-attacher#1', shift: -2s }
