title: Deleted before it is detached
minutes: 6
start: { entry: delete-before-detach }
views: [pods, aws, pv]
actors: [user, ec2, controller, pv-controller]
steps:
  - id: failed
    kind: predict
    views: [aws, pv]
    actors: [user, ec2, pv-controller, api]
    sights:
      - title: The disk’s own object
        at: 1s
        point: [api/PersistentVolume, disk/data, lane/pv]
        words:
          claim, PVC: The object by which a pod asks for a PV. The PV’s phase is Bound while its claim exists, and then Released.
        say: The PV stands for this disk in the API server. Its lane shows its phase.
    words:
      PV controller: Deletes the volume in AWS once its claim is gone. It is a separate loop, and knows nothing of attachments.
    text:
      - This part replays five real bugs. In the first, from {profile}, a pod and its claim are deleted together.
      - EC2 has refused to delete the volume, and the PV shows Failed. {so says ec2/DeleteVolume VolumeInUse}
    pauseAfter: api/pv-phase/data/Failed
    task: Nobody does anything. What becomes of the volume?
    answers:
      - say: It is never deleted, because Failed is final
        check: finds volume-leaked
        why: It sounds final, but the PV controller looks at every PV again every {timing pvResyncPeriod}, Failed or not.
      - say: It is torn from the node while still mounted
        check: finds detach-while-mounted
        why: The PV controller never detaches. It only asks for the delete again.
      - say: It is deleted at a later try
        check: ends pv-failed; happens ec2/delete-done
    hints:
      - The detach is still on its way. Does anything in Kubernetes give up after one failure?
    debrief:
      - The PV was Failed for {about lasts pv-failed}, and then went away. This bug frightens people and harms nothing. {so safe; verdict healed}
    pins:
      - { on: ec2/detach-done, say: The detach ends in its own time. }
      - { on: 'last:ec2/DeleteVolume', say: The next try succeeds. }
  - id: race
    kind: break
    start: { drag: false }
    words:
      race: Two things that can happen in either order, where one order goes wrong.
    text:
      - The same two commands on another day, and nothing goes wrong. That is how a race looks to the people who try to reproduce it. {so verdict healthy}
    task: Find the order of events that goes wrong.
    goal:
      - { say: The PV’s phase turns to Failed, check: finds pv-failed }
    hints:
      - EC2 will not delete a volume that is attached. What if someone deleted a whole namespace at once?
      - { say: 'Drag {label user/delete-claim} to the left, before “detached”.', point: user/delete-claim }
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/delete-claim/data#1, shift: -10s }] }
        check: order ec2/detach-done ec2/DeleteVolume
        why: The volume is already detached when the delete reaches EC2, so it works. The two must change places.
    debrief:
      - Two loops act on one volume, and neither knows of the other. The delete reached EC2 {gap ec2/DeleteVolume ec2/detach-done} before the detach was done.
    pins:
      - { on: ec2/DeleteVolume, say: EC2 refuses the delete. }
      - { on: ec2/detach-done, say: The detach ends. }
  - id: fix
    kind: mend
    text:
      - Now you maintain Kubernetes. Each choice replays the same run with one change.
    task: Keep the PV from showing Failed.
    goal:
      - { say: The PV never turns Failed, check: not finds pv-failed }
      - { say: The volume is deleted safely, check: happens ec2/delete-done; safe }
    moves:
      - say: Hold a claim back for as long as a pod uses it
        do: { switches: { pvc-protection: true } }
        why: That came with {release pvc-protection}. But the pod is gone before its volume is detached, so the PV still fails. {so finds pv-failed}
      - say: Treat VolumeInUse as “not yet”, and leave the PV Released
        do: { fix: true }
        why: This is the fix of {release delete-in-use-stays-released}.
      - say: Have a script force the detach as soon as the delete fails
        do: { actions: [{ at: 8.25s, do: aws-detach, volume: data, force: true }] }
        why: The volume was still mounted. A harmless warning has become a risk to data, and the verdict is Unsafe. {so finds detach-while-mounted; verdict unsafe}
    hints:
      - The race did no harm. Does it have to be prevented at all?
    debrief:
      - The race is still there, and EC2 still refuses the first delete. Only the report of it has changed. {so says ec2/DeleteVolume VolumeInUse; not happens api/pv-phase/data/Failed}
      - Nor did the fix last. {release precheck-volume-state} added a check before the delete, whose refusal made the PV Failed again, until {release delete-dangling-stays-released} mended that too. You will see such a PV two lessons on.
closing:
  signs:
    - A `VolumeFailedDelete` event with `VolumeInUse`, just after a pod and its claim were deleted together.
    - If the PV goes by itself soon after the detach, there is nothing to do. If it stays, no detach is coming, and the next two lessons show why.
  sources: [delete-before-detach]
