title: VolumeInUse for ever
minutes: 7
start: { entry: volume-in-use }
views: [pods, asow, node-status, aws]
actors: [user, ec2, controller]
steps:
  - id: ticket
    kind: diagnose
    at: 5m
    text:
      - A ticket from {profile}. The pod web-0 ran on node-a and was deleted. Its successor web-1, on node-b, does not start.
    task: Why does web-1 not start?
    clues: [is already attached to an instance, UnmountDevice succeeded, '"State": "attached"']
    answers:
      - say: node-a still has the volume mounted
        check: has mount node-a end
        why: Its kubelet logged `UnmountDevice succeeded`, and its volumesInUse is empty. {so lacks volumesInUse node-a end}
      - say: A detach is under way, and EC2 is slow
        check: happens ec2/DetachVolume
        why: Search the controller’s log for a detach. It has never started one. {so not happens controller/reconcile/data/detach}
      - say: It is attached to node-b, and that kubelet is in backoff
        check: has aws node-b end
        why: The volumesAttached of node-b is empty, and every attach in the controller’s log fails. {so lacks volumesAttached node-b end}
      - say: The volume is attached to node-a, and the controller does not know
        check: stays forgotten-attachment; has aws node-a end
    hints:
      - The pod’s events say only that it waits. The controller’s log says what for.
      - The controller knows that someone else has the volume. What would you expect it to do about that, and does it?
    debrief:
      - The telling sign is what the log lacks. There is attach after attach, and no detach at all, because ASOW has nothing to detach. {so not happens ec2/DetachVolume; lacks asow node-a end}
    pins:
      - { on: user/start-controller, say: The controller starts with an empty ASOW. }
      - { on: ec2/AttachVolume, say: 'EC2 refuses, and the refusal teaches it nothing.' }
  - id: outage
    kind: break
    start: { drag: false }
    text:
      - ASOW lives in memory. A restarted controller of this age rebuilds it only from the pods that still exist.
      - The report never found its cause. An outage of the controller is one way to get there.
    task: Reproduce the ticket.
    goal:
      - { say: There is a forgotten attachment, check: finds forgotten-attachment }
      - { say: web-1 never starts, check: stays pod-stuck }
    hints:
      - The controller must never get to finish the detach. There is more than one way.
      - { say: Drag “delete web-0” into the outage., point: user/delete-pod }
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 70s }] }
        check: order user/start-controller user/delete-pod
        why: The new controller finds web-0 still there, and so learns of its volume again.
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 3s }] }
        check: order ec2/DetachVolume user/stop-controller
        why: EC2 gets the detach before the controller stops, and finishes it with or without the controller.
    debrief:
      - No pod leads the new controller to node-a, so it never looks there. Since {release rebuild-asow-on-restart} it also reads node status when it starts. {so lacks asow node-a end; has aws node-a end}
  - id: free-it
    kind: mend
    sights:
      - title: A cable that nobody knows of
        at: ec2/AttachVolume
        point: [controller/believes, cable/unknown]
        say: This is the ticket’s cluster. The red cable is real, but the controller has no record of it, and so never unplugs it. {so has aws node-a ec2/AttachVolume; lacks asow node-a ec2/AttachVolume; stays forgotten-attachment}
    text:
      - You are on call for this cluster, and cannot upgrade tonight.
    task: Get a pod running on node-b.
    goal:
      - { say: A pod runs with the volume, check: serves data }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Delete web-1 and create it again
        do:
          actions:
            - { at: 5m, do: delete-pod, pod: web-1 }
            - { at: 6m, do: create-pod, pod: web-2, node: node-b, volumes: [data] }
        why: The pod was never the trouble. The new one meets the same refusal. {so stays pod-stuck; says last:ec2/AttachVolume VolumeInUse}
      - say: Restart the controller
        do: { actions: [{ at: 5m, do: stop-controller }, { at: 5m5s, do: start-controller }] }
        why: A restart is what emptied ASOW, and another does not fill it. {so stays forgotten-attachment}
      - say: Check that node-a has unmounted it, then detach it in AWS
        do: { actions: [{ at: 5m, do: aws-detach, volume: data }] }
        why: It is safe because nothing has it mounted. {so lacks mount node-a user/aws-detach}
    hints:
      - You cannot write to ASOW. Can you change the truth to match it?
    debrief:
      - Once AWS agrees with ASOW, the next try works. The pod starts {about gap user/aws-detach kubelet/containers-started} after your detach, and nearly all of that is backoff.
closing:
  signs:
    - The controller’s log repeats `VolumeInUse` for one volume, with no detach of it anywhere.
    - Run `aws ec2 describe-volumes` to find the instance that has it. No pod there uses it.
    - Before you detach by hand, make sure on that instance that it is not mounted.
  sources: [volume-in-use]
