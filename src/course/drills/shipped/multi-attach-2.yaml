title: A Multi-Attach warning
scenario:
  pods:
    - { name: $pod, node: $old, volumes: [$claim], owner: deployment, workload: $app }
    - { name: $other-0, node: $new, volumes: [data-$other-0], owner: statefulset, workload: $other }
  actions: [{ at: 0s, do: rollout, workload: $app }]
paged: 3m
hint: Multi-Attach only says that the disk has not left its old node. Find that node, and ask what it is waiting for.
clues:
  - command: kubectl get events
    shows: Multi-Attach
    means: The controller still has the disk on another node.
  - command: kubectl get pods -o wide
    shows: $pod +1/1 +Running.*$old
    means: The old pod still runs on $old.
  - command: kubectl describe deployment $app
    shows: RollingUpdate
    means: A rolling update stops it only once the new one is ready, and the new one needs its disk.
fix:
  say: Send the new pod to the node that has the disk
  lines:
    - kubectl cordon $new $spare
    - kubectl delete pod $pod-r1
    - kubectl uncordon $new $spare
tempting:
  say: Force the disk off the old node
  lines:
    - aws ec2 detach-volume --volume-id $disk --force
  harm: data
debrief: >-
  Each pod waits for the other. ReadWriteOnce is about nodes, so the new pod can start beside the old one. For a moment
  both then have the disk, which not every program can bear. The lasting fix is the strategy Recreate, or a StatefulSet.
