title: Six minutes
minutes: 7
start: { entry: autoscaler-removes-node }
views: [pods, asow, aws]
actors: [user, ec2, controller, api, kubelet/node-a]
steps:
  - id: free
    kind: predict
    actors: [user, ec2, controller, api]
    words:
      autoscaler: A program that empties nodes that are not needed, and terminates their instances.
    text:
      - An autoscaler removed node-a. It deleted the pod, and terminated the instance before the kubelet’s next status report. A StatefulSet has created the pod again on node-b. {so has volumesInUse node-a user/terminate-instance}
      - The instance is gone, EC2 has freed the volume, and even the Node object has been deleted. {so lacks aws node-a api/delete-node}
    pauseAfter: api/delete-node
    task: When does the volume move to node-b?
    answers:
      - say: Now, since the Node is gone
        check: under 10s gap api/delete-node ec2/AttachVolume
        why: The controller remembers the last volumesInUse that it saw, and a deleted Node sends no new one.
      - say: At the next sync
        check: under 70s gap api/delete-node ec2/AttachVolume
        why: With CSI the sync compares ASOW with the VA, and not with EC2. The VA still says attached. {so has va node-a api/delete-node}
      - say: When the timer for a force detach runs out
        check: order controller/unmount-wait-expired ec2/AttachVolume; serves data
      - say: Never
        check: stays pod-stuck
        why: The old pod is gone, so the controller wants a detach. It does not wait for an unmount for ever.
    hints:
      - This kubelet will never report again. Does the controller wait for a report for ever?
    debrief:
      - The volume lay free in AWS for {about gap ec2/instance-terminated ec2/AttachVolume}. The timer runs for {timing maxWaitForUnmount}, from when no pod wants the volume on that node.
    pins:
      - { on: controller/unmount-wait-expired, say: The timer runs out. }
      - { on: ec2/DetachVolume, say: There is nothing left to detach. }
      - { on: ec2/attach-done, say: The volume reaches node-b. }
  - id: too-soon
    kind: break
    start: { drag: false }
    text:
      - On most days the autoscaler is slower, and the move takes {about wait web-0}. Someone says that a clean unmount is all that it needs to wait for.
    task: Show that an unmount is not enough.
    goal:
      - {
          say: The volume is unmounted before the instance goes,
          check: order kubelet/unmount-device user/terminate-instance,
        }
      - { say: web-0 waits more than 5 min, check: over 5m wait web-0 }
    hints:
      - An unmount counts only once the controller has heard of it.
      - say: Drag {label user/terminate-instance} to between “unmounted” and “not in use on node-a”.
        point: user/terminate-instance
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/terminate-instance/node-a#1, shift: -36s }] }
        check: not order kubelet/unmount-device user/terminate-instance
        why: Too early, since the kubelet has not unmounted yet. Let it unmount first.
      - try: { edits: [{ event: user/terminate-instance/node-a#1, shift: -25s }] }
        check: lacks volumesInUse node-a user/terminate-instance
        why: The kubelet has already reported the unmount, so the detach goes ahead without it. Go earlier.
    debrief:
      - The kubelet did everything but say so. Its last report still lists the volume, and no other will ever come. {so has volumesInUse node-a user/terminate-instance}
  - id: prevent
    kind: mend
    actors: [user, ec2, controller, api]
    text:
      - This happens each time the cluster shrinks. Each choice replays the run with one change.
    task: Prevent the wait.
    goal:
      - { say: web-0 waits less than 1 min, check: under 1m wait web-0 }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Turn the timer off
        do: { switches: { disable-force-detach-on-timeout: true } }
        why: The timer was what ended the wait. Without it the pod never starts. {so stays pod-stuck}
      - say: Have the autoscaler wait until the node’s VolumeAttachments are gone
        do: { fix: true }
        why: The kubelet then lives to make its report.
      - say: Run the sync far more often
        do: { replace: { timings: { syncPeriod: 10s } } }
        why: It reads the same VA more often, and the VA is wrong too. web-0 still waits {wait web-0}.
    hints:
      - The handshake would have worked, given a few more seconds.
    debrief:
      - A little patience brings the wait down to {about wait web-0}. Only a VA that is gone proves that the node is done with a volume.
closing:
  signs:
    - Pods start about {about wait web-0} late, always by much the same amount, after a node was removed.
    - The pod has `Multi-Attach error`, AWS shows the volume as available, and a VA names a node that no longer exists.
    - The wait ends with `force detaching` in the controller’s log.
  sources: [autoscaler-removes-node]
