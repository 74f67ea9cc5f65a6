title: Multi-Attach is not the problem
minutes: 7
start: { entry: multi-attach-wait }
views: [pods, asow, volume-attachment, aws]
actors: [user, ec2, controller]
steps:
  - id: guard
    kind: predict
    words:
      Multi-Attach: The controller’s warning that a pod wants a volume that ASOW has on another node. Newer releases say “Waiting for detach”, as in the last step. This run keeps the older words.
    text:
      - A Deployment’s pod is deleted. Its replacement lands on node-b at once, while the old one is still shutting down on node-a.
    pauseAfter: controller/reconcile/data/multi-attach
    task: The new pod has a “Multi-Attach error”. What follows?
    answers:
      - say: The pod starts once the old node has let go
        check: verdict healthy; order ec2/detach-done ec2/AttachVolume kubelet/containers-started
      - say: The volume is on both nodes for a moment
        check: order ec2/attach-done ec2/detach-done
        why: Despite its name, the warning means that the controller is holding the second attach back.
      - say: The pod is stuck until someone steps in
        check: stays pod-stuck
        why: The old pod is on its way out, and its kubelet is well. Think through the handshake.
    hints:
      - Is anything at work to close the gap?
    debrief:
      - The pod started {about wait web-0-r1} later. The warning belongs to an ordinary move, and says only that the controller is waiting for a detach.
    pins:
      - { on: ec2/DetachVolume, say: 'node-a has let go, and the detach begins.' }
      - { on: ec2/AttachVolume, say: The attach that was held back goes ahead. }
  - id: two-replicas
    kind: mend
    start:
      replace:
        pods: [{ name: web-0, node: node-a, volumes: [data] }]
        actions: [{ at: 10s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }]
    views: [pods, volume-attachment, aws, kubelet]
    words:
      rolling update: A way to replace a pod that starts the new one before it stops the old one.
    text:
      - The same warning, but this one lasts. A rolling update has started web-1 on node-b, and will not stop web-0 until web-1 is ready.
    task: Get web-1 started.
    goal:
      - { say: web-1 starts, check: happens kubelet/containers-started/web-1 }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Delete the VolumeAttachment for node-a
        do: { actions: [{ at: 5m, do: delete-volume-attachment, volume: data, node: node-a }] }
        why: That goes round the handshake. The attacher has a volume detached that web-0 is still using. In this run that hangs, but it may instead be pulled away with writes lost. Which you get is unverified. {so finds detach-while-mounted; stays attachment-stuck}
      - say: Restart the controller
        do: { actions: [{ at: 5m, do: stop-controller }, { at: 5m5s, do: start-controller }] }
        why: The controller is right. The volume is in use on node-a, and the new controller says so too. {so stays pod-stuck; has mount node-a end}
      - say: Delete web-0
        do: { actions: [{ at: 5m, do: delete-pod, pod: web-0 }] }
        why: Now the ordinary handshake can run.
    hints:
      - Is any view wrong here?
    debrief:
      - No belief was wrong, and the warning was protecting the data. A Deployment with such a volume needs the Recreate strategy, which stops the old pod first. {so not finds ghost-attachment; not finds forgotten-attachment}
  - id: slow-detach
    kind: predict
    start: { entry: slow-detach-opens-guard }
    words:
      IncorrectState: EC2’s answer to the detach of a volume that is already free. The driver takes it for success.
    text:
      - One more move, with a very slow detach in EC2. The controller has given up waiting on the VA, and marked node-a uncertain. {so has uncertain node-a controller/va-timeout}
      - It holds an attach back only for a node where it is sure that the volume is attached.
    pauseAfter: controller/va-timeout
    task: What does the controller do about the pod on node-b?
    answers:
      - say: It goes on holding the attach back
        check: order ec2/detach-done api/create-va
        why: That would be wise, but it is no longer sure about node-a.
      - say: It asks for the attach, and EC2 refuses
        check: order api/create-va ec2/detach-done; says ec2/AttachVolume VolumeInUse
      - say: It asks for the attach, and the volume is on both nodes
        check: order ec2/attach-done ec2/detach-done
        why: EC2 has the last word, and never puts an ordinary volume on two instances.
    hints:
      - Is uncertain the same as sure?
    debrief:
      - There are now two VolumeAttachments for one volume, and only EC2 keeps it on one node. The pod starts after {about wait web-0-r1}. {so has va node-a ec2/AttachVolume; has va node-b ec2/AttachVolume; safe}
    pins:
      - { on: ec2/AttachVolume, say: EC2 answers VolumeInUse. }
      - { on: ec2/detach-done, say: The slow detach ends. }
      - { on: ec2/attach-done, say: 'After the attacher’s backoff, the attach works.' }
closing:
  signs:
    - A pod has `FailedAttachVolume` with `Multi-Attach error`. The cause is always on the other node, so go and look there.
    - If it says `already used by pod`, check whether that pod is running, shutting down, or on a node that is NotReady.
    - If VolumeInUse follows the warning, and there are two VolumeAttachments, EC2 is slow to detach.
  sources: [slow-detach-opens-guard]
