title: A pod stays in ContainerCreating
scenario:
  actions:
    - { at: 0s, do: cordon, node: $new }
    - { at: 0s, do: cordon, node: $spare }
    - { at: 1s, do: drain, node: $old }
    - { at: 50s, do: aws-attach, volume: $claim, node: $old }
    - { at: 80s, do: uncordon, node: $new }
    - { at: 82s, do: uncordon, node: $spare }
paged: 3m30s
hint: ContainerCreating covers the attach and the mount. Find out which of the two is not done.
clues:
  - command: kubectl describe pod $pod
    shows: (?:VolumeInUse|already attached|AlreadyExists)
    means: EC2 refuses the attach, because the disk is attached already.
  - command: aws ec2 describe-volumes --volume-ids $disk --query 'Volumes[].Attachments'
    shows: $oldInstance
    means: It is back on $old.
  - command: kubectl get volumeattachment
    shows: NAME(?![^]*$old)
    means: Kubernetes has no VolumeAttachment for that node.
  - command: ssh $old lsblk -o NAME,SERIAL,MOUNTPOINT
    shows: $serial *$
    means: It is not mounted there.
fix:
  say: Detach the disk by hand, and restart the attacher
  lines:
    - aws ec2 detach-volume --volume-id $disk
    - kubectl -n kube-system rollout restart deployment ebs-csi-controller
tempting:
  say: Delete the pod
  lines:
    - kubectl delete pod $pod
  harm: no-gain
debrief: >-
  Someone attached the disk by hand. Kubernetes detaches only what it knows of, so that is yours to undo, once you have
  seen that it is not mounted. The attacher may then sleep for five minutes before it tries again: the error in the
  VolumeAttachment has the time of its last try. A restart ends the sleep.
