title: The dead node
minutes: 8
start:
  entry: multi-attach-wait
  replace: { actions: [{ at: 10s, do: stop-instance, node: node-a }] }
views: [pods, asow, aws, kubelet]
actors: [user, ec2, controller, api]
steps:
  - id: no-timer
    kind: predict
    views: [pods, asow, aws]
    text:
      - The instance of node-a has stopped with no warning, and a stopped instance keeps its volumes. After {gap user/stop-instance api/delete-pod/web-0/evict}, web-0 is evicted and its Deployment puts a replacement on node-b. An evicted pod stays Terminating until its kubelet confirms. {so has aws node-a api/schedule}
    notes:
      - {
          on: user/stop-instance,
          say: '{label user/stop-instance} is on your lane, but stands for the outage.',
        }
      - on: controller/evict
        say: '{label controller/evict} is the node lifecycle controller, another loop in the same process.'
    pauseAfter: controller/reconcile/data/multi-attach
    task: Nobody does anything. When does the replacement start?
    answers:
      - say: When the timer for a force detach runs out
        check: happens controller/unmount-wait-expired
        why: That timer starts when no pod wants the volume on node-a. Look at the top lane, where web-0 is still there. {so has pods node-a end}
      - say: Soon, since node-a is known to be NotReady
        check: under 2m wait web-0-r1
        why: NotReady means only silent. For all that Kubernetes knows, web-0 is still writing.
      - say: Never
        check: stays pod-stuck
    hints:
      - Who has to confirm that web-0 has stopped?
    debrief:
      - web-0 stays Terminating, so the timer never even starts. This is by design, and it takes a person to end it. {so has pods node-a end; not happens controller/unmount-wait-expired}
    pins:
      - {
          on: api/volumes-in-use/node-b,
          say: 'node-b asks for the volume, and that is the last thing to change.',
        }
  - id: no-replacement
    kind: look
    spot: verdict
    start: { replace: { pods: [{ name: web-0, node: node-a, volumes: [data], owner: statefulset }] } }
    views: [pods, asow, aws]
    text:
      - The same outage, but web-0 belongs to a StatefulSet. That makes a new pod only once the old one is gone, and web-0 stays Terminating. {so stays pod-not-replaced; not happens api/schedule}
    task: See that no pod ever waits for the volume. {so not finds pod-stuck}
    debrief:
      - So there is no Multi-Attach warning to alert on, and the service is down all the same. Next, back to the Deployment. {so not logs "Multi-Attach"; verdict stuck}
  - id: taint
    kind: mend
    words:
      out-of-service taint, taint: A mark that you put on a Node, to vouch that its machine is off. Its pods are evicted at once, even if it is Ready, and its volumes are detached with no handshake. It takes no pods until you remove the mark.
    text:
      - You have checked in AWS that the instance is stopped, and is not merely restarting.
    task: Move the volume, quickly.
    goal:
      - { say: web-0-r1 waits less than 6 min in all, check: under 6m wait web-0-r1 }
      - { say: No data is put at risk, check: safe }
    moves:
      - say: Force-delete web-0
        do: { actions: [{ at: 10m, do: delete-pod, pod: web-0, force: true }] }
        why: That only starts the timer. The pod runs {about gap user/delete-pod kubelet/containers-started} after your command.
      - say: Detach the volume in AWS
        do: { actions: [{ at: 10m, do: aws-detach, volume: data }] }
        why: With CSI nothing looks at AWS. ASOW and the VA still say node-a, so you have added a ghost attachment. {so stays ghost-attachment; stays pod-stuck}
      - say: Delete the Node object
        do: { actions: [{ at: 10m, do: delete-node, node: node-a }] }
        why: The timer has to run all the same, and there is no Node left to taint. It takes {about gap user/delete-node kubelet/containers-started}.
      - say: Put the out-of-service taint on node-a
        do: { actions: [{ at: 10m, do: taint-out-of-service, node: node-a }] }
        why: You tell Kubernetes the one thing that it cannot find out.
    hints:
      - You need web-0 gone and the timer skipped. One choice does both.
    debrief:
      - The pod starts {about gap user/taint-out-of-service kubelet/containers-started} after the taint. Set it only on a machine that is off and not merely restarting. Remove it once the pods have moved, since a node that returns with it takes no pods.
  - id: false-oath
    kind: break
    start:
      replace:
        actions:
          - { at: 10s, do: stop-kubelet, node: node-a }
          - { at: 8m, do: stop-instance, node: node-a }
          - { at: 10m, do: taint-out-of-service, node: node-a }
    views: [pods, aws, kubelet]
    actors: [user, ec2, controller]
    text:
      - This time only the kubelet died, and the machine ran on. The operator stops the instance, and then sets the taint. That is slow, but safe. {so safe; serves data}
    task: Show why the order of those two steps matters.
    goal:
      - { say: A mounted volume is detached, check: finds detach-while-mounted }
    hints:
      - Kubernetes takes the taint on trust.
      - {
          say: 'Drag {label user/taint-out-of-service} to the left, well before {label user/stop-instance}.',
          point: user/taint-out-of-service,
        }
    solution: { edits: [{ event: user/taint-out-of-service/node-a#1, shift: -3m }] }
    misses:
      - try: { edits: [{ event: user/taint-out-of-service/node-a#1, shift: -1m }] }
        check: lacks mount node-a ec2/DetachVolume
        why: The machine is off by the time of the detach, so nothing is mounted. The taint must come sooner.
    debrief:
      - The taint turns the handshake off, and nobody checks your word. Stop the machine, see it stopped, and only then set the taint. Remove it once the pods have moved. {so has mount node-a ec2/DetachVolume}
closing:
  signs:
    - A node is NotReady, its pod stays Terminating, and the replacement has `Multi-Attach error`. With a StatefulSet there is no replacement, and so no warning.
    - Find out with `aws ec2 describe-instances` whether the machine is really off, and not merely restarting. Kubernetes cannot tell you.
    - Only if it is off, run `kubectl taint node NAME node.kubernetes.io/out-of-service=nodeshutdown:NoExecute`. On a running node this evicts the pods at once, and their volumes can be detached while still mounted.
    - Once the pods have moved, remove the taint with `kubectl taint node NAME node.kubernetes.io/out-of-service-`. Nothing does that for you, and a node that returns with it takes no pods.
  sources:
    - label: KEP-2268, non-graceful node shutdown
      url: https://github.com/kubernetes/enhancements/issues/2268
    - { label: kubernetes#65392, url: https://github.com/kubernetes/kubernetes/issues/65392 }
