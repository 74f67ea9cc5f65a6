version: 1
title: A lingering VolumeAttachment still holds the slot
profile: csi-2026
nodes:
  [{ name: node-a, hypervisor: nitro, attachLimit: 1 }, { name: node-b, hypervisor: nitro, attachLimit: 1 }]
volumes: [{ name: old }, { name: new }]
pods: [{ name: old-0, node: node-a, volumes: [old] }]
actions:
  - { at: 5s, do: delete-pod, pod: old-0 }
  - { at: 30s, do: create-pod, pod: new-0, volumes: [new] }
faults: [{ kind: slow-cloud, operation: detach, takes: 10m, from: 0s, volume: old }]
