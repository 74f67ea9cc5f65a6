title: One alert, three causes
minutes: 9
start: { entry: multi-attach-wait }
views: [pods, asow, aws, kubelet]
actors: [user, ec2, controller, kubelet/node-a]
steps:
  - id: first
    kind: diagnose
    start: { faults: [{ kind: unmount-fails, from: 0s, until: 20m }] }
    at: 5m
    text:
      - You are on call. Three times tonight, a pod is stuck in ContainerCreating with a Multi-Attach warning.
      - Each time, ask three things. Is the old pod still there? Is its node well? Has it unmounted?
    task: First page. What is holding the volume?
    clues: [UnmountVolume.TearDown failed]
    answers:
      - say: &running The old pod is running, and nobody has deleted it
        check: &is-running not happens user/delete-pod; has mount node-a end
        why: Describe web-0. It is Terminating, so it has been deleted and cannot finish.
      - say: &gone The old node went away before it reported the unmount
        check: &is-gone happens api/delete-node
        why: node-a is among the Nodes, and is Ready. {so not happens api/node-not-ready}
      - say: &failing The old node is well, but cannot unmount
        check: &is-failing says kubelet/unmount fails; not happens api/node-not-ready
      - say: &slow EC2 is slow to detach
        check: &is-slow over 1m gap ec2/DetachVolume ec2/detach-done
        why: The controller has not started a detach, and node-a still lists the volume in volumesInUse. {so over 5m time ec2/DetachVolume}
    hints:
      - The warning names the old pod. Go to its node, and read that kubelet’s log.
    debrief:
      - The handshake is doing its job, and on a Ready node the timer forces nothing. Find what keeps the mount open on node-a. {so order controller/unmount-wait-expired kubelet/unmount-device ec2/DetachVolume}
    pins:
      - { on: kubelet/unmount, say: 'The unmount fails, again and again.' }
      - { on: kubelet/unmount-device, say: 'Once it works, all the rest follows.' }
  - id: second
    kind: diagnose
    start: { entry: autoscaler-removes-node }
    at: 4m
    text:
      - Another cluster, and the same warning. The logs of all nodes are collected centrally, so they outlast their machines.
    task: Second page. What is holding the volume?
    clues: ['attachedTo=["node-a"]', UnmountDevice succeeded, '"State": "available"']
    answers:
      - say: *running
        check: *is-running
        why: The only pod is the one that waits, and the warning names no other.
      - say: *gone
        check: *is-gone
      - say: *failing
        check: *is-failing
        why: Its kubelet logged `UnmountDevice succeeded`. And is that node well? Look for it among the Nodes.
      - say: *slow
        check: *is-slow
        why: The controller has not started a detach, so EC2 has nothing to be slow about. {so over 4m time ec2/DetachVolume}
    hints:
      - The controller’s log names the node that has the volume. Can you find that node?
    debrief:
      - Nothing holds it but a memory. The timer ends this by itself, and the pod starts after {about wait web-0}. Tonight do nothing, and tomorrow see to the autoscaler.
    pins:
      - { on: user/terminate-instance, say: The instance goes before its kubelet can report. }
      - { on: controller/unmount-wait-expired, say: The timer runs out. }
  - id: third
    kind: diagnose
    start: { entry: slow-detach-opens-guard, switches: { waiting-for-detach-wording: false } }
    at: 3m15s
    text:
      - And once more, just as you had fallen asleep.
    task: Third page. What is holding the volume?
    clues: [Waiting for volume state, attacherDetacher.DetachVolume started, '"State": "detaching"']
    answers:
      - say: *running
        check: *is-running
        why: The warning is old. That pod is gone, and node-a has an empty volumesInUse. {so lacks volumesInUse node-a ec2/DetachVolume}
      - say: *gone
        check: *is-gone
        why: node-a is Ready, and has reported the unmount. {so not happens api/node-not-ready; lacks volumesInUse node-a ec2/DetachVolume}
      - say: *failing
        check: *is-failing
        why: Its kubelet logged `UnmountDevice succeeded`.
      - say: *slow
        check: *is-slow
    hints:
      - This time the controller has started a detach. Read inwards, to the attacher and the driver.
    debrief:
      - Kubernetes has done its part, and the driver is polling. This detach took {about gap ec2/DetachVolume ec2/detach-done}. No restart would have made EC2 any faster.
    pins:
      - { on: ec2/DetachVolume, say: EC2 accepts the detach. }
      - { on: ec2/detach-done, say: It ends at last. }
closing:
  run: { entry: slow-detach-opens-guard }
  signs:
    - The alert is the same for every cause. Walk the chain on the old node, from its pod to its mount, its volumesInUse, its VA and AWS.
    - If the controller has not logged `attacherDetacher.DetachVolume started`, it is waiting for the node. If it has, read the driver’s log.
    - Many such pages end by themselves. Know which one you have before you touch anything.
  sources: [force-detach-healthy-node, autoscaler-removes-node, slow-detach-opens-guard]
