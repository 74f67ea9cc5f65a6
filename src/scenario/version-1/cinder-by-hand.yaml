version: 1
title: Volumes handled by hand in OpenStack
profile: cinder-openshift-3.3
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }, { name: spare }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
  - { at: 1m, do: openstack-attach, volume: spare, node: node-a }
  - { at: 1m20s, do: openstack-detach, volume: spare }
  - { at: 1m40s, do: openstack-delete, volume: spare }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -10s }
  - { event: 'nova/detach-done/data/node-a#1', shift: 2s }
