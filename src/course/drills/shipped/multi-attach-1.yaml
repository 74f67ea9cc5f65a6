title: A Multi-Attach warning
scenario:
  actions:
    - { at: 0s, do: stop-instance, node: $old }
    - { at: 55s, do: delete-pod, pod: $pod, force: true }
paged: 70s
hint: Multi-Attach only says that the disk has not left its old node. Find that node, and ask what it is waiting for.
clues:
  - command: kubectl get events
    shows: Multi-Attach
    means: The controller still has the disk on another node.
  - command: kubectl get node $old -o jsonpath='{.status.volumesInUse}'
    shows: $disk
    means: $old last said that it uses the disk, and no pod there does.
  - command: aws ec2 describe-instances --instance-ids $oldInstance --query 'Reservations[].Instances[].State.Name'
    shows: stopped
    means: Its instance is stopped, so it will never report the unmount.
fix:
  say: Taint the old node out of service
  lines:
    - kubectl taint node $old node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
tempting:
  say: Detach the disk by hand
  lines:
    - aws ec2 detach-volume --volume-id $disk
  harm: no-gain
debrief: >-
  This is the six-minute wait. The controller waits for a report from the old node, and not for EC2, so a detach by hand
  does not end it. The taint does.
