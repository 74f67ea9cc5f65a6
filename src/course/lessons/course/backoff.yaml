title: Backoff, or waiting for nothing
minutes: 7
start: { entry: first-attach }
views: [asow, node-status, aws, kubelet]
actors: [ec2, controller, api, kubelet/node-a]
steps:
  - id: asleep
    kind: predict
    start: { replace: { timings: { attach: 23s } } }
    words:
      backoff: The pause before something that failed is tried again. It doubles with each failure, up to a limit.
    text:
      - EC2 is slow today. Since the pod arrived, the kubelet has kept checking node status in vain. Each check is a failure, and lengthens its backoff.
    pauseAfter: api/volumes-attached
    task: Node status lists the volume at last. When does the kubelet notice?
    answers:
      - say: Within 1 s
        check: under 1s gap api/volumes-attached last:kubelet/node-read
        why: In {profile} nothing wakes the kubelet. It has just failed again, and is sitting out its longest pause so far.
      - say: Within 10 s, with its next status report
        check: under 10s gap api/volumes-attached last:kubelet/node-read
        why: That report only writes volumesInUse. Reading volumesAttached is another job, with its own clock.
      - say: After about 30 s
        check: near 30s gap api/volumes-attached last:kubelet/node-read
    hints:
      - Each pause is about as long as all the earlier ones together. How long has the pod waited so far?
    debrief:
      - For {about gap api/volumes-attached last:kubelet/node-read} everything was ready and nobody was looking. A cause can be long gone while its effect goes on.
    pins:
      - { on: 'last:kubelet/node-read', say: The pause ends and the kubelet looks again. }
      - { on: kubelet/containers-started, say: 'The pod starts, after {about wait web-0}.' }
  - id: just-missed
    kind: break
    start: { replace: { timings: { attach: 28s } } }
    words:
      poll: To ask again and again until the answer changes. The controller’s pauses between polls of EC2 grow too.
      finding: Something that the simulation counts as going wrong. It is drawn as a red band above the lanes.
      FailedMount: The warning that the kubelet puts on a pod that has waited long for a volume. It cancels nothing.
    text:
      - So there are two growing pauses, one after the other. Here EC2 finishes shortly before the poll that ends in “attach done”, and the pod waits {about wait web-0}.
    task: Make EC2 a few seconds slower, and the pod far later.
    goal:
      - { say: EC2 has attached the volume by 50 s, check: under 50s time ec2/attach-done }
      - {
          say: 'web-0 waits more than 2 min, which is a finding',
          check: over 2m wait web-0; finds pod-delayed,
        }
    hints:
      - What if the controller’s poll came just too early?
      - { say: 'Drag “attached” to the right, a little past “attach done”.', point: ec2/attach-done }
    solution: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 6s }] }
    misses:
      - try: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 25s }] }
        check: over 50s time ec2/attach-done
        why: EC2 now finishes at {time ec2/attach-done}. It takes much less than that, so drag it back a little.
      - try: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 2s }] }
        check: under 2m wait web-0
        why: The same poll still finds it, and web-0 waits {wait web-0}. The attach must end after that poll.
    debrief:
      - EC2 was done at {time ec2/attach-done}, but the pod waited {wait web-0}. One poll was just missed, and so the kubelet’s next check was missed as well.
      - The run is not stuck. Something went wrong, and it ended with no help. {so verdict healed}
  - id: wake-it
    kind: mend
    start: { replace: { timings: { attach: 65s } } }
    actors: [user, ec2, controller, kubelet/node-a]
    text:
      - You are called about a FailedMount warning. By the time you look, AWS, ASOW and node status all agree. {so has aws node-a api/volumes-attached; has asow node-a api/volumes-attached; order kubelet/mount-timeout api/volumes-attached}
      - Each choice below is really run, so try any that tempts you.
    task: Get the pod started sooner.
    goal:
      - { say: web-0 waits less than 3 min, check: under 3m wait web-0 }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Restart the controller
        do: { actions: [{ at: 2m20s, do: stop-controller }, { at: 2m25s, do: start-controller }] }
        why: The controller had already done its part. web-0 still waits {wait web-0}. {so order api/volumes-attached user/stop-controller}
      - say: Detach the volume in AWS, so that it starts afresh
        do: { actions: [{ at: 2m20s, do: aws-detach, volume: data }] }
        why: That undoes the slow part, behind Kubernetes’ back. ASOW is now wrong, and the attach has to be done again. {so finds ghost-attachment; happens ec2/AttachVolume/data/attach#2}
      - say: Restart the kubelet
        do:
          actions:
            [{ at: 2m20s, do: stop-kubelet, node: node-a }, { at: 2m25s, do: start-kubelet, node: node-a }]
        why: Backoff lives in memory, so the new kubelet has none.
    hints:
      - Which lane is the only one that is behind?
    debrief:
      - The pod starts {about gap user/start-kubelet kubelet/containers-started} after the restart. Waiting would have worked too, so after a fix allow for one more backoff before you try something rougher.
closing:
  run: { replace: { timings: { attach: 65s } } }
  signs:
    - The log says `No retries permitted until`, with the time of the next try. The pause is given as `durationBeforeRetry`.
    - A `FailedMount` warning says only that the pod has waited. It names no cause, and can appear when the cause has passed.
    - Waits that cluster round a few values, each about double the last, are backoff and not AWS.
  sources:
    - label: The backoff’s source
      url: https://github.com/kubernetes/kubernetes/tree/master/pkg/util/goroutinemap/exponentialbackoff
