title: A pod stays in ContainerCreating
scenario:
  nodes:
    - { name: $old, hypervisor: nitro }
    - { name: $new, hypervisor: nitro, attachLimit: 2 }
    - { name: $spare, hypervisor: nitro }
    - { name: $far, hypervisor: nitro, zone: us-east-1b }
  actions:
    - { at: 0s, do: add-interface, node: $new }
    - { at: 5s, do: drain, node: $old }
paged: 2m30s
hint: ContainerCreating covers the attach and the mount. Find out which of the two is not done.
clues:
  - command: kubectl describe pod $pod
    shows: (?:AttachmentLimitExceeded|limit)
    means: EC2 has no slot for the disk on $new.
  - command: aws ec2 describe-instances --instance-ids $newInstance --query 'length(Reservations[].Instances[].NetworkInterfaces[])'
    shows: ^2$
    means: A second network interface has taken the slot that the scheduler counted on.
fix:
  say: Cordon the full node, and delete the pod
  lines:
    - kubectl cordon $new
    - kubectl delete pod $pod
tempting:
  say: Delete the other pod, to free a slot
  lines:
    - kubectl delete pod $other-0
  harm: downtime
debrief: >-
  On most Nitro instances, disks and network interfaces share their slots. The limit in the CSINode was worked out when
  the node plugin started, so the scheduler sees room where there is none.
