title: A disk stays behind after a drain
scenario:
  actions: [{ at: 0s, do: drain, node: $old }]
  faults: [{ kind: denied, call: DetachVolume, from: 0s }]
paged: 3m
hint: The old pod is gone and its VolumeAttachment is not. Compare that object with what EC2 says of the disk.
clues:
  - command: kubectl describe volumeattachment $oldAttachment
    shows: UnauthorizedOperation
    means: The driver’s role may not detach, and no retry will change that.
  - command: ssh $old lsblk -o NAME,SERIAL,MOUNTPOINT
    shows: $serial *$
    means: The disk is not mounted on $old, so it is safe to detach.
fix:
  say: Detach by hand, remove the finalizer, and restart the attacher
  lines:
    - aws ec2 detach-volume --volume-id $disk
    - sleep 20
    - aws ec2 describe-volumes --volume-ids $disk --query 'Volumes[].Attachments'
    - kubectl patch volumeattachment $oldAttachment --type=merge -p '{"metadata":{"finalizers":null}}'
    - kubectl -n kube-system rollout restart deployment ebs-csi-controller
tempting:
  say: Only remove the finalizer
  lines:
    - kubectl patch volumeattachment $oldAttachment --type=merge -p '{"metadata":{"finalizers":null}}'
  harm: forgotten
debrief: >-
  Removing a finalizer says that its work is done. That is safe once you have done the work yourself, and EC2 no longer
  shows the disk on $old. The restart spares the new node’s attach up to five minutes of the attacher’s backoff. The role still has to be mended before the next drain.
