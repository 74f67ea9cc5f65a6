title: CSI and its three retry loops
minutes: 10
start: { entry: first-attach, replace: { profile: csi-2026 } }
views: [asow, volume-attachment, aws]
actors: [ec2, driver, attacher, controller]
steps:
  - id: chain
    kind: look
    sights:
      - title: A new box
        at: controller/reconcile/data/attach
        point: [driver]
        words:
          CSI: The interface by which Kubernetes now leaves the calls to EC2 to other programs.
          driver: The program that calls EC2. Its log is named ebs-plugin.
        say: In today’s clusters the controller no longer calls EC2. This box does.
      - title: A new object
        at: api/create-va
        point: [api/VolumeAttachment, lane/volume-attachment]
        words:
          VolumeAttachment, VA: An API object that asks for one volume on one node, and says whether that is done.
        say: The controller only writes its request into the API server. That is one more view, with a lane of its own. {so has va node-a api/create-va}
      - title: The attacher takes it up
        at: attacher/va-written
        point: [api/VolumeAttachment, driver]
        words:
          attacher, external-attacher: Watches VolumeAttachments, and has the driver carry each one out.
        say: The attacher shares the driver’s box. It sees the request, and passes it on.
      - title: The driver calls EC2
        at: ec2/AttachVolume
        point: [driver, cloud, cable/attaching]
        say: EC2 plugs the disk in, just as before. {so order attacher/va-written ec2/AttachVolume ec2/attach-done}
    words:
      publish, unpublish: On the attacher’s lane, its words for attach and detach.
    text:
      - ASOW and the handshake are as before. But there are now two more programs between the controller and EC2.
    notes:
      - { on: controller/reconcile/data/attach, say: The controller creates a VA and waits. }
      - { on: attacher/va-written, say: The attacher calls the driver and waits. }
      - { on: ec2/AttachVolume, say: The driver calls EC2 and polls it. }
      - { on: controller/va-poll, say: 'The answer comes back the same way, into ASOW.' }
    task: Follow the request up the lanes and back.
    debrief:
      - Three parties wait, one inside the other, and each has its own clock. None of them can cancel the work of the next.
  - id: timeout
    kind: break
    start: { replace: { timings: { attach: 65s } } }
    text:
      - The driver’s polls get further and further apart. The controller does not see them. It only watches the VA, and after a while it gives up.
      - EC2 is slow here, but one of the driver’s polls finds the attachment in time. {so not happens controller/va-timeout}
    notes:
      - on: driver/DescribeVolumes/data/attach-poll#7
        say: This poll, at {time driver/DescribeVolumes/data/attach-poll#7}, is too early. {so order driver/DescribeVolumes/data/attach-poll#7 ec2/attach-done}
      - on: driver/DescribeVolumes/data/attach-poll#8
        say: The next poll, {about gap driver/DescribeVolumes/data/attach-poll#7 driver/DescribeVolumes/data/attach-poll#8} later, is the one to miss. {so order ec2/attach-done driver/DescribeVolumes/data/attach-poll#8}
    task: Make the controller report a failed attach, for a volume that is attached.
    goal:
      - { say: The controller gives up waiting, check: happens controller/va-timeout }
      - { say: AWS has the volume attached by then, check: has aws node-a controller/va-timeout }
    hints:
      - You did this in the lesson on backoff. Make the second of the numbered polls just miss.
      - {
          say: 'Drag “attached” to the right, a little past the second numbered poll.',
          point: ec2/attach-done,
        }
    solution: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 15s }] }
    misses:
      - try: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 60s }] }
        check: lacks aws node-a controller/va-timeout
        why: Now the controller is right, since EC2 has not finished when it gives up. Drag it back a little.
      - try: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 3s }] }
        check: not happens controller/va-timeout
        why: The driver still sees it in time. The attach must end after that poll.
    debrief:
      - The controller gave up after {about gap api/create-va controller/va-timeout} and warned of a failure. The inner loops never heard of it, and finished the job. {so serves data; not happens api/delete-va}
    pins:
      - { on: driver/DescribeVolumes/data/attach-poll#8, say: This poll just misses. }
      - { on: controller/va-timeout, say: 'The controller gives up, and marks its entry uncertain.' }
      - { on: 'last:driver/DescribeVolumes-reply/data/attach-poll', say: The driver’s next poll succeeds. }
  - id: who-retries
    kind: predict
    start: &held
      replace:
        nodes: [{ name: node-a }, { name: node-b }]
        actions:
          - { at: 1s, do: aws-attach, volume: data, node: node-b }
          - { at: 10s, do: create-pod, pod: web-0, node: node-a, volumes: [data] }
          - { at: 4m40s, do: aws-detach, volume: data }
    actors: &all [user, ec2, attacher, controller]
    text:
      - Someone left the volume attached to node-b, so every attach has met VolumeInUse. The controller and the attacher are both in backoff. You have just detached it by hand.
    pauseAfter: ec2/detach-done
    task: The volume is free. When is EC2 next asked to attach it?
    answers:
      - say: At once
        check: under 5s gap ec2/detach-done last:ec2/AttachVolume
        why: Nothing watches AWS. Nobody knows that the volume is free until they try again.
      - say: When the controller next tries, within about 2 min
        check: under 2m gap ec2/detach-done last:ec2/AttachVolume
        why: The controller’s try only reads the VA again, and finds the old error there. It reaches neither the attacher nor EC2.
      - say: When the attacher next tries, which can take longer
        check: over 2m gap ec2/detach-done last:ec2/AttachVolume; under 1s gap last:attacher/retry last:ec2/AttachVolume
    hints:
      - Whose call does the driver act on?
    debrief:
      - The volume lay free for {about gap ec2/detach-done last:ec2/AttachVolume}. The warnings on the pod count the controller’s tries, and not calls to EC2.
    pins:
      - { on: 'last:attacher/retry', say: The attacher’s backoff ends. }
      - { on: 'last:ec2/attach-done', say: This attach works. }
  - id: which-restart
    kind: mend
    start: *held
    actors: *all
    text:
      - The same run. You would rather not wait.
    task: Get the attach tried sooner.
    goal:
      - say: EC2 is asked within 1 min of the volume being free
        check: under 1m gap ec2/detach-done last:ec2/AttachVolume
      - { say: web-0 runs with the volume, check: serves data }
    moves:
      - say: Restart the controller
        do: { actions: [{ at: 5m, do: stop-controller }, { at: 5m5s, do: start-controller }] }
        why: It finds the same VA with the same error. EC2 is still not asked for {about gap ec2/detach-done last:ec2/AttachVolume}.
      - say: Restart the attacher
        do: { actions: [{ at: 5m, do: restart-attacher }] }
        why: A new attacher goes through every VA afresh.
      - say: Restart the driver
        do: { actions: [{ at: 5m, do: restart-driver }] }
        why: The attacher exits when it loses the driver, so it starts afresh too.
      - say: Restart the kubelet
        do:
          actions: [{ at: 5m, do: stop-kubelet, node: node-a }, { at: 5m5s, do: start-kubelet, node: node-a }]
        why: The kubelet only waits for the attach. EC2 is still not asked for {about gap ec2/detach-done last:ec2/AttachVolume}.
    hints:
      - Whose backoff is the long one?
    debrief:
      - EC2 is asked {about gap attacher/elected last:ec2/AttachVolume} after the new attacher takes over. Before you restart anything, find out which loop is the one that waits.
closing:
  run: { replace: { timings: { attach: 80s } } }
  signs:
    - A warning that says `timed out waiting for external-attacher` is the outer loop giving up. The attach may well be going on.
    - Run `kubectl get volumeattachment -o yaml`. An error there has a time, and the controller repeats it however old it is.
    - Read inwards, from the pod’s events to the VA, the attacher’s log and the driver’s log. The innermost error is the real one.
  sources:
    - { label: external-attacher, url: https://github.com/kubernetes-csi/external-attacher }
    - { label: The EBS driver, url: https://github.com/kubernetes-sigs/aws-ebs-csi-driver }
