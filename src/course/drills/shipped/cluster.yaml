# The cluster of every drill. A seed gives a value to each name that starts with a dollar sign.
version: 1
profile: eks-1.33
phases: random
nodes:
  - { name: $old, hypervisor: nitro }
  - { name: $new, hypervisor: nitro }
  - { name: $spare, hypervisor: nitro }
  - { name: $far, hypervisor: nitro, zone: us-east-1b }
volumes: [{ name: $claim }, { name: data-$other-0 }]
pods:
  - { name: $pod, node: $old, volumes: [$claim], owner: statefulset, workload: $app }
  - { name: $other-0, node: $new, volumes: [data-$other-0], owner: statefulset, workload: $other }
