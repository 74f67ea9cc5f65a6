import type { ViewOf } from '../../../src/model/components.ts';
import type { Resource } from '../cluster/api.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { PROVISIONER_FINALIZER } from '../cluster/storage.ts';
import { STAND_IN_ERROR } from '../shapes.ts';
import type { Follower } from './surroundings.ts';
import { inTurn } from './in-turn.ts';

const ATTACHER_FINALIZER = 'external-attacher/ebs-csi-aws-com';

/** Writes to the real API server what the attacher and the provisioner write in the model. */
export function sidecarWriter({ api, names }: Cluster) {
  const queue = inTurn();
  const holders = new Map<string, Set<string>>();
  const setFinalizer = (resource: Resource, name: string, finalizer: string, isHeld: boolean) => {
    const metadata = { [isHeld ? 'finalizers' : '$deleteFromPrimitiveList/finalizers']: [finalizer] };
    return api.patch(resource, name, { metadata }, 'strategic-merge');
  };
  const nameOf = ({ volume, node }: ViewOf<'va'>) => names.ids.attachment(volume, names.nodes.real(node));

  async function writeFinalizers(view: ViewOf<'va'>) {
    const nodes = holders.get(view.volume) ?? new Set();
    const isHeld = view.va?.finalizer ?? false;
    if (isHeld) holders.set(view.volume, nodes.add(view.node));
    else nodes.delete(view.node);
    await setFinalizer('attachments', nameOf(view), ATTACHER_FINALIZER, isHeld);
    await setFinalizer('pvs', names.ids.pv(view.volume), ATTACHER_FINALIZER, nodes.size > 0);
  }

  async function writeStatus(view: ViewOf<'va'>) {
    if (!view.va) return;
    const { attached, device, attachError, detachError } = view.va;
    const saved = (error: string | null) => error && { message: STAND_IN_ERROR + error };
    const status = {
      attached,
      attachmentMetadata: attached ? { devicePath: device } : null,
      attachError: saved(attachError),
      detachError: saved(detachError),
    };
    await api.patch('attachments', `${nameOf(view)}/status`, { status });
  }

  const follow: Follower = (view, about) => {
    if (view.of === 'va' && (!about || about.kind === 'va-finalizer')) queue(() => writeFinalizers(view));
    if (view.of === 'va' && (!about || about.kind === 'va-status')) queue(() => writeStatus(view));
    if (view.of === 'claim' && about?.kind === 'delete-pv' && about.actor === 'api') {
      queue(() => api.delete('pvs', names.ids.pv(view.volume)));
      queue(() => setFinalizer('pvs', names.ids.pv(view.volume), PROVISIONER_FINALIZER, false));
    }
  };
  return follow;
}
