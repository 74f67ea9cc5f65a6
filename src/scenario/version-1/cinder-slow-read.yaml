version: 1
title: A slow read from Cinder
profile: cinder-csi-2026
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -10s }
  - { event: 'cinder/GetVolume/data/precheck#1', shift: 1500ms }
