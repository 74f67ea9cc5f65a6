title: A disk stays behind after a drain
scenario:
  actions: [{ at: 0s, do: drain, node: $old }]
  faults: [{ kind: device-held, node: $old, from: 0s }]
paged: 3m
hint: The old pod is gone and its VolumeAttachment is not. Compare that object with what EC2 says of the disk.
clues:
  - command: kubectl describe volumeattachment $oldAttachment
    shows: Deletion Timestamp
    means: The controller has asked for the detach, and the VolumeAttachment is held by its finalizer.
  - command: aws ec2 describe-volumes --volume-ids $disk --query 'Volumes[].Attachments'
    shows: busy
    means: EC2 has accepted the detach, and waits for the guest to let go of the device.
  - command: ssh $old lsblk -o NAME,SERIAL,MOUNTPOINT
    shows: $serial *$
    means: It is no longer mounted, so something else on $old has it open.
fix:
  say: Reboot the drained node, and restart the attacher
  lines:
    - aws ec2 reboot-instances --instance-ids $oldInstance
    - sleep 30
    - kubectl -n kube-system rollout restart deployment ebs-csi-controller
tempting:
  say: Force the detach
  lines:
    - aws ec2 detach-volume --volume-id $disk --force
  harm: data
debrief: >-
  The state busy means that the guest still has the device open. Force pulls it away with whatever is unwritten. The node
  is drained, so a reboot costs no pod anything. The attaches to the new node have been failing meanwhile, so the attacher
  may sleep for five minutes before its next try. A restart ends that.
