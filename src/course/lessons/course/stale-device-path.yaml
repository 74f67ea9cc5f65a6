title: The stale device path
minutes: 10
start: { entry: stale-device-path }
views: [asow, node-status, aws, kubelet]
actors: [user, ec2, controller, kubelet/node-a]
steps:
  - id: repair
    kind: predict
    sights:
      - title: A ghost
        at: controller/DescribeInstances-reply/data/holder
        point: [controller/believes, cable/ghost, disk/data]
        words:
          ghost attachment: A finding. ASOW lists an attachment that AWS does not have, and nothing is closing the gap.
        say: The controller believes in a cable that is not there. This time it is not about to find out, so the broken line is red. {so has asow node-a controller/DescribeInstances-reply/data/holder; lacks aws node-a controller/DescribeInstances-reply/data/holder; finds ghost-attachment}
    words:
      stale read, stale answer: An answer from EC2 that describes a few seconds ago. AWS promises no better.
      pre-check: The controller’s question before an attach, to see whether the volume is free.
    text:
      - This is {profile}. A pod was replaced on the same node. The pre-check got a stale read, so the controller took the old attachment for a live one and published its device path again. {so says ec2/DescribeVolumes/data/precheck stale}
      - Now the sync has found the ghost attachment, and dropped it from ASOW. {so lacks asow node-a controller/DescribeInstances-reply/sync}
    pauseAfter: controller/DescribeInstances-reply/sync
    task: What happens now?
    answers:
      - say: The volume is attached, and the pod starts
        check: serves data
        why: Half right. But an attach can give another device path. When did the kubelet last read it?
      - say: The volume is attached, and the pod still never starts
        check: has aws node-a end; stays pod-stuck
      - say: The volume is never attached again
        check: lacks aws node-a end
        why: A pod wants it and ASOW has no entry. That is just what makes the controller attach.
    hints:
      - Follow the news down the chain, from AWS to ASOW, to node status, to the kubelet. Does each of them look again?
    debrief:
      - Every view is put right but the last. The kubelet reads the device path once, and waits for {device user/delete-pod} while the volume is at {device end}. {so stays stale-device-path}
    pins:
      - { on: ec2/AttachVolume, say: This time the controller really attaches it. }
      - { on: ec2/attach-done, say: 'It gets another device path, {device end}.' }
      - { on: kubelet/mount-timeout, say: The kubelet is still waiting for the old one. }
  - id: stale-read
    kind: break
    start: { drag: false }
    text:
      - A stale read alone is not enough. The pre-check, the blue dot, gets one here too, and it does no harm. {so verdict healthy}
    task: Move the new pod so that the old answer matters.
    goal:
      - { say: There is a ghost attachment, check: finds ghost-attachment }
    hints:
      - An old answer misleads only if something has just changed.
      - { say: 'Drag “create web-1” to the left, to a little before “detached”.', point: user/create-pod }
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/create-pod/web-1#1, shift: -16s }] }
        check: not happens ec2/DetachVolume
        why: Too early. The new pod comes before the detach has begun, so the volume just stays attached.
      - try: { edits: [{ event: user/create-pod/web-1#1, shift: -3s }] }
        check: order ec2/detach-done user/create-pod
        why: The volume has been free for {gap ec2/detach-done ec2/DescribeVolumes/data/precheck} at the pre-check, so even an old answer says so. Go earlier.
    debrief:
      - It takes both, a stale read and a pre-check just after the detach. A little earlier or later and the run is healthy, which is why the bug is rare. {so finds stale-device-path}
    pins:
      - { on: ec2/DescribeVolumes/data/precheck, say: EC2 describes the attachment that has just ended. }
      - { on: kubelet/node-read, say: The kubelet reads the old device path. }
  - id: fix
    kind: mend
    actors: [ec2, controller, kubelet/node-a]
    words:
      uncertain: An entry in ASOW for an attachment that may or may not exist. It is not listed in node status.
    text:
      - In the logs, the sync reports a failure and then the device path changes. The bug’s reporter blamed the sync.
    task: Change Kubernetes so that nothing goes wrong in this run.
    goal:
      - { say: There is no finding, check: verdict healthy }
      - { say: web-1 runs with the volume, check: serves data }
    moves:
      - say: Turn off the sync
        do: { switches: { attachment-sync: false } }
        why: The sync was the repair. Without it the ghost attachment lasts for ever, and the volume is never attached at all. {so stays ghost-attachment; not happens ec2/AttachVolume}
      - say: Run the sync far more often
        do: { replace: { timings: { detach: 5s, syncPeriod: 5s } } }
        why: The pod starts, by luck, as the sync beats the kubelet. ASOW is still wrong for {lasts ghost-attachment}, and all those calls invite throttling. {so serves data}
      - say: Record what the pre-check finds as uncertain
        do: { fix: true }
        why: This is the fix of {release dangling-as-uncertain}.
    hints:
      - Which is the first lane to turn red? Mend the cause, and not what reacts to it.
    debrief:
      - EC2’s answer is as stale as before. But a doubt is no longer passed on as a fact, and the attach is simply tried again. {so says ec2/DescribeVolumes/data/precheck stale; has uncertain node-a controller/DescribeInstances-reply/data/holder}
  - id: tonight
    kind: mend
    text:
      - That fix is months away, and web-1 is stuck now.
    task: Get web-1 started.
    goal:
      - { say: web-1 runs with the volume, check: serves data }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Restart the kubelet
        do:
          {
            actions:
              [{ at: 3m, do: stop-kubelet, node: node-a }, { at: 3m5s, do: start-kubelet, node: node-a }],
          }
        why: The new kubelet reads node status afresh.
      - say: Restart the controller
        do: { actions: [{ at: 3m, do: stop-controller }, { at: 3m5s, do: start-controller }] }
        why: The controller has been right since the sync. The kubelet goes on waiting. {so ends ghost-attachment; stays stale-device-path}
      - say: Detach the volume in AWS, so that it is attached again
        do: { actions: [{ at: 3m, do: aws-detach, volume: data }] }
        why: It comes back at yet another device path, {device end}, which the kubelet does not read either. {so stays stale-device-path}
    hints:
      - Which lane is still red at the right-hand end?
    debrief:
      - The pod starts {about gap user/start-kubelet kubelet/containers-started} after the restart. Find the one party whose belief is wrong, and make that one look again.
closing:
  signs:
    - The pod has `SuccessfulAttachVolume`, and after it `FailedMount` again and again.
    - The kubelet’s `WaitForAttach entering` line names another device path than volumesAttached does.
    - An earlier attach failed with `since volume is currently attached`, naming the very instance that it was meant for.
  sources: [stale-device-path]
