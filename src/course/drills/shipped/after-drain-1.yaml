title: A disk stays behind after a drain
scenario:
  actions:
    - { at: 0s, do: stop-attacher }
    - { at: 5s, do: drain, node: $old }
paged: 3m
hint: The old pod is gone and its VolumeAttachment is not. Compare that object with what EC2 says of the disk.
clues:
  - command: kubectl describe volumeattachment $oldAttachment
    shows: Deletion Timestamp
    means: The controller has asked for the detach, and the VolumeAttachment is held by its finalizer.
  - command: aws ec2 describe-volumes --volume-ids $disk --query 'Volumes[].Attachments'
    shows: '"attached"'
    means: EC2 has not begun to detach.
  - command: kubectl -n kube-system get pods
    shows: ebs-csi-controller\S+ +2/3
    means: A container of the driver’s controller is down, and it is the attacher.
fix:
  say: Restart the driver’s controller
  lines:
    - kubectl -n kube-system rollout restart deployment ebs-csi-controller
tempting:
  say: Remove the finalizer
  lines:
    - kubectl patch volumeattachment $oldAttachment --type=merge -p '{"metadata":{"finalizers":null}}'
  harm: forgotten
debrief: >-
  A VolumeAttachment that is being deleted, and has no error, is one that nobody works on. Its finalizer stands for the
  detach. Without it, Kubernetes takes the disk for detached, and it is not.
