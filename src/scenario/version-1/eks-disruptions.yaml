version: 1
title: Workloads, drains and lost nodes on EKS
startsAt: 2026-03-14T09:26:00.250+05:30
profile: eks-1.31
versions: { driver: '1.40' }
seed: 11
phases: random
otherNodes: 12
nodes:
  - { name: node-a, hypervisor: nitro, gracefulShutdown: true }
  - { name: node-b, hypervisor: nitro, attachLimit: 8, advertisedLimit: 9, overLimit: hangs }
  - { name: node-c, hypervisor: xen, overLimit: refused, mountedDetach: leaves-stale-line }
  - { name: node-d, hypervisor: nitro, startupTaint: true, mountedDetach: stays-busy }
volumes: [{ name: data, migrated: true }, { name: logs, reclaimPolicy: Delete }]
workloads:
  - { name: web, strategy: Recreate }
  - { name: db, strategy: RollingUpdate, disruptionBudget: 1 }
pods:
  - { name: web-a, node: node-a, volumes: [data], owner: deployment, workload: web, stopTakes: 4s }
  - { name: db-0, node: node-b, volumes: [logs], owner: statefulset, workload: db, gracePeriod: 45s }
actions:
  - { at: 1s, do: add-interface, node: node-b }
  - { at: 5s, do: remove-interface, node: node-b }
  - { at: 10s, do: cordon, node: node-c }
  - { at: 15s, do: uncordon, node: node-c }
  - { at: 20s, do: rollout, workload: web }
  - { at: 2m, do: drain, node: node-b }
  - { at: 3m, do: partition-node, node: node-c }
  - { at: 3m20s, do: heal-partition, node: node-c }
  - at: 4m
    do: add-node
    node: node-e
    zone: us-east-1a
    attachLimit: 6
    advertisedLimit: 5
    overLimit: hangs
    hypervisor: nitro
    mountedDetach: pulled-from-guest
    startupTaint: true
    gracefulShutdown: true
  - { at: 5m, do: consolidate-node, node: node-b }
  - { at: 5m1s, do: remove-finalizer, object: node, node: node-b }
  - { at: 6m, do: spot-interruption, node: node-c }
  - { at: 10m, do: shutdown-node, node: node-a }
edits:
  - { event: 'user/rollout/web#1', shift: 3s }
  - { event: 'user/uncordon/node-c#1', after: 'user/rollout/web#1' }
notes:
  - { event: 'user/drain/node-b#1', text: 'The drain that we were paged for: “db” & its budget.' }
  - { at: 6m30s, text: Half a minute into the spot notice. }
