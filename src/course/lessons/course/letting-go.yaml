title: Letting go, and trying again
minutes: 8
start:
  entry: pod-moves
  replace:
    profile: csi-2026
    nodes: [{ name: node-a }]
    actions: [{ at: 2s, do: delete-pod, pod: web-0 }]
views: [asow, volume-attachment, aws]
actors: [user, ec2, controller]
steps:
  - id: report
    kind: predict
    views: [volume-attachment, aws, kubelet]
    actors: [ec2, controller, api, kubelet/node-a]
    words:
      handshake: The rule for volumesAttached and volumesInUse. Each side first writes its own list, and then reads the other’s.
    text:
      - Detaching a mounted volume is like pulling a disk out of a running machine, so the controller must know when the kubelet is done. Here web-0 has just been deleted.
    pauseAfter: kubelet/unmount-device
    task: The pod is gone and the volume is unmounted. When does the detach begin?
    answers:
      - say: It began when the pod was deleted
        check: order ec2/DetachVolume kubelet/unmount-device
        why: The AWS lane still says attached. The pod could have been writing until a moment ago. {so has aws node-a kubelet/unmount-device}
      - say: Right now, since it is unmounted
        check: under 1s gap kubelet/unmount-device ec2/DetachVolume
        why: The controller cannot see mounts. All it sees is volumesInUse, which still lists the volume. {so has volumesInUse node-a kubelet/unmount-device}
      - say: After the kubelet’s next status report
        check: order kubelet/unmount-device api/volumes-in-use ec2/DetachVolume
    hints:
      - The controller knows only what is written on the Node object.
    debrief:
      - The volume sat unused for {gap kubelet/unmount-device api/volumes-in-use}, until the kubelet said so. The handshake keeps the data safe, and makes every move depend on the old node’s kubelet.
    pins:
      - { on: api/volumes-in-use, say: The report takes the volume out of volumesInUse. }
      - { on: api/delete-va, say: The controller asks for the detach by deleting the VA. }
      - on: api/va-finalizer
        say: The VA goes only once EC2 has detached the volume. {so order ec2/detach-done api/va-finalizer}
  - id: no-report
    kind: look
    start: { actions: [{ at: 7s, do: stop-kubelet, node: node-a }] }
    actors: [user, ec2, controller, api]
    words:
      force detach: A detach that skips the handshake, once the controller’s timer has run out. It is not done on a node that is Ready.
      busy: EC2’s word for a detach that waits for the instance to let go of the volume.
    text:
      - The same run, but the kubelet dies between the unmount and its report. {so order kubelet/unmount-device user/stop-kubelet; has volumesInUse node-a controller/unmount-wait-expired}
    notes:
      - on: controller/reconcile/data/await-unmount
        say: No pod wants the volume here any more, so the controller starts a timer.
      - { on: api/node-not-ready, say: The silent node is marked NotReady. }
      - on: controller/unmount-wait-expired
        say: After {timing maxWaitForUnmount} the timer runs out, and the detach goes ahead. {so order controller/unmount-wait-expired ec2/DetachVolume; logs "force detaching"}
    task: See how long the controller waits for a report that never comes.
    debrief:
      - This time the volume had been unmounted, so no harm is done. The controller could not know that. A volume that is still mounted may stay busy, or be pulled away with writes lost. {so safe; lacks mount node-a ec2/DetachVolume}
  - id: by-hand
    kind: predict
    start:
      replace:
        actions: [{ at: 10s, do: stop-instance, node: node-a }, { at: 1m10s, do: aws-detach, volume: data }]
    actors: [user, ec2]
    words:
      sync: The controller’s periodic check. It drops from ASOW each attachment whose VA is missing or does not say attached.
      finding: Something that the simulation counts as going wrong. It is drawn as a red band above the lanes.
      ghost attachment: A finding. ASOW lists an attachment that AWS does not have, and nothing is closing the gap.
    text:
      - Another run. Someone stops the instance of web-0, and detaches its volume in the AWS console. {so not happens user/delete-pod; order ec2/instance-stopped user/aws-detach}
    pauseAfter: ec2/detach-done
    task: AWS and ASOW disagree. What puts that right?
    answers:
      - say: The next sync
        check: lacks asow node-a end
        why: The sync reads the VA, and that still says attached. {so has va node-a end; has asow node-a end}
      - say: The attacher, which attaches the volume again
        check: happens ec2/AttachVolume
        why: The attacher has nothing more to do for a VA that says attached. {so not happens ec2/AttachVolume}
      - say: Nothing does
        check: stays ghost-attachment
    hints:
      - The driver polls EC2 only while it attaches or detaches. Who else would look?
    debrief:
      - Nothing in Kubernetes watches the volume in AWS, so a change made there goes unseen. When views disagree, ask whether anything is at work to make them agree. {so has asow node-a end; lacks aws node-a end}
      - The band that begins with the detach is the ghost attachment. The others, and the verdict at the top, are about the pod on the stopped instance. {so stays ghost-attachment; verdict stuck}
  - id: retry
    kind: predict
    start:
      entry: first-attach
      replace:
        profile: csi-2026
        nodes: [{ name: node-a }, { name: node-b }]
        actions:
          - { at: 1s, do: aws-attach, volume: data, node: node-b }
          - { at: 10s, do: create-pod, pod: web-0, node: node-a, volumes: [data] }
          - { at: 1m30s, do: aws-detach, volume: data }
    actors: [user, ec2, attacher]
    words:
      VolumeInUse: EC2’s refusal to attach a volume that is attached elsewhere. It has nothing to do with volumesInUse.
      uncertain: An entry in ASOW for an attachment that may or may not exist. A failed attach or detach leaves one.
      backoff: The pause before something that failed is tried again. It doubles with each failure, up to a limit.
    text:
      - A script attached the volume to node-b, so each attach for web-0 has met VolumeInUse. You have just detached it there. {so says ec2/AttachVolume VolumeInUse; has uncertain node-a ec2/detach-done}
    pauseAfter: ec2/detach-done
    task: The volume is free. When is EC2 next asked for it?
    answers:
      - say: At once
        check: under 5s gap ec2/detach-done last:ec2/AttachVolume
        why: Nobody knows that the volume is free until they try again.
      - say: When the attacher’s backoff ends
        check: over 5s gap ec2/detach-done last:ec2/AttachVolume; under 1s gap last:attacher/retry last:ec2/AttachVolume
      - say: Never, unless the pod is created again
        check: stays pod-stuck
        why: The VA is still there, and the attacher does not give up on it. {so has va node-a ec2/detach-done}
    hints:
      - Look at the tries on the attacher’s lane. Have they stopped, or only slowed?
    debrief:
      - The volume lay free for {about gap ec2/detach-done last:ec2/AttachVolume}. After a fix, allow for one more backoff before you try something rougher.
    pins:
      - { on: 'last:attacher/retry', say: The attacher tries again. }
      - { on: 'last:ec2/attach-done', say: This attach works. }
closing:
  signs:
    - A volume in volumesInUse, with no pod left on that node, is waiting for the kubelet. Look at the node, not at AWS.
    - Once the controller has logged `attacherDetacher.DetachVolume started`, read inwards, from the VA to the attacher’s log and the driver’s log.
    - A VA that says attached is no proof. Compare it with `aws ec2 describe-volumes`.
  sources:
    - label: The controller’s source
      url: https://github.com/kubernetes/kubernetes/tree/master/pkg/controller/volume/attachdetach
    - { label: external-attacher, url: https://github.com/kubernetes-csi/external-attacher }
