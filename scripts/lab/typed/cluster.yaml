# A calm cluster, on which commands.txt is typed. The lab adds -f and a number to each name.
version: 1
profile: k8s-1.34
nodes: [{ name: node-a }, { name: node-b }, { name: node-c }]
volumes: [{ name: data }, { name: logs }, { name: scratch }, { name: spare, reclaimPolicy: Retain }]
workloads: [{ name: db, disruptionBudget: 0 }]
pods:
  - { name: db-0, node: node-a, volumes: [data], owner: statefulset, workload: db }
  - { name: web-0, node: node-b, volumes: [logs], owner: deployment, workload: web }
  - { name: solo, node: node-c, volumes: [scratch] }
