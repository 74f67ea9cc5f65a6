import type { InstanceState } from '../../../src/model/providers/records.ts';
import type { Change } from '../changes.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Follower } from './surroundings.ts';

export const CLOUD_CHECK_PERIOD_MS = 5000;

/** The cloud controller manager's one part in a scenario: it deletes a NotReady Node whose instance is gone. */
export class CloudController {
  readonly #cluster: Cluster;
  readonly #instances = new Map<string, InstanceState>();
  readonly #notReady = new Set<string>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  readonly follow: Follower = (view) => {
    if (view.of === 'instance') this.#instances.set(view.node, view.state);
  };

  see([, kind, [node = ''], field, value]: Change): void {
    if (kind === 'node' && (field === 'ready' || field === 'exists'))
      this.#notReady[field === 'ready' && !value ? 'add' : 'delete'](node);
  }

  check(): void {
    const { api, names, config } = this.#cluster;
    for (const node of this.#notReady)
      if (!config.cloud.finds(this.#instances.get(node) ?? 'running', config))
        void api.delete('nodes', names.nodes.real(node));
  }
}
