version: 1
profile: csi-2026
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }]
pods:
  - { name: db-0, node: node-a, volumes: [data], owner: statefulset }
actions:
  - { at: 5s, do: drain, node: node-a }
  - { at: 11s, do: terminate-instance, node: node-a }
