title: The two-list handshake
minutes: 6
start:
  entry: pod-moves
  replace: { nodes: [{ name: node-a }], actions: [{ at: 2s, do: delete-pod, pod: web-0 }] }
views: [node-status, aws, kubelet]
actors: [ec2, controller, api, kubelet/node-a]
steps:
  - id: letting-go
    kind: predict
    sights:
      - title: A second list
        at: 1s
        point: [api/reported in use, kubelet/node-a]
        words:
          volumesInUse: A second list on the Node object. In it the kubelet names the volumes that must not be detached.
        say: The controller writes the API server’s upper row. The kubelet writes this one. {so has volumesInUse node-a user/delete-pod}
    text:
      - Detaching a mounted volume is like pulling a disk out of a running machine, so the controller must know when the kubelet is done. Here a pod has just been deleted.
      - The kubelet sends volumesInUse with its status report, every {timing statusUpdatePeriod}.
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
      - The volume sat unused for {gap kubelet/unmount-device api/volumes-in-use}, until the kubelet said so. Only then did the controller take it away.
    pins:
      - { on: api/volumes-in-use, say: The report takes the volume out of volumesInUse. }
      - { on: api/volumes-attached, say: The controller takes it out of volumesAttached. }
      - on: controller/node-read
        say: It reads volumesInUse once more, in case a new pod wants it.
      - { on: ec2/DetachVolume, say: Only now does it call EC2. }
  - id: taking-hold
    kind: predict
    start: { entry: first-attach }
    actors: [user, controller, api, kubelet/node-a]
    words:
      handshake: The rule for the two lists. Each side first writes its own, and then reads the other’s.
    text:
      - Now the other direction. A new pod is waiting, and the controller has just listed its volume in volumesAttached.
    pauseAfter: api/volumes-attached
    task: When does the kubelet put the volume in volumesInUse?
    answers:
      - say: After it has mounted it
        check: order kubelet/mount api/volumes-in-use
        why: That would leave a gap in which the volume is mounted and the controller thinks it free.
      - say: Before it mounts it
        check: order api/volumes-in-use kubelet/node-read kubelet/mount
      - say: After the pod has started
        check: order kubelet/containers-started api/volumes-in-use
        why: By then the pod could be writing to a volume that the controller feels free to detach.
    hints:
      - Apply the handshake to the kubelet. Which list is its own?
    debrief:
      - Whichever side is second sees what the first wrote, so a mount and a detach cannot both go ahead.
      - It follows that volumesInUse means wanted, and is no proof of a mount. {so has volumesInUse node-a api/volumes-in-use; lacks mount node-a api/volumes-in-use}
    pins:
      - { on: api/volumes-in-use, say: The kubelet writes its own list. }
      - { on: kubelet/node-read, say: Then it reads the controller’s. }
      - { on: kubelet/mount, say: 'Both name the volume, so it mounts.' }
  - id: late-report
    kind: break
    text:
      - The handshake is safe, but it makes the controller depend on the kubelet. Back to the deleted pod.
    task: Keep an unmounted volume attached, while the controller does nothing wrong.
    goal:
      - say: EC2 is called more than 8 s after the unmount
        check: over 8s gap kubelet/unmount-device ec2/DetachVolume
      - say: The controller acts within 1 s of being told
        check: under 1s gap api/volumes-in-use ec2/DetachVolume
    hints:
      - What is the controller waiting to hear?
      - { say: 'Drag {label api/volumes-in-use} well to the right.', point: api/volumes-in-use }
    solution: { edits: [{ event: api/volumes-in-use/node-a#1, shift: 8s }] }
    misses:
      - try: { edits: [{ event: ec2/DetachVolume/data/detach#1, shift: 8s }] }
        check: over 1s gap api/volumes-in-use ec2/DetachVolume
        why: Now the delay comes after the controller was told. Undo it, and delay the telling.
      - try: { edits: [{ event: kubelet/unmount-device/data/node-a#1, shift: 2s }] }
        check: under 8s gap kubelet/unmount-device ec2/DetachVolume
        why: The detach still follows the unmount by only {gap kubelet/unmount-device ec2/DetachVolume}. Something between the two must come later.
    debrief:
      - One late report kept the volume attached for {gap kubelet/unmount-device ec2/DetachVolume} after the unmount. Keep in mind the kubelet that never reports at all.
closing:
  signs:
    - Run `kubectl get node -o yaml` and compare the lists. A volume in volumesInUse alone is wanted there, and not yet attached.
    - A volume in both lists, with no pod left on that node, is waiting for the kubelet. Look at the node, not at AWS.
    - Just before a normal detach, the controller logs `Verified volume is safe to detach`.
  sources:
    - { label: kubernetes#28095, url: https://github.com/kubernetes/kubernetes/issues/28095 }
