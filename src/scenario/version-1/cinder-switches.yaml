version: 1
title: Every switch of Cinder
profile: cinder-csi-2019
switches:
  cinder-device-by-serial: true
  cinder-attach-waits: true
  cinder-missing-is-detached: true
  cinder-lists-published-nodes: true
  cinder-unpublish-idempotent: true
  cinder-detaching-is-underway: true
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -10s }
