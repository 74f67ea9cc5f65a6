title: The kubelet that never answers
minutes: 8
start: { entry: kubelet-stopped }
views: [pods, aws, kubelet]
actors: [user, ec2, controller, kubelet/node-a]
steps:
  - id: timer
    kind: predict
    actors: [user, ec2, controller]
    words:
      evict: To delete the pods of a node. Another loop in the controller’s process does that to a node that has been NotReady for some minutes.
      busy: EC2’s word for a detach that waits for the instance to let go of the volume.
      force detach: A detach that skips the handshake, once the controller’s timer has run out.
    text:
      - This is {profile}. The kubelet on node-a stopped, while its instance ran on. Its pod was deleted, and the replacement web-0-r1 went to node-b.
      - The controller waits {timing maxWaitForUnmount} for an unmount. That timer has just run out, and the volume is still mounted on node-a. {so has mount node-a controller/unmount-wait-expired}
    pauseAfter: controller/unmount-wait-expired
    task: What comes of the force detach?
    answers:
      - say: The volume is unmounted first, and moves safely
        check: lacks mount node-a ec2/DetachVolume; safe
        why: Only the kubelet would unmount it, and the kubelet is stopped. If the volume moves at all, it is pulled from under a running container.
      - say: EC2 accepts the call, with the volume still mounted
        check: finds detach-while-mounted
      - say: EC2 refuses the call, and nothing changes
        check: not finds detach-while-mounted
        why: EC2 knows nothing of mounts. It accepts the call, and that cannot be taken back.
    hints:
      - Who would have to unmount the volume, and is it running?
    debrief:
      - In this run the detach hangs in busy. The volume may instead be pulled from the instance, with writes lost. Either way its data is at risk. {so verdict unsafe; stays attachment-stuck}
      - AWS documents both outcomes, and which one you get is unverified. The report’s logs end before the force detach, which is inferred from the source.
    pins:
      - { on: ec2/DetachVolume, say: EC2 accepts the detach of a mounted volume. }
      - { on: ec2/detach-done, say: In this run it hangs in busy. }
  - id: stop-early
    kind: break
    start: { drag: false }
    text:
      - The same move, but the kubelet is stopped only afterwards, and all is well. {so verdict healthy}
      - Pass over the first failed attaches. This version tries before the old node has let go, and logs each refusal as a panic. {so says controller/AttachVolume-reply panic}
    task: Stop the kubelet at a worse time.
    goal:
      - { say: A mounted volume is detached, check: finds detach-while-mounted }
    hints:
      - Think of the handshake. What can only the kubelet on node-a do?
      - { say: 'Drag {label user/stop-kubelet} to the left, before “unmounted”.', point: user/stop-kubelet }
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/stop-kubelet/node-a#1, shift: -72s }] }
        check: finds pod-delayed; lacks mount node-a user/stop-kubelet
        why: Close. The kubelet has unmounted but not reported it, which costs {about wait web-0-r1}. Stop it sooner still.
      - try: { edits: [{ event: user/stop-kubelet/node-a#1, shift: -40s }] }
        check: lacks volumesInUse node-a user/stop-kubelet
        why: The kubelet has already unmounted and said so. Nothing needs it any more.
    debrief:
      - Stopping a kubelet unmounts nothing. The volume stays mounted, and stays in volumesInUse. {so has mount node-a end; has volumesInUse node-a end}
  - id: fence
    kind: mend
    words:
      force-delete: To remove a Pod object without waiting for its kubelet. It stops no container and unmounts nothing.
    text:
      - You are called before the timer has run out. The kubelet on node-a will not start again, and the instance is up.
    task: Get web-0-r1 running, without risk to its data.
    goal:
      - { say: A pod runs with the volume, check: serves data }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Force-delete web-0
        do: { actions: [{ at: 3m, do: delete-pod, pod: web-0, force: true }] }
        why: The Pod object goes and the mount stays. You have only brought the force detach forward. {so finds detach-while-mounted; stays pod-stuck}
      - say: Detach the volume in AWS, with its Force option
        do: { actions: [{ at: 3m, do: aws-detach, volume: data, force: true }] }
        why: The pod starts, on a volume that was pulled from under a running container. Unwritten data is lost. {so serves data; finds detach-while-mounted}
      - say: Install the fix that closed the report
        do: { fix: true }
        why: That fix only turns the panic in the log into an event on the pod. The rest is a limit of the design. {so stays pod-stuck; verdict unsafe}
      - say: Terminate the instance
        do: { actions: [{ at: 3m, do: terminate-instance, node: node-a }] }
        why: A machine that is gone holds nothing, and EC2 frees its volumes.
    hints:
      - The danger is a machine that may still write. How do you make sure that it cannot?
    debrief:
      - Kubernetes cannot tell a dead node from a silent one. Only you can, by making it dead first. This holds to this day. {so order ec2/instance-terminated last:ec2/attach-done}
closing:
  signs:
    - The node is NotReady, its instance is running, and its volumesInUse still lists the volume.
    - The controller logs `force detaching`, and AWS may then show the attachment as busy. If the volume moves instead, check its data.
  sources: [kubelet-stopped]
