version: 1
title: An in-tree move with every kind of edit
profile: k8s-1.22
switches: { uncertain-after-failed-detach: true }
seed: 7
timings: { attach: 4s, statusUpdatePhase: 1.5s }
nodes:
  - { name: node-a, zone: us-east-1a }
  - { name: node-b, zone: us-east-1a, attachLimit: 10, hypervisor: nitro, mountedDetach: pulled-from-guest }
volumes: [{ name: data, reclaimPolicy: Retain, zone: us-east-1a }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -15s }
  - { event: 'kubelet/unmount/data/node-a#1', fault: { kind: unmount-fails } }
  - { event: 'ec2/detach-done/data/node-a#1', shift: 2500ms }
  - { event: 'ec2/DescribeVolumes/data/detach-poll#1', fault: { kind: throttle } }
  - { event: 'ec2/DescribeVolumes/data/precheck#1', fault: { kind: stale-read, lag: 2m } }
  - { event: 'ec2/AttachVolume/data/attach#1', fault: { kind: lost-reply } }
  - { event: 'controller/pod-update/web-1/added#1', after: 'api/volumes-in-use/node-a#1' }
  - { event: 'api/volumes-attached/node-b#1', shift: 1m, enabled: false }
