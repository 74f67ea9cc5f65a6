title: A node goes quiet
scenario:
  actions: [{ at: 0s, do: stop-kubelet, node: $old }]
paged: 6m30s
hint: A pod stays Terminating until its kubelet confirms that it has stopped. Before you act, find out whether the machine still runs.
clues:
  - command: kubectl get nodes
    shows: $old +NotReady
    means: $old is NotReady, which says only that its kubelet is not heard.
  - command: ssh $old systemctl status kubelet
    shows: inactive
    means: The machine runs, and its kubelet does not. Containers and mounts outlive a kubelet.
fix:
  say: Start the kubelet
  lines:
    - ssh $old sudo systemctl start kubelet
tempting:
  say: Force-delete the pod
  lines:
    - kubectl delete pod $pod --force
  harm: data
debrief: >-
  A kubelet that comes back stops the evicted pod, unmounts its disk and reports that, and the rest follows. A forced
  deletion removes only the object. Six minutes later the controller detaches a disk that is still mounted.
