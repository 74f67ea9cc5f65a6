title: A pod stays in ContainerCreating
scenario:
  actions: [{ at: 0s, do: drain, node: $old }]
  faults: [{ kind: slow-mount, takes: 6m, volume: $claim, from: 0s }]
paged: 2m30s
hint: ContainerCreating covers the attach and the mount. Find out which of the two is not done.
clues:
  - command: kubectl get volumeattachment
    shows: (?:$new +true[^]*){2}
    means: The disk is attached to $new, so it is the mount that is not done.
  - command: ssh $new journalctl -u kubelet
    shows: ownership
    means: The kubelet is changing the owner of every file, for the pod’s fsGroup.
  - command: kubectl get pod $pod -o jsonpath='{.spec.securityContext}'
    shows: fsGroup
    means: The pod has an fsGroup, and no policy that would spare the walk.
fix:
  say: Wait
  lines: []
tempting:
  say: Delete the pod
  lines:
    - kubectl delete pod $pod
  harm: longer
debrief: >-
  Nothing is stuck. Deleting the pod does not stop the walk through the files, and its successor begins another. To spare
  the next start, set fsGroupChangePolicy to OnRootMismatch.
