title: One-minute tour
minutes: 1
# The run and the moment are those of the first screen.
start: { entry: stale-device-path }
# The lanes and the labels that the condensed timeline has.
views: [asow, aws, kubelet]
actors: [user]
steps:
  - id: truth
    kind: look
    sights:
      - title: A pod that never starts
        at: &opening 1m
        point: [pod/web-1]
        say: This is a simulated cluster, replaying a real bug. The pod web-1 needs a disk, and waits for ever. {so stays pod-stuck}
      - title: Its disk is there
        at: *opening
        point: [disk/data, cable/attached, port/plugged]
        words:
          volume: A disk in AWS, for a pod to use.
          attach, detach: To plug a volume into one node, and to unplug it.
        say: The disk is plugged into the pod’s node, at the port {device end}. {so has aws node-a end}
      - title: The kubelet looks elsewhere
        at: *opening
        point: [kubelet/node-a, port/watched]
        words:
          kubelet: The agent on each node that opens volumes and starts pods.
        say: It watches the port {device user/delete-pod}, where the disk used to be. {so stays stale-device-path}
      - title: Who does the plugging
        at: *opening
        point: [controller, cloud]
        words:
          controller: The part of Kubernetes that has AWS attach and detach volumes.
          ASOW: “Actual state of world”, its memory of where each volume is.
          EC2: The AWS service that it calls.
        say: The controller never sees the cable. It acts on what it remembers.
      - title: Where news is left
        at: *opening
        point: [api]
        words:
          API server: Where Kubernetes keeps its objects.
        say: The right port is written here. But the kubelet took its port from here earlier, and keeps to it. {so order kubelet/node-read ec2/attach-done; stays stale-device-path; has volumesAttached node-a end}
    picture: { at: *opening, point: [disk/data, cable/attached, lane/aws] }
    text:
      - The picture is one moment. The lanes under it are the whole run, with time from left to right.
    task: Follow the disk in the outlined lane, which is the truth. It is detached, and later attached at another port. {so order ec2/detach-done ec2/attach-done}
  - id: belief
    kind: look
    picture: { at: *opening, point: [kubelet/node-a, lane/kubelet] }
    text:
      - The other two lanes are beliefs. Red marks one that is wrong while nothing is at work to correct it.
    task: Compare the red stretches. The controller’s ends, and the kubelet’s never does. {so ends ghost-attachment; stays stale-device-path}
  - id: events
    kind: look
    picture: { at: *opening }
    words:
      stale answer: An answer from EC2 that describes a few seconds ago.
    text:
      - Each dot in the lowest lane is something that happens. The blue one is a stale answer, which starts the trouble. {so says ec2/DescribeVolumes/data/precheck stale}
    task: Click a dot, or press Back and Step. The picture goes to that moment, and the line above it says what happens.
  - id: drag
    kind: break
    # With its library title, the run shows the library's own invitation to the drag.
    start: { drag: false, replace: { title: Stale device path } }
    picture: { at: *opening }
    text:
      - Here the new pod comes later, and all is well. {so verdict healthy}
      - Any dot can be moved, and the whole run follows.
    task: Bring the bug back. Drag “create web-1” to the left, into the detach.
    goal:
      - { say: The kubelet watches the wrong port, check: finds stale-device-path }
    hints:
      - Press on the dot with the arrows, and drop it on the dashed ring to its left.
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/create-pod/web-1#1, shift: -16s }] }
        check: not happens ec2/DetachVolume
        why: The detach has not begun then, so the disk just stays attached. Drag a little to the right.
      - try: { edits: [{ event: user/create-pod/web-1#1, shift: -3s }] }
        check: order ec2/detach-done user/create-pod
        why: The disk has been free for a while by then. Drag further to the left.
    debrief:
      - The stale answer showed the disk still at its old port, and the controller passed that on. The kubelet never asks again. {so says ec2/DescribeVolumes/data/precheck stale; finds ghost-attachment; stays stale-device-path}
      - Only the order of events changed. “Stuck” is the verdict on the whole run. {so verdict stuck}
