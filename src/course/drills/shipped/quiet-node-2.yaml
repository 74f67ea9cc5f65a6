title: A node goes quiet
scenario:
  actions: [{ at: 0s, do: partition-node, node: $old }]
paged: 6m30s
hint: A pod stays Terminating until its kubelet confirms that it has stopped. Before you act, find out whether the machine still runs.
clues:
  - command: kubectl get nodes
    shows: $old +NotReady
    means: $old is NotReady, which says only that its kubelet is not heard.
  - command: ssh $old lsblk -o NAME,SERIAL,MOUNTPOINT
    shows: $serial +/var/lib/kubelet/pods/
    means: The machine runs, and the disk is still mounted for the pod.
  - command: ssh $old journalctl -u kubelet
    shows: (?:lease|Lease)
    means: Its kubelet runs too, and cannot reach the API server.
fix:
  say: Stop the instance, and taint the node once it is off
  lines:
    - aws ec2 stop-instances --instance-ids $oldInstance
    - aws ec2 wait instance-stopped --instance-ids $oldInstance
    - kubectl taint node $old node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
tempting:
  say: Taint the node at once
  lines:
    - kubectl taint node $old node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
  harm: data
debrief: >-
  To kubectl, a node that is cut off looks like one that is dead. But its pods go on writing, and the taint tells the
  controller to detach without asking. Make sure that the machine is off first.
