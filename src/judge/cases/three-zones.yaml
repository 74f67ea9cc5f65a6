version: 1
title: Three zones
profile: csi-2026
nodes:
  - { name: node-a1, hypervisor: nitro, zone: us-east-1a }
  - { name: node-a2, hypervisor: nitro, zone: us-east-1a }
  - { name: node-b1, hypervisor: nitro, zone: us-east-1b }
  - { name: node-b2, hypervisor: nitro, zone: us-east-1b }
  - { name: node-c1, hypervisor: nitro, zone: us-east-1c }
  - { name: node-c2, hypervisor: nitro, zone: us-east-1c }
volumes:
  [
    { name: data-0 },
    { name: wal-0 },
    { name: data-1 },
    { name: wal-1 },
    { name: data-2 },
    { name: wal-2 },
    { name: data-3 },
    { name: wal-3 },
    { name: data-4 },
    { name: wal-4 },
    { name: data-5 },
    { name: wal-5 },
  ]
pods:
  - { name: db-0, node: node-a1, volumes: [data-0, wal-0], owner: statefulset }
  - { name: db-1, node: node-a2, volumes: [data-1, wal-1], owner: statefulset }
  - { name: db-2, node: node-b1, volumes: [data-2, wal-2], owner: statefulset }
  - { name: db-3, node: node-b2, volumes: [data-3, wal-3], owner: statefulset }
  - { name: db-4, node: node-c1, volumes: [data-4, wal-4], owner: statefulset }
  - { name: db-5, node: node-c2, volumes: [data-5, wal-5], owner: statefulset }
actions:
  - { at: 5s, do: terminate-instance, node: node-b1 }
  - { at: 70s, do: delete-pod, pod: db-4 }
