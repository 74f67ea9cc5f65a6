tour: tour
# It runs on current releases only, and stands alone. A lesson may be on it, in a part of the full course, or both.
shortPath: [first-volume, letting-go, multi-attach, six-minutes, drains, dead-node, silent-node]
parts:
  - title: How a volume reaches a pod
    lessons: [five-views, handshake, backoff, normal-lag]
  - title: The five founding bugs
    lessons: [delete-before-detach, volume-in-use, throttled-detach, stale-device-path, kubelet-stopped]
  - title: Today’s CSI
    lessons: [three-loops, multi-attach, six-minutes, dead-node]
  - title: On call
    lessons: [one-alert, silent-node, last-page]
talk:
  - lesson: five-views
    step: want-and-truth
    minutes: 5
    notes:
      - Ask who has had a pod stuck in ContainerCreating, and what they did about it. Come back to those answers at the end.
      - Say that this is a simulation, and that every verdict is worked out as they watch.
      - Each press points at one more thing in the picture. Go quickly over those that the room knows.
  - lesson: five-views
    step: asow
    minutes: 2
    notes:
      - Take a show of hands before each reveal. People remember an answer that they have bet on.
    after:
      - Dwell on the name. ASOW is called actual, and is a belief.
  - lesson: five-views
    step: kubelet
    minutes: 3
    notes:
      - Point at the five lanes from top to bottom, and name the owner of each. The rest of the hour is about these lanes disagreeing.
  - lesson: handshake
    step: letting-go
    minutes: 3
    notes:
      - Draw the two lists on a board, with an arrow from each writer. Leave them there.
    after:
      - Ask what happens if the report never comes, and do not answer yet.
  - lesson: backoff
    step: asleep
    minutes: 3
    notes:
      - Ask for a guess in seconds before you reveal anything.
    after:
      - The lesson for on call is patience. Here the fix was in place {about gap api/volumes-attached kubelet/containers-started} before the pod started.
  - lesson: normal-lag
    step: lag
    minutes: 2
    notes:
      - Pale bands are normal, and red ones are not. Have the room say the question aloud. Is anything closing the gap?
  - lesson: delete-before-detach
    step: race
    minutes: 3
    notes:
      - Say that a pod is deleted, and later its claim, and that EC2 will not delete an attached volume. Let the room tell you which dot to drag, and drag it yourself. The verdict changes under the pointer.
    after:
      - This one heals after {about lasts pv-failed}. The next ones do not.
  - lesson: volume-in-use
    step: ticket
    minutes: 5
    notes:
      - Open the tabs that the room asks for. Most ask for the events first, which say nothing of the cause.
      - If they are stuck, open the controller’s log and ask what is missing from it.
  - lesson: throttled-detach
    step: fix
    minutes: 4
    notes:
      - Tell the story first. A throttled question was taken for “not attached”, so the controller forgot a volume that it never detached.
      - Each press runs one wrong choice. Ask for a guess before each.
  - lesson: stale-device-path
    step: stale-read
    minutes: 4
    notes:
      - Say that a pod is replaced on the same node, and that the controller believes whatever the pre-check tells it.
      - Drag the new pod slowly to the left. The run is healthy on both sides of a narrow window, which is why such bugs are hard to reproduce.
  - lesson: stale-device-path
    step: fix
    minutes: 4
    notes:
      - Take a vote on the three changes before you run any.
    after:
      - The real report proposed turning off the sync. The loudest line in a log is often the repair, and not the fault.
  - lesson: kubelet-stopped
    step: timer
    minutes: 3
    notes:
      - This answers the question that you left open. The kubelet on node-a was stopped before it could unmount.
  - lesson: three-loops
    step: chain
    minutes: 3
    notes:
      - All so far was history. This is what their clusters run, and the lanes are the same but for one.
  - lesson: multi-attach
    step: guard
    minutes: 3
    notes:
      - This is the warning that they will see most. It tells them where to look, which is the other node.
  - lesson: six-minutes
    step: free
    minutes: 4
    notes:
      - Point out that the volume was unmounted cleanly. Only the report of it is missing. {so order kubelet/unmount-device user/terminate-instance}
    after:
      - A wait of {about wait web-0} is a fingerprint. Ask who has seen one.
  - lesson: dead-node
    step: no-timer
    minutes: 3
    notes:
      - Say that {label user/stop-instance} stands for the outage, and that {label controller/evict} is the node lifecycle controller, in the same process.
    after:
      - Most will have voted for the timer. Ask what differs from the last slide, where the old pod was already gone.
  - lesson: silent-node
    step: act
    minutes: 6
    notes:
      - Tell the story first. node-a is NotReady and its instance is running, so the volume is still mounted there.
    after:
      - If the room chose the taint, add its two rules. The machine must be off and not merely restarting, and someone must remove the taint once the pods have moved.
      - Return to the answers from the first slide. Which of them would have been safe here?
      - Close with the method. List the views, find the one that is wrong, and never detach what may be mounted. Then send them the course.
