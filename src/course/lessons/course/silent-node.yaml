title: The pod that will not terminate
minutes: 6
start:
  entry: multi-attach-wait
  replace: { actions: [{ at: 10s, do: stop-kubelet, node: node-a }] }
views: [pods, aws, kubelet]
actors: [user, ec2, controller]
steps:
  - id: page
    kind: diagnose
    at: 9m
    text:
      - A service is down. One pod is Terminating, and its replacement is stuck. The AWS console shows every instance as running. {so not happens ec2/instance-stopped}
    task: What must you assume about the volume?
    clues: [NotReady]
    answers:
      - say: It is unmounted, since the pod is Terminating
        check: lacks mount node-a end
        why: Terminating is a request. No kubelet has logged an unmount. {so not happens kubelet/unmount-device}
      - say: It is mounted on node-a, and may be written to
        check: has mount node-a end; happens api/node-not-ready
      - say: It is being detached, and the timer is running
        check: happens controller/unmount-wait-expired
        why: The timer does not start while the old Pod object is there. {so has pods node-a end}
    hints:
      - Look at the Nodes. Then see whose log is missing.
    debrief:
      - The kubelet is silent and the machine is alive. Containers do not stop with their kubelet, so web-0 may be writing right now. {so has mount node-a end}
    pins:
      - {
          on: user/stop-kubelet,
          say: 'This stands for the failure. The kubelet stops, and nothing else does.',
        }
  - id: act
    kind: mend
    text:
      - The service’s owner has found a command on the web, and wants you to run it. More than one of these choices works.
    task: Bring the service back.
    goal:
      - { say: web-0-r1 runs with the volume, check: serves data }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Force-delete web-0
        do: { actions: [{ at: 10m, do: delete-pod, pod: web-0, force: true }] }
        why: It looks fine for {about gap user/delete-pod ec2/DetachVolume}. Then the timer detaches a mounted volume. In this run that hangs, but it may instead be pulled away with writes lost. Which you get is unverified. {so finds detach-while-mounted; stays attachment-stuck; stays pod-stuck}
      - say: Put the out-of-service taint on node-a
        do: { actions: [{ at: 10m, do: taint-out-of-service, node: node-a }] }
        why: You have vouched that a running machine is off. The mounted volume is detached after {about gap user/taint-out-of-service ec2/DetachVolume}. In this run that hangs, but it may instead be pulled away with writes lost. Which you get is unverified. {so finds detach-while-mounted; stays attachment-stuck}
      - say: Log in to node-a and start its kubelet
        do: { actions: [{ at: 10m, do: start-kubelet, node: node-a }] }
        why: The gentlest way. The kubelet stops the pod, unmounts and reports. {so order user/start-kubelet kubelet/unmount-device ec2/DetachVolume}
      - say: Stop the instance, and then set the taint
        do:
          actions:
            - { at: 10m, do: stop-instance, node: node-a }
            - { at: 11m, do: taint-out-of-service, node: node-a }
        why: The way to go when you cannot reach the node. See first that the machine is off and not merely restarting. Remove the taint once the pods have moved, or the node takes no pods when it returns. {so order ec2/instance-stopped ec2/DetachVolume}
    hints:
      - Either let the handshake finish, or make sure that it is not needed.
    debrief:
      - The mount was gone before the detach began, and that is the whole rule. Removing an object from the API changes nothing on a machine. {so lacks mount node-a ec2/DetachVolume}
closing:
  run: { actions: [{ at: 10m, do: delete-pod, pod: web-0, force: true }] }
  signs:
    - NotReady in Kubernetes and running in AWS is the dangerous pair. Take the volume to be mounted.
    - If someone has already force-deleted the pod, you have {about gap user/delete-pod ec2/DetachVolume} to stop the instance or bring its kubelet back.
    - Set the out-of-service taint only when the machine is off and not merely restarting, and remove it once the pods have moved.
    - The line `force detaching`, for a node whose instance is running, means that the data should be checked.
  sources:
    - {
        label: aws-ebs-csi-driver#2255,
        url: https://github.com/kubernetes-sigs/aws-ebs-csi-driver/issues/2255,
      }
    - kubelet-stopped
