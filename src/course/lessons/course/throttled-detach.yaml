title: The detach that never happened
minutes: 8
start: { entry: throttled-detach }
views: [asow, aws, pv]
actors: [user, ec2, controller, pv-controller]
steps:
  - id: success
    kind: diagnose
    at: 12m
    words:
      throttle, RequestLimitExceeded: EC2 refuses calls with this error when an account makes too many.
      leak: A volume that should be deleted never is, and is paid for ever after.
    text:
      - A ticket from {profile}. A PV stays Failed, though the controller logged `DetachVolume.Detach succeeded`.
    task: Why did the controller think that the volume was detached?
    clues: [Error describing volume, DetachVolume.Detach succeeded]
    answers:
      - say: Its question to EC2 failed, and it took that for “not attached”
        check: logs "Error describing volume"; not happens ec2/DetachVolume; stays forgotten-attachment
      - say: It was, and someone attached it again
        check: happens ec2/detach-done
        why: A real detach is followed by polls, with lines about waiting for the volume’s state. This log has none.
      - say: EC2 accepted the detach, and then failed to do it
        check: happens ec2/DetachVolume
        why: Look at which call is named in the errors. It is the question that comes first, and not the detach.
    hints:
      - Open the controller’s log, and read the line just before the success.
    debrief:
      - An error and a success, in the same instant. The code took “I could not find out” for “there is nothing to do”, and dropped the entry from ASOW. {so lacks asow node-a end; has aws node-a end}
    pins:
      - { on: ec2/DescribeVolumes/data/detach-check, say: The question is throttled. }
      - {
          on: 'last:controller/DescribeVolumes-reply/data/detach-check-retry',
          say: The last repeat fails too.,
        }
  - id: window
    kind: break
    start: { drag: false }
    text:
      - Throttling alone does no harm. The hatched bar on EC2’s lane is a time when it throttles questions about volumes. The detach here is over before that. {so order ec2/detach-done fault}
    task: Make the volume leak.
    goal:
      - { say: The volume is never deleted, check: stays volume-leaked }
    hints:
      - Before it detaches, the controller asks EC2 where the volume is.
      - { say: Drag “delete web-0” into the first half of the hatched bar., point: user/delete-pod }
    solution: { drag: true }
    misses:
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 4m30s }] }
        check: says ec2/DescribeVolumes/data/detach-check throttled; happens ec2/DetachVolume
        why: Close. The question is throttled, but it is repeated a few times, and one repeat outlasts the throttling. Go earlier.
      - try: { edits: [{ event: user/delete-pod/web-0#1, shift: 10s }] }
        check: not says ec2/DescribeVolumes/data/detach-check throttled
        why: The controller’s question before the detach still gets an answer. It must fall within the hatched bar.
    debrief:
      - The throttling passed, and the damage stayed. EC2 was never even asked to detach. {so not happens ec2/DetachVolume; stays forgotten-attachment}
  - id: fix
    kind: mend
    text:
      - Each choice replays the same run, throttling included.
    task: Stop the leak.
    goal:
      - { say: The volume is deleted, check: happens ec2/delete-done }
      - { say: The PV never turns Failed, check: not finds pv-failed }
    moves:
      - say: Turn on the sync, which this cluster has off
        do: { switches: { attachment-sync: true } }
        why: The sync checks the entries in ASOW, and this one is gone. The volume leaks as before. {so stays volume-leaked; lacks asow node-a end}
      - say: Delete the Failed PV
        do: { actions: [{ at: 15m, do: delete-pv, volume: data }] }
        why: The warning goes, and with it the last record of the volume in Kubernetes. The volume is still in AWS. {so stays volume-leaked; ends pv-failed}
      - say: When the question fails, fail the whole detach
        do: { fix: true }
        why: This is the fix of {release detach-propagates-errors}.
    hints:
      - What does the controller do with a detach that has failed?
    debrief:
      - A failure is safe, because it is tried again. The entry stays in ASOW, and the detach goes through after the throttling. {so order last:fault ec2/DetachVolume; verdict healthy}
      - The fix does nothing for volumes that have already leaked. Those need a detach by hand.
closing:
  signs:
    - The controller’s log has `RequestLimitExceeded` just before `DetachVolume.Detach succeeded`.
    - PVs stay Failed with `since volume is currently attached`, often many at once after a large clean-up.
    - A success in a log is a belief. Check it against AWS.
  sources: [throttled-detach]
