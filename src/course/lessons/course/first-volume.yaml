title: From a disk to a running pod
minutes: 9
start: { entry: first-attach, replace: { profile: csi-2026 } }
views: [asow, volume-attachment, aws]
steps:
  - id: picture
    kind: look
    views: [pods, aws]
    actors: [user, ec2]
    sights:
      - title: A pod on a node
        at: &settled 25s
        point: [pod/web-0, node/node-a]
        words:
          instance: A machine in AWS. Each node is one.
        say: This simulated cluster runs {profile}, and all is in order. Its one pod, web-0, is on the machine node-a. {so serves data; under 25s time kubelet/containers-started}
      - title: Its disk
        at: *settled
        point: [disk/data]
        words:
          volume, EBS: A disk that AWS keeps apart from any machine.
        say: The pod keeps its files on the disk called data. That outlives the pod, and can move to another node.
      - title: A cable and a port
        at: *settled
        point: [cable/attached, port/plugged]
        words:
          attach, detach, attachment: To plug a volume into one node, and to unplug it.
        say: Think of a cable from the disk to a port on the node. An ordinary volume takes only one cable at a time. {so has aws node-a end}
      - title: The kubelet
        at: *settled
        point: [kubelet/node-a]
        words:
          kubelet: The agent on each node that starts pods.
          mount, unmount: To open an attached volume’s files for use, and to close them.
        say: Plugged in is not yet usable. The kubelet has mounted the volume for the pod. {so has mount node-a end}
      - title: The controller
        at: *settled
        point: [controller]
        words:
          controller: The part of Kubernetes that decides what to attach and detach. It runs in kube-controller-manager.
        say: It compares where the volume is wanted with where it believes it is, and acts if the two differ.
      - title: The API server
        at: *settled
        point: [api]
        words:
          API server: Where Kubernetes keeps its objects.
          PV, PersistentVolume: The object that stands for one volume.
        say: This is what kubectl shows you. The parts of Kubernetes leave their requests and their news here.
      - title: The driver and EC2
        at: *settled
        point: [driver, cloud]
        words:
          EC2: The AWS service that attaches and detaches volumes.
          driver: The program that calls EC2. Its log is named ebs-plugin.
          CSI: The interface by which Kubernetes leaves such work to a driver.
        say: Only EC2 can touch the cable, and in the cluster it is the driver that asks it to.
      - title: A lane for the truth
        at: *settled
        point: [disk/data, cable/attached, lane/aws]
        say: The picture shows one moment. A lane shows one thing through the whole run, from left to right. This one is the disk and its cable.
      - title: A lane for the wish
        at: *settled
        point: [pod/web-0, controller/wants it, lane/pods]
        words:
          desired state: Which volumes the pods need, and on which nodes.
        say: This lane is what the pod asks for. It begins when the pod is created.
    text:
      - Here is how the pod got its volume. Under the two lanes is a dot for each thing that happens. The scale stretches where much goes on.
      - Click a numbered note to go to its dot. Cluster, at the top, brings the picture back.
    notes:
      - { on: user/create-pod, say: You create a pod that needs the volume. }
      - { on: ec2/AttachVolume, say: EC2 is asked to attach it. }
      - on: ec2/attach-done
        say: It is attached {about gap ec2/AttachVolume ec2/attach-done} later. That time is assumed, and real ones vary.
    task: Watch the AWS lane catch up with what the pod wants.
    debrief:
      - The wish and the truth are the two ends of a chain. The next steps fill in its links.
  - id: request
    kind: predict
    actors: [ec2, driver, attacher, controller, api]
    sights:
      - title: The controller asks
        at: api/create-va
        point: [api/VolumeAttachment, lane/volume-attachment]
        words:
          VolumeAttachment, VA: An API object that asks for one volume on one node, and says whether that is done.
        say: Back at the start, the pod has just been created. The controller writes its request into the API server. {so has va node-a api/create-va; lacks aws node-a api/create-va}
      - title: The attacher takes it up
        at: attacher/va-written
        point: [api/VolumeAttachment, driver]
        words:
          attacher, external-attacher: Watches VolumeAttachments, and has the driver carry each one out.
          publish, unpublish: On the attacher’s lane, its words for attach and detach.
        say: The attacher shares the driver’s box. It sees the request, and passes it on.
      - title: The driver calls EC2
        at: ec2/AttachVolume
        point: [driver, cloud, cable/attaching]
        words:
          poll: To ask again and again until the answer changes.
        say: EC2 begins to plug the disk in. It never calls back, so the driver polls it.
      - title: What the controller believes
        at: ec2/AttachVolume
        point: [controller/believes, lane/asow]
        words:
          ASOW: “Actual state of world”, the controller’s own record of what is attached where. Despite the name, it is only a belief.
        say: Each party has its own view of the volume, and the controller never sees the cable. Its lane stays empty while it believes the volume detached. {so lacks asow node-a ec2/AttachVolume}
    words:
      lag: A short disagreement between ASOW and AWS, which work under way will close. A pale band marks it.
    text:
      - The run is paused just as EC2 has finished. {so has aws node-a ec2/attach-done}
    pauseAfter: ec2/attach-done
    task: The volume is attached. When does ASOW say so?
    answers:
      - say: It already does, since the controller asked for it
        check: has asow node-a ec2/attach-done
        why: Look at the lane “Controller believes”. Asking is not knowing. {so lacks asow node-a ec2/attach-done}
      - say: As soon as the driver has seen it
        check: has asow node-a last:driver/DescribeVolumes-reply
        why: The driver answers only the attacher. What does the controller watch?
      - say: Once the VolumeAttachment says so
        check: order last:driver/DescribeVolumes-reply api/va-status controller/va-poll; lacks asow node-a api/va-status; has asow node-a controller/va-poll
    hints:
      - The answer goes back the way that the request came.
    debrief:
      - For {gap ec2/attach-done controller/va-poll}, AWS knew something that ASOW did not. The controller knows only what the VA tells it.
    pins:
      - { on: 'last:driver/DescribeVolumes-reply', say: A poll of the driver’s finds the volume attached. }
      - { on: api/va-status, say: The attacher writes that in the VA. }
      - { on: controller/va-poll, say: 'The controller reads it there, and ASOW records it.' }
  - id: two-lists
    kind: predict
    views: [node-status, aws, kubelet]
    actors: [controller, api, kubelet/node-a]
    sights:
      - title: The controller’s list
        at: &listed api/volumes-attached
        point: [api/listed as attached, lane/node-status]
        words:
          node status, volumesAttached: A list on the Node object, in which the controller publishes what is attached there.
        say: The controller and the kubelet never talk to each other. This is how the kubelet gets the news. {so has volumesAttached node-a api/volumes-attached}
      - title: The kubelet’s list
        at: *listed
        point: [api/reported in use, kubelet/node-a, lane/kubelet]
        words:
          volumesInUse: A second list on the Node object. In it the kubelet names the volumes that must not be detached.
        say: The kubelet writes this row, which is still empty. Its lane shows that it is waiting. {so lacks volumesInUse node-a api/volumes-attached; lacks mount node-a api/volumes-attached}
    text:
      - The volume is attached, and node status says so. The kubelet sends volumesInUse with its status report, every {timing statusUpdatePeriod}.
    pauseAfter: *listed
    task: When does the kubelet mount the volume?
    answers:
      - say: At once, and it reports that afterwards
        check: order kubelet/mount api/volumes-in-use
        why: That would leave a gap in which the volume is mounted and the controller feels free to detach it.
      - say: Only after it has reported the volume in use
        check: order api/volumes-in-use kubelet/node-read kubelet/mount
      - say: After the pod has started, when the files are first used
        check: order kubelet/containers-started kubelet/mount
        why: No container starts before all its volumes are mounted. That wait is what ContainerCreating means.
    hints:
      - What keeps the controller from detaching a volume that is being mounted?
    debrief:
      - The attach took {about gap ec2/AttachVolume ec2/attach-done}, yet the pod waited {about wait web-0}. The kubelet mounts only what both lists name.
      - So volumesInUse means wanted, and is no proof of a mount. {so has volumesInUse node-a api/volumes-in-use; lacks mount node-a api/volumes-in-use}
    pins:
      - { on: api/volumes-in-use, say: The kubelet writes its own list. }
      - { on: kubelet/node-read, say: Then it reads the controller’s. }
      - { on: kubelet/mount, say: 'It mounts the volume, and the pod can start.' }
  - id: hold-up
    kind: break
    views: [asow, volume-attachment, aws, kubelet]
    actors: [ec2, controller, api, kubelet/node-a]
    text:
      - Now change the run. Drag any dot to the right to make it happen later, and all that depends on it follows.
      - A common ticket says that AWS shows the volume attached, but the pod does not start. Make that happen.
    task: Keep the pod waiting, with no fault in AWS.
    goal:
      - { say: EC2 has attached the volume by 10 s, check: under 10s time ec2/attach-done }
      - { say: web-0 waits for more than 20 s, check: over 20s wait web-0 }
    hints:
      - Leave EC2 alone. Hold up the news on its way back.
      - { say: 'Drag {label api/va-status} far to the right.', point: api/va-status }
    solution: { edits: [{ event: api/va-status/data/node-a/attached#1, shift: 20s }] }
    misses:
      - try: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 20s }] }
        check: over 10s time ec2/attach-done
        why: That makes AWS itself slow. Undo it, and delay something that comes after the attach.
      - try: { edits: [{ event: api/va-status/data/node-a/attached#1, shift: 5s }] }
        check: under 20s wait web-0
        why: web-0 waits only {wait web-0}. Drag further, and you may let go and drag again.
    debrief:
      - AWS was ready at {time ec2/attach-done}, and the pod waited {about wait web-0} all the same. A pod starts when the last view has caught up, not the first.
closing:
  signs:
    - A pod in ContainerCreating may be waiting at any link of this chain. Check the views in order, and stop at the first that is behind.
    - For the truth, run `aws ec2 describe-volumes`. For the request, run `kubectl get volumeattachment`. For the two lists, run `kubectl get node -o yaml`.
    - No command shows ASOW. The pod’s event `SuccessfulAttachVolume` marks the moment when it recorded the attachment.
  sources:
    - label: The controller’s source
      url: https://github.com/kubernetes/kubernetes/tree/master/pkg/controller/volume/attachdetach
    - { label: external-attacher, url: https://github.com/kubernetes-csi/external-attacher }
    - { label: The EBS driver, url: https://github.com/kubernetes-sigs/aws-ebs-csi-driver }
