title: Five views of one volume
minutes: 10
start: { entry: first-attach }
views: [pods, asow, node-status, aws, kubelet]
steps:
  - id: want-and-truth
    kind: look
    views: [pods, aws]
    actors: [user, ec2]
    sights:
      - title: A pod
        at: &settled 25s
        point: [pod/web-0]
        say: This is a small simulated cluster, with all in order. Its one pod, web-0, keeps its files on a disk. {so serves data; under 25s time kubelet/containers-started}
      - title: Its node
        at: *settled
        point: [node/node-a]
        words:
          instance: A machine in AWS. Each node is one.
        say: The pod runs on the machine node-a.
      - title: The disk
        at: *settled
        point: [disk/data]
        words:
          volume, EBS: A disk that AWS keeps apart from any machine.
        say: The disk, called data, is not inside the node. It outlives the pod, and can move to another node.
      - title: A cable and a port
        at: *settled
        point: [cable/attached, port/plugged]
        words:
          attach, detach, attachment: To plug a volume into one node, and to unplug it.
          device path: The name of the port. Each attach can give the volume another.
        say: Think of a cable from the disk to a port on the node. This one is plugged in at /dev/{device end}. {so has aws node-a end}
      - title: The kubelet
        at: *settled
        point: [kubelet/node-a]
        words:
          kubelet: The agent on each node that starts pods.
          mount, unmount: To open an attached volume’s files for use, and to close them.
        say: Plugged in is not yet usable. The kubelet has mounted the volume for the pod. {so has mount node-a end}
      - title: EC2
        at: *settled
        point: [cloud]
        words:
          EC2: The AWS service that attaches and detaches volumes.
        say: Nothing in Kubernetes can touch the cable. It can only call EC2, which does the plugging.
      - title: The controller
        at: *settled
        point: [controller]
        words:
          controller: The part of Kubernetes that calls EC2. It runs in kube-controller-manager.
        say: It compares where the volume is wanted with where it believes it is, and acts if the two differ.
      - title: The API server
        at: *settled
        point: [api]
        words:
          API server: Where Kubernetes keeps its objects.
          PV, PersistentVolume: The object that stands for one volume.
        say: This is what kubectl shows you. Like the controller, it holds only what it was told.
      - title: Back to the start
        at: user/create-pod
        point: [pod/web-0, disk/data]
        say: Now watch how it got there. You create the pod, and its disk is plugged in nowhere. {so lacks aws node-a user/create-pod}
      - title: The controller calls EC2
        at: ec2/AttachVolume
        point: [controller, cloud, cable/attaching]
        say: The volume is wanted on node-a and is not there, so the controller asks for it. EC2 begins to plug it in.
      - title: The disk is attached
        at: ec2/attach-done
        point: [disk/data, cable/attached, port/plugged]
        say: That took {about gap ec2/AttachVolume ec2/attach-done}. The time is assumed, and real ones vary.
      - title: The pod starts
        at: kubelet/containers-started
        point: [pod/web-0, kubelet/node-a]
        say: The volume is mounted and web-0 runs, {about gap ec2/attach-done kubelet/containers-started} after the attach. This lesson finds out where that time went.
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
      - Here are the two lanes together, and under them a dot for each thing that happens. The scale stretches where much goes on.
      - Click a numbered note to go to its dot. Cluster, at the top, brings the picture back.
    notes:
      - { on: user/create-pod, say: You create a pod that needs the volume. }
      - { on: ec2/AttachVolume, say: EC2 is asked to attach it. }
      - on: ec2/attach-done
        say: It is attached {about gap ec2/AttachVolume ec2/attach-done} later.
    task: Watch the AWS lane catch up with what the pod wants.
    debrief:
      - The pod’s wish and the truth in AWS are the two ends. Everything else exists to bring them together.
  - id: asow
    kind: predict
    views: [pods, asow, aws]
    actors: [user, ec2, controller]
    sights:
      - title: A lane for the controller’s belief
        at: ec2/AttachVolume
        point: [controller/believes, lane/asow]
        words:
          ASOW: “Actual state of world”, the controller’s own record of what is attached where. Despite the name, it is only a belief.
        say: The third view is this row of the controller. Its lane stays empty while it believes the volume detached. {so lacks asow node-a ec2/AttachVolume}
    words:
      lag: A short disagreement between ASOW and AWS, which work under way will close. A pale band marks it.
    text:
      - The controller saw the pod and called EC2. The run is paused just as EC2 has finished.
    pauseAfter: ec2/attach-done
    task: The volume is attached. When does ASOW say so?
    answers:
      - say: It already does, since the controller asked for it
        check: has asow node-a ec2/attach-done
        why: Look at the lane “Controller believes”. It is still empty, because asking is not knowing. {so lacks asow node-a ec2/attach-done}
      - say: Only when the controller next asks EC2
        check: order ec2/attach-done ec2/DescribeVolumes/data/attach-poll#2; lacks asow node-a ec2/DescribeVolumes/data/attach-poll#2; has asow node-a controller/DescribeVolumes-reply/data/attach-poll#2
      - say: At once, because EC2 calls the controller back
        check: under 200ms gap ec2/attach-done controller/DescribeVolumes-reply/data/attach-poll#2
        why: EC2 never calls anyone. It only answers questions.
    hints:
      - Click the small dots on the controller’s lane. What has it been doing since it called EC2?
    debrief:
      - The controller learns only by asking again and again. For {gap ec2/attach-done controller/DescribeVolumes-reply/data/attach-poll#2}, AWS knew something that ASOW did not.
    pins:
      - { on: ec2/DescribeVolumes/data/attach-poll#2, say: The controller asks how the volume is doing. }
      - on: controller/DescribeVolumes-reply/data/attach-poll#2
        say: The answer arrives, and ASOW records the attachment.
  - id: kubelet
    kind: predict
    actors: [controller, api, kubelet/node-a]
    sights:
      - title: A lane for node status
        at: &recorded controller/DescribeVolumes-reply/data/attach-poll#2
        point: [api/listed as attached, lane/node-status]
        words:
          node status, volumesAttached: A list on the Node object, of what the controller has attached there.
          publish: To write a volume into that list, with its device path.
        say: The fourth view is kept in the API server. It lists nothing so far. {so lacks volumesAttached node-a controller/DescribeVolumes-reply/data/attach-poll#2}
      - title: A lane for the kubelet
        at: *recorded
        point: [kubelet/node-a, lane/kubelet]
        say: The fifth view is the kubelet’s own. It has not mounted the volume yet. {so lacks mount node-a controller/DescribeVolumes-reply/data/attach-poll#2}
    text:
      - Here are all five. The kubelet has to mount the volume, and is still waiting. {so lacks mount node-a controller/DescribeVolumes-reply/data/attach-poll#2}
    pauseAfter: controller/DescribeVolumes-reply/data/attach-poll#2
    task: ASOW now says attached. What happens next?
    answers:
      - say: The controller writes it in node status, and the kubelet reads it there later
        check: order api/volumes-attached kubelet/node-read kubelet/mount
      - say: The kubelet has noticed the new disk, and mounts it straight away
        check: order kubelet/mount api/volumes-attached
        why: The kubelet does not look for the disk until it has been given its device path.
      - say: The pod starts, and the volume is mounted when it is first used
        check: order kubelet/containers-started kubelet/mount
        why: No container starts before all its volumes are mounted. That wait is what ContainerCreating means.
    hints:
      - The controller and the kubelet never talk to each other. What can both of them reach?
    debrief:
      - Each view is copied from the one before it, and each copy is late. The attach took {about gap ec2/AttachVolume ec2/attach-done}, yet the pod waited {about wait web-0}.
    pins:
      - { on: api/volumes-attached, say: Node status gets the volume and its device path. }
      - { on: kubelet/node-read, say: The kubelet reads it there. }
      - { on: kubelet/mount, say: 'It mounts the volume, and the pod can start.' }
  - id: hold-up
    kind: break
    actors: [ec2, controller, api, kubelet/node-a]
    text:
      - Now change the run. Drag any dot to the right to make it happen later, and all that depends on it follows.
      - A common ticket says that AWS shows the volume attached, but the pod does not start. Make that happen.
    task: Keep the pod waiting, with no fault in AWS.
    goal:
      - { say: EC2 has attached the volume by 10 s, check: under 10s time ec2/attach-done }
      - { say: web-0 waits for more than 30 s, check: over 30s wait web-0 }
    hints:
      - Leave EC2 alone. Hold up the news on its way to the kubelet.
      - say: Drag {label api/volumes-attached} to the right, past the place of {label kubelet/node-read}.
        point: api/volumes-attached
    solution: { edits: [{ event: api/volumes-attached/node-a#1, shift: 15s }] }
    misses:
      - try: { edits: [{ event: ec2/attach-done/data/node-a#1, shift: 20s }] }
        check: over 10s time ec2/attach-done
        why: That makes AWS itself slow. Undo it, and delay something that comes after the attach.
      - try: { edits: [{ event: api/volumes-attached/node-a#1, shift: 5s }] }
        check: under 30s wait web-0
        why: web-0 waits only {wait web-0}. Drag further, and you may let go and drag again.
    debrief:
      - AWS was ready at {time ec2/attach-done}, and the pod waited {about wait web-0} all the same. A pod starts when the last view has caught up, not the first.
closing:
  signs:
    - A pod in ContainerCreating may be waiting at any link of this chain. Check the views in order, and stop at the first that is behind.
    - For the truth, run `aws ec2 describe-volumes`. For node status, run `kubectl get node -o yaml` and find volumesAttached.
    - No command shows ASOW. The pod’s event `SuccessfulAttachVolume` marks the moment when it recorded the attachment.
  sources:
    - label: The controller’s source
      url: https://github.com/kubernetes/kubernetes/tree/master/pkg/controller/volume/attachdetach
