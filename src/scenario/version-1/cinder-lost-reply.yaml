version: 1
title: A lost reply from Nova
profile: cinder-openshift-3.5
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -10s }
  - { event: 'nova/DetachVolume/data/detach#1', fault: { kind: lost-reply } }
