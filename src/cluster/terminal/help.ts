export const HELP = `Look
  kubectl get pods -o wide
    also nodes, pvc, pv, volumeattachment,
    csinode, deploy, sts, rs, pdb, events
  kubectl describe pod NAME
  kubectl get pods -A
  kubectl -n NAMESPACE logs POD -c NAME
  aws ec2 describe-volumes
  aws ec2 describe-instances
  … | grep, head or tail
On a node: ssh NODE, then exit
  lsblk, findmnt, mount
  journalctl -u kubelet
  systemctl status|start|restart kubelet
Change
  kubectl delete KIND NAME [--force]
  kubectl cordon|uncordon|drain NODE
  kubectl taint node NODE node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
  kubectl patch KIND NAME -p '{"metadata":{"finalizers":null}}'
  kubectl rollout restart KIND NAME
  aws ec2 detach-volume --volume-id ID
  aws ec2 stop-instances --instance-ids ID
    also start, reboot and terminate
Wait
  sleep 60
  aws ec2 wait instance-stopped --instance-ids ID
Tab completes, and ↑ recalls. “…” stands
for what the model does not know.`;
