title: A pod stays in ContainerCreating
scenario:
  actions: [{ at: 0s, do: drain, node: $old }]
  faults: [{ kind: node-plugin-down, node: $new, from: 0s }]
paged: 2m30s
hint: ContainerCreating covers the attach and the mount. Find out which of the two is not done.
clues:
  - command: kubectl -n kube-system get pods -o wide
    shows: ebs-csi-node\S+ +0/1 .*$new
    means: The driver’s pod on $new is down, so no disk can be set up there.
fix:
  say: Cordon that node, and delete the pod
  lines:
    - kubectl cordon $new
    - kubectl delete pod $pod
tempting:
  say: Restart the driver’s controller
  lines:
    - kubectl -n kube-system rollout restart deployment ebs-csi-controller
  harm: no-gain
debrief: >-
  The scheduler does not know that the node plugin is down, and a pod never leaves its node by itself. Cordon the node,
  so that the successor cannot land there again. Deleting the plugin’s pod is worth a try, but here its successor crashes too.
