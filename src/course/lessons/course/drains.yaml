title: Draining a node
minutes: 10
start: { entry: ordinary-drain }
views: [pods, aws]
actors: [user, api, kubelet/node-b]
steps:
  - id: budget
    kind: predict
    sights:
      - title: Two pods have to go
        at: user/drain
        point: [node/node-a]
        words:
          drain: To cordon a node and evict its pods, as before an upgrade.
          cordon: To mark a node so that it gets no more pods.
          evict, eviction: To have a pod deleted so that it leaves its node.
        say: You run `kubectl drain node-a --ignore-daemonsets`. The node has two pods of a StatefulSet, each with a volume of its own.
      - title: A budget
        at: api/evict/db-1
        point: [api/budget of db, pod/db-1]
        words:
          disruption budget, budget: How many pods of a workload may be down at once. It can refuse a drain’s eviction, but not a plain delete.
        say: This budget lets one pod be down. db-0 has used that up, so the eviction of db-1 is refused. {so says api/evict/db-0 evicted; says api/evict/db-1 "may not go"}
    text:
      - db-0 has left node-a, and its replacement of the same name is on node-b. The drain keeps asking for db-1. The upper lanes follow the volume of db-0.
    pauseAfter: api/schedule/db-0
    task: When may db-1 go?
    answers:
      - say: At the next try, since db-0 has left the node
        check: says api/evict/db-1/kubectl#2 evicted
        why: The budget counts pods that are ready, and the new db-0 has no volume yet. {so lacks mount node-b api/evict/db-1/kubectl#2}
      - say: Once the volume has moved and db-0 runs again
        check: order kubelet/containers-started/db-0 last:api/evict/db-1; says last:api/evict/db-1 evicted
      - say: Never, unless you change the budget
        check: finds drain-stalled
        why: The budget is not spent for good. It allows another eviction when all pods are ready again.
    hints:
      - Is a pod in ContainerCreating up, or down?
    debrief:
      - Under this budget the volumes move one at a time. db-1 had to stay for {about gap api/evict/db-1 last:api/evict/db-1}, and nothing went wrong. {so verdict healthy}
    pins:
      - { on: kubelet/containers-started/db-0, say: db-0 runs on node-b. }
      - { on: 'last:api/evict/db-1', say: The next try is accepted. }
      - on: kubectl/drained
        say: The drain returns, with db-1 not yet running. {so order kubectl/drained kubelet/containers-started/db-1}
  - id: terminate
    kind: break
    start: { entry: terminated-after-drain, drag: false }
    views: [pods, volume-attachment, aws]
    actors: [user, ec2, controller, api]
    text:
      - An upgrade script drains a node, pauses, and terminates its instance. Here db-0 waits {about wait db-0} for its volume.
      - A colleague wants to drop the pause, because a drain that has returned has finished with the node.
    task: Show that the pause matters.
    goal:
      - {
          say: The drain returns before the instance goes,
          check: order kubectl/drained user/terminate-instance,
        }
      - { say: db-0 waits more than 5 min, check: over 5m wait db-0 }
    hints:
      - What has the kubelet still to do when the drain returns?
      - say: Drag {label user/terminate-instance} to just after {label kubectl/drained}.
        point: user/terminate-instance
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/terminate-instance/node-a#1, shift: -27s }] }
        check: not order kubectl/drained user/terminate-instance
        why: Too early. The script does wait for the drain to return.
      - try: { edits: [{ event: user/terminate-instance/node-a#1, shift: -12s }] }
        check: lacks volumesInUse node-a user/terminate-instance
        why: The kubelet has already reported the unmount, so nothing needs it any more. Go earlier.
    debrief:
      - A drain waits for pods, and not for their volumes. The kubelet’s report was lost, and db-0 waited {about wait db-0}. {so has volumesInUse node-a user/terminate-instance; has va node-a kubectl/drained; happens controller/unmount-wait-expired}
      - Better than a pause, have the script wait until no VolumeAttachment names the node.
  - id: stalled
    kind: diagnose
    start: &stalled { entry: stuck-volume-stalls-drain }
    views: &stalled-views [pods, volume-attachment, aws]
    actors: &stalled-actors [user, ec2, attacher]
    at: 5m
    words:
      node plugin: The driver’s pod on each node. It registers the driver on that node, and does the mounting there.
      CSINode: The API object that lists the drivers whose plugins have registered on a node.
    text:
      - Another drain of node-a, with two pods and their budget. It has been printing `Cannot evict pod` for minutes. {so stays drain-stalled}
      - In production there are no lanes. Each button on the right is one command or one log.
    task: What is holding the drain up?
    clues: [does not contain driver]
    answers:
      - say: The budget allows no eviction at all
        check: not says api/evict/db-0 evicted
        why: It let db-0 go. Find out what became of that pod. {so says api/evict/db-0 evicted}
      - say: The volume of db-0 is still attached to node-a
        check: has aws node-a end
        why: The first warning says so, but it is old. AWS shows that volume as available. {so under 5m time ec2/detach-done; lacks aws node-a end; lacks aws node-b end}
      - say: db-0 went to a node that has no node plugin
        check: happens api/schedule/db-0; stays pod-stuck; logs "CSINode node-b does not contain driver"
    hints:
      - A budget refuses while another pod is down. Describe that pod, and read its latest warning.
    debrief:
      - The drain names db-1, and the trouble is with db-0. It never gets its volume on node-b, so it keeps the budget used up. {so lacks mount node-b end; stays drain-stalled}
    pins:
      - { on: ec2/detach-done, say: The volume of db-0 leaves node-a as usual. }
      - on: attacher/va-update/data-0/node-b
        say: Its attach fails before EC2 is even asked. {so says attacher/va-update/data-0/node-b fails; not happens ec2/AttachVolume}
  - id: unstall
    kind: mend
    start: *stalled
    views: *stalled-views
    actors: *stalled-actors
    words:
      force-delete: To remove a Pod object without waiting for its kubelet. It stops no container and unmounts nothing.
    text:
      - The node plugin on node-b will not come back tonight, and node-c is well. Each choice below is really run, so try any that tempts you.
    task: Finish the drain, with both pods running.
    goal:
      - { say: The drain returns, check: happens kubectl/drained }
      - { say: Both pods run with their volumes, check: serves data-0; serves data-1 }
    moves:
      - say: Force-delete db-1, to get round the budget
        do: { actions: [{ at: 6m, do: delete-pod, pod: db-1, force: true }] }
        why: The drain returns, but you took down the one pod that was running, and db-0 is as stuck as before. {so happens kubectl/drained; not serves data-0}
      - say: Cordon node-b, and delete db-0
        do: { actions: [{ at: 6m, do: cordon, node: node-b }, { at: 6m5s, do: delete-pod, pod: db-0 }] }
        why: The next db-0 can only go to node-c. {so has mount node-c end}
      - say: Restart the attacher
        do: { actions: [{ at: 6m, do: restart-attacher }] }
        why: The new attacher finds no plugin on node-b either. {so stays pod-stuck; stays drain-stalled}
    hints:
      - The budget is doing its job. Which pod has to run before it allows more?
    debrief:
      - The drain returns by itself, {about gap user/delete-pod kubectl/drained} after the delete. Mend the pod that is down, and leave the budget alone.
closing:
  run: *stalled
  signs:
    - A drain that repeats `Cannot evict pod` is often waiting for another pod. Run `kubectl get pdb,pods -o wide`, and look for one in ContainerCreating.
    - A warning with `does not contain driver` means that the node plugin has not registered on that pod’s node.
    - Before you terminate a drained instance, run `kubectl get volumeattachment`, and wait until none names its node.
  sources: [terminated-after-drain, stuck-volume-stalls-drain]
