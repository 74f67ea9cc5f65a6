import { clusterCloudOf } from '../clouds.ts';
import type { Moment } from '../objects/object.ts';

const indented = (lines: readonly string[]) => lines.map((line) => `\n  ${line}`).join('');

export function helpAt({ run }: Moment): string {
  const { look, change, wait } = clusterCloudOf(run).tool.help;
  return `Look
  kubectl get pods -o wide
    also nodes, pvc, pv, volumeattachment,
    csinode, deploy, sts, rs, pdb, events
  kubectl describe pod NAME
  kubectl get pods -A
  kubectl -n NAMESPACE logs POD -c NAME${indented(look)}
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
  kubectl rollout restart KIND NAME${indented(change)}
Wait
  sleep 60${indented(wait)}
Tab completes, and ↑ recalls. “…” stands
for what the model does not know.`;
}
