version: 1
title: Every action and every fault
profile: csi-2021
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }, { name: logs }, { name: spare }]
pods:
  - { name: web, node: node-a, volumes: [data], owner: deployment }
  - { name: db-0, node: node-b, volumes: [logs], owner: statefulset }
actions:
  - { at: 1s, do: add-node, name: node-c, hypervisor: nitro }
  - { at: 5s, do: aws-attach, volume: spare, node: node-a }
  - { at: 20s, do: aws-detach, volume: spare, force: true }
  - { at: 30s, do: delete-pod, pod: web }
  - { at: 35s, do: restart-attacher }
  - { at: 40s, do: restart-driver }
  - { at: 2m, do: stop-controller }
  - { at: 2m10s, do: start-controller }
  - { at: 3m, do: stop-kubelet, node: node-b }
  - { at: 3m10s, do: start-kubelet, node: node-b }
  - { at: 4m, do: reboot-instance, node: node-a }
  - { at: 5m, do: stop-instance, node: node-c }
  - { at: 6m, do: taint-out-of-service, node: node-c }
  - { at: 7m, do: remove-taint, node: node-c }
  - { at: 7m10s, do: start-instance, node: node-c }
  - { at: 8m, do: create-pod, pod: job, volumes: [spare], node: node-a }
  - { at: 9m, do: delete-pod, pod: job, force: true }
  - { at: 9m1s, do: delete-volume-attachment, volume: spare, node: node-a }
  - { at: 10m, do: delete-claim, volume: spare }
  - { at: 11m, do: delete-pv, volume: spare }
  - { at: 12m, do: terminate-instance, node: node-c }
  - { at: 12m1s, do: delete-node, node: node-c }
faults:
  - { kind: throttle, call: AttachVolume, from: 30s, until: 45s }
  - { kind: stale-read, call: DescribeVolumes, lag: 2s, from: 0s, until: 1m }
  - { kind: lost-reply, call: DeleteVolume, from: 10m, until: 10m5s, volume: spare }
  - { kind: slow-cloud, operation: detach, takes: 20s, from: 0s }
  - { kind: unmount-fails, from: 30s, until: 36s, node: node-a }
  - { kind: device-held, from: 30s, until: 50s, volume: data }
  - { kind: udev-lag, lag: 1s, from: 0s }
  - { kind: node-plugin-down, from: 8m, until: 8m20s, node: node-a }
  - { kind: account-load, perSecond: 2.5, call: DetachVolume, from: 0s, until: 5m }
edits:
  - { event: 'user/restart-attacher#1', shift: 2s }
  - { event: 'user/start-controller#1', after: 'user/stop-kubelet/node-b#1' }
