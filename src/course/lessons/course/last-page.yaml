title: An error you have never seen
minutes: 8
start: { entry: throttled-unpublish }
views: [asow, volume-attachment, aws]
actors: [user, ec2, attacher, controller]
steps:
  - id: page
    kind: diagnose
    at: 8m
    text:
      - You have inherited an old cluster from the first years of CSI, with {versions}. The header calls that “{profile}”.
      - web-0 was deleted on node-a some minutes ago, and web-1 does not start on node-b.
      - Its error is new to you. Use the method, and not your memory.
    task: What is wrong?
    clues: [with error rpc error, RequestLimitExceeded, '"State": "attached"']
    answers:
      - say: A failed detach was taken for done, and the volume is still on node-a
        check: stays forgotten-attachment; says ec2/DetachVolume throttled; has aws node-a end
      - say: EC2 is throttling the attach
        check: says last:ec2/AttachVolume throttled
        why: There was throttling, but see which call it hit, and when. The attach fails with another error.
      - say: A ghost attachment on node-a holds the attach back
        check: finds ghost-attachment
        why: Then the controller would warn of Multi-Attach and not try. It does try, so ASOW has nothing on node-a. {so lacks asow node-a end}
      - say: The kubelet on node-b waits for a stale device path
        check: finds stale-device-path
        why: That kubelet has not got so far. Its node status lists no volume. {so lacks volumesAttached node-b end}
    hints:
      - Read inwards, and start before web-1 existed. How did the last detach end?
      - The controller says that it succeeded. Do the attacher and the driver agree?
    debrief:
      - The attacher took an error for success and let the VA go, so the controller believed it. It is the throttled detach again, one layer further in. {so lacks va node-a end; lacks asow node-a end}
    pins:
      - { on: ec2/DetachVolume, say: The detach is throttled. }
      - { on: attacher/rpc-reply/data/node-a/unpublish, say: The attacher counts it as done. }
  - id: act
    kind: mend
    text:
      - The kubelet on node-a did unmount. {so lacks mount node-a end}
    task: Get web-1 started.
    goal:
      - { say: web-1 runs with the volume, check: serves data }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Restart the attacher
        do: { actions: [{ at: 10m, do: restart-attacher }] }
        why: It works from VolumeAttachments, and none names node-a. {so lacks va node-a end; stays forgotten-attachment}
      - say: Detach the volume in AWS, without Force
        do: { actions: [{ at: 10m, do: aws-detach, volume: data }] }
        why: Nothing in Kubernetes knows of this attachment, so nothing there will end it.
      - say: Delete the VolumeAttachment for node-b
        do: { actions: [{ at: 10m, do: delete-volume-attachment, volume: data, node: node-b }] }
        why: The controller makes another, which meets the same refusal. {so has va node-b end; stays pod-stuck}
    hints:
      - On the dead node a detach by hand made things worse, because ASOW still listed the volume. Does it here?
    debrief:
      - The pod starts {about gap user/aws-detach kubelet/containers-started} later, after backoff. Change AWS by hand only when it is AWS that differs from every belief.
  - id: prove-it
    kind: break
    start: { drag: false }
    text:
      - For the review you want to show that this was a race, and no one’s mistake. Here is the same cluster on a luckier day.
    task: Reproduce the incident.
    goal:
      - { say: There is a forgotten attachment, check: finds forgotten-attachment }
      - { say: web-1 never starts, check: stays pod-stuck }
    hints:
      - Which call has to meet the throttling?
      - { say: Drag “delete web-0” into the hatched bar., point: user/delete-pod }
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 3m }] }
        check: happens ec2/detach-done
        why: The detach still gets through. All its tries must fall within the hatched bar.
    debrief:
      - One drag is the whole story, and that makes a good bug report. On the workbench, Share turns any run into a link. {so says ec2/DetachVolume throttled}
closing:
  signs:
    - The attacher logs a detach `with error`, and the controller logs `DetachVolume.Detach succeeded` all the same. Later attachers try again instead.
    - For any page, write down the views, find the first that differs from AWS, and ask whether anything is closing the gap.
    - Then correct that one view, in the gentlest way, and never detach what may be mounted.
  sources: [throttled-unpublish]
