title: A pod stays Pending
scenario:
  actions:
    - { at: 0s, do: cordon, node: $new }
    - { at: 2s, do: cordon, node: $spare }
    - { at: 5s, do: drain, node: $old }
paged: 2m30s
hint: A Pending pod has no node. The scheduler gives its reason for each one.
clues:
  - command: kubectl get pods -o wide
    shows: $pod +0/1 +Pending
    means: The pod has no node.
  - command: kubectl describe pod $pod
    shows: node affinity
    means: The one node that takes pods does not fit the volume.
  - command: kubectl get nodes -L topology.kubernetes.io/zone
    shows: $far +Ready +.*us-east-1b
    means: It is in another zone than the disk, and every node in the disk’s zone is cordoned.
fix:
  say: Uncordon a node in the disk’s zone
  lines:
    - kubectl uncordon $spare
tempting:
  say: Delete the claim and the pod, to start afresh
  lines:
    - kubectl delete pvc $claim
    - kubectl delete pod $pod
  harm: data
debrief: >-
  An EBS volume never leaves its zone, so its pod cannot either. Under the reclaim policy Delete, a claim takes its disk
  with it.
