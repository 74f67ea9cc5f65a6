title: When disagreement is normal
minutes: 7
start: { entry: pod-moves }
views: [pods, asow, node-status, aws]
actors: [user, ec2, controller]
steps:
  - id: lag
    kind: look
    sights:
      - title: A cable that is not there
        at: ec2/detach-done
        point: [controller/believes, cable/lag]
        say: EC2 has just unplugged the disk, and the controller has not heard. A broken line is a cable that is only believed in. {so has asow node-a ec2/detach-done; lacks aws node-a ec2/detach-done}
    text:
      - A pod moves from node-a to node-b, and nothing goes wrong. Yet ASOW and AWS disagree twice, for up to {lag}. The pale bands at the top mark when, and a bar on the controller’s lane is work under way. {so verdict healthy}
    notes:
      - on: ec2/detach-done
        say: AWS has let go, and ASOW still says attached. {so has asow node-a ec2/detach-done; lacks aws node-a ec2/detach-done}
      - on: ec2/attach-done
        say: AWS has attached it, and ASOW has nothing. {so lacks asow node-b ec2/attach-done; has aws node-b ec2/attach-done}
    task: See that the controller is at work at both moments.
    debrief:
      - Never ask only whether the views disagree. Ask whether anything is at work to make them agree.
  - id: detached
    kind: diagnose
    views: [asow, node-status, aws, kubelet]
    actors: [user, ec2, controller, kubelet/node-a]
    at: 8s
    text:
      - In production there are no lanes. Here is the same move, caught half way, as commands and logs show it. Each button on the right is one command or one log.
      - A colleague has read the kubelet’s log, and says that the volume is free.
    task: Where is the volume at this moment?
    clues: [Volume detached for volume, 'volumesAttached: vol-']
    answers:
      - say: Detached, as the kubelet’s log says
        check: lacks aws node-a kubelet/reconcile/data/node-a/forget
        why: The kubelet cannot detach anything. Its line `Volume detached` means only that it has dropped the volume from its own memory.
      - say: Unmounted, but still attached to node-a
        check: has aws node-a kubelet/reconcile/data/node-a/forget; lacks mount node-a kubelet/reconcile/data/node-a/forget; under 8s time kubelet/reconcile/data/node-a/forget; over 8s time ec2/DetachVolume
      - say: Still mounted, since volumesInUse lists it
        check: has mount node-a kubelet/reconcile/data/node-a/forget
        why: That list is as old as the last status report. The kubelet’s log already has `UnmountDevice succeeded`.
    hints:
      - Read the log of the kubelet on node-a, and then the Nodes. Who would be the one to detach, and has it logged anything?
    debrief:
      - The kubelet wrote its line {gap kubelet/reconcile/data/node-a/forget ec2/detach-done} before the real detach. Every log line is one party’s belief, so ask who wrote it.
    pins:
      - { on: kubelet/reconcile/data/node-a/forget, say: The kubelet logs `Volume detached`. }
      - { on: ec2/detach-done, say: The volume really is detached. }
  - id: sync
    kind: predict
    start:
      replace:
        nodes: [{ name: node-a }]
        actions:
          [{ at: 2s, do: delete-pod, pod: web-0 }, { at: 19s, do: aws-attach, volume: data, node: node-a }]
    words:
      forgotten attachment: A finding. AWS has an attachment, ASOW has no record of it, and nothing is closing the gap.
      VolumeInUse: EC2’s refusal to attach or delete a volume that is attached somewhere. It has nothing to do with volumesInUse.
      sync: The controller’s periodic check. It takes each entry in ASOW, and asks EC2 whether it still holds.
    text:
      - The pod is gone and its volume detached. Then a backup script calls EC2 itself, and attaches it again. AWS and ASOW disagree just as in normal lag.
    pauseAfter: ec2/attach-done
    task: Does the sync put this right?
    answers:
      - say: No, it stays this way
        check: stays forgotten-attachment
      - say: Yes, it adds the attachment to ASOW
        check: has asow node-a end
        why: The sync starts from the entries in ASOW. Which entry would lead it to this volume?
      - say: Yes, it detaches the volume
        check: lacks aws node-a end
        why: The controller detaches only what ASOW lists, and ASOW lists nothing. {so lacks asow node-a ec2/attach-done}
    hints:
      - Read again what the sync takes as its starting point.
    debrief:
      - No work is under way, so this is not lag, and the band is red. The sync can drop a wrong entry, but never adds a missing one. The verdict is Stuck, which means wrong until a person steps in. {so verdict stuck}
  - id: by-hand
    kind: break
    start:
      replace:
        nodes: [{ name: node-a }]
        actions:
          [{ at: 2s, do: delete-pod, pod: web-0 }, { at: 7s, do: aws-attach, volume: data, node: node-a }]
    text:
      - The same script has run for months with no harm. Here it comes while the volume is attached anyway, and EC2 refuses it. {so verdict healthy}
    task: Move the script’s attach so that it causes a disagreement that is not just lag.
    goal:
      - { say: There is a forgotten attachment, check: finds forgotten-attachment }
    hints:
      - When has the controller stopped watching this volume?
      - { say: 'Drag {label user/aws-attach} to the right, past “detach done”.', point: user/aws-attach }
    solution: { edits: [{ event: user/aws-attach/data#1, shift: 12s }] }
    misses:
      - try: { edits: [{ event: user/aws-attach/data#1, shift: 2s }] }
        check: order user/aws-attach ec2/detach-done
        why: The volume is not free yet, so the script’s call still does nothing. Go later.
    debrief:
      - The same actions in another order give another verdict. All the bugs of the next part are of this kind. {so has aws node-a end; lacks asow node-a end}
closing:
  signs:
    - One snapshot cannot tell lag from trouble. Look twice, and read the controller’s log for work under way.
    - A line such as `attacherDetacher.DetachVolume started`, with no outcome yet, means that the gap is being closed.
    - AWS says attached, no Node lists the volume and the controller is silent. That is a forgotten attachment.
  sources:
    - label: The sync, kubernetes#34859
      url: https://github.com/kubernetes/kubernetes/pull/34859
