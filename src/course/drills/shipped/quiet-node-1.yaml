title: A node goes quiet
scenario:
  actions: [{ at: 0s, do: stop-instance, node: $old }]
paged: 6m30s
hint: A pod stays Terminating until its kubelet confirms that it has stopped. Before you act, find out whether the machine still runs.
clues:
  - command: kubectl get nodes
    shows: $old +NotReady
    means: $old is NotReady, which says only that its kubelet is not heard.
  - command: aws ec2 describe-instances --instance-ids $oldInstance --query 'Reservations[].Instances[].State.Name'
    shows: stopped
    means: Its instance is stopped, so nothing there can write to the disk.
  - command: kubectl get pods
    shows: $pod +\S+ +Terminating
    means: The old pod stays, so its StatefulSet makes no new one.
fix:
  say: Taint the node out of service
  lines:
    - kubectl taint node $old node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
tempting:
  say: Force-delete the pod
  lines:
    - kubectl delete pod $pod --force
  harm: slower
debrief: >-
  No timer ends this. Force-deleting the pod only starts the controller’s six-minute wait for an unmount report. The
  out-of-service taint removes the pod and skips that wait. It is safe here because the machine is off.
