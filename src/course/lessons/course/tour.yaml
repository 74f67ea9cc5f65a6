title: One-minute tour
minutes: 1
start: { entry: volume-in-use, drag: false }
views: [asow, aws]
actors: [user, controller]
steps:
  - id: truth
    kind: look
    spot: truth
    views: [aws]
    actors: [user]
    words:
      volume: A disk in AWS, for a pod to use.
      attach, detach: To plug a volume into one node, and to unplug it.
      controller: The part of Kubernetes that asks AWS to attach and detach volumes.
    text:
      - This is a simulated cluster, and time runs from left to right. A pod is deleted on node-a, and a new one starts on node-b.
    task: Follow the volume from node-a to node-b in the outlined lane. That lane is the truth. {so has aws node-a user/delete-pod; has aws node-b end}
  - id: belief
    kind: look
    spot: beliefs
    words:
      ASOW: “Actual state of world”, the controller’s own memory of where each volume is.
    text:
      - Kubernetes never sees the truth. It acts on what it remembers.
    task: Compare the two outlined lanes. Here the belief follows the truth, and all is well. {so verdict healthy}
  - id: events
    kind: look
    spot: events
    text:
      - Each dot below is something that happens. The hatched bar is an outage, in which the controller is stopped.
    task: Click a dot. The line above the lanes says what it does.
  - id: drag
    kind: break
    # With its library title, the run shows the library's own invitation to the drag.
    start: { replace: { title: VolumeInUse for ever } }
    text:
      - Any dot can be moved, and the whole run follows. What if the pod went while nobody was watching?
    task: Drag the blue dot, “delete web-0”, to the right, into the outage.
    goal:
      - { say: The controller loses track of the volume, check: finds forgotten-attachment }
    hints:
      - Press on the blue dot and drop it on the ring marked “drop it here”.
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 5s }] }
        check: order user/delete-pod user/stop-controller
        why: The controller is still running then, and sees the pod go. Drag further to the right.
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 70s }] }
        check: order user/start-controller user/delete-pod
        why: The controller is back by then. Drag a little to the left, into the hatched bar.
    debrief:
      - In this old release the controller comes back with an empty memory, so the volume stays on node-a and the new pod never starts. Since {release rebuild-asow-on-restart} it reads back what it had recorded on the nodes. {so stays forgotten-attachment; stays pod-stuck; has aws node-a end}
      - Red marks a belief that is wrong while nothing corrects it. The bar at the top gives the verdict on the whole run.
