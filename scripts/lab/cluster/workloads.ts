import { setTimeout as sleep } from 'node:timers/promises';
import { podUid } from '../../../src/model/api-server/pod-identity.ts';
import type { PodOwner } from '../../../src/scenario/types.ts';
import type { ApiObject } from './api.ts';
import type { Cluster } from './cluster.ts';

const FAMILY_LABEL = 'app';
const OWNERS = { deployment: 'replicasets', statefulset: 'statefulsets' } as const;
/** An owner that has yet to see its pod would make a second one. */
const ADOPTION_DELAY_MS = 500;

export interface PodOrder {
  readonly name: string;
  readonly node?: string;
  readonly volumes: readonly string[];
  readonly owner?: PodOwner;
}

/** A real pod, as the scenario and the model know it. */
export interface KnownPod {
  readonly name: string;
  readonly modelUid: string;
  readonly order: PodOrder;
  readonly real: { readonly name: string; readonly uid: string };
}

/**
 * The scenario's pods and their owners. A Deployment is its ReplicaSet alone, so that its template can change without
 * a rollout.
 */
export class Workloads {
  /** By real UID. */
  readonly pods = new Map<string, KnownPod>();
  readonly #cluster: Cluster;
  readonly #families = new Map<string, { readonly order: PodOrder; members: number }>();
  readonly #lives = new Map<string, number>();
  readonly #living = new Map<string, KnownPod>();
  readonly #nodeOfFamily = new Map<string, string>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  living(name: string): KnownPod | undefined {
    return this.#living.get(name);
  }

  async create(order: PodOrder): Promise<void> {
    if (this.#living.has(order.name)) return;
    const { api, names } = this.#cluster;
    const family = `${names.pods.real(order.name)}-f${this.#families.size}`;
    const labels = { [FAMILY_LABEL]: family };
    this.#families.set(family, { order, members: 0 });
    await api.create('pods', {
      metadata: { name: `${family}-0`, labels },
      spec: { ...this.#specOf(order), nodeName: order.node && names.nodes.real(order.node) },
    });
    const { owner } = order;
    if (!owner) return;
    void sleep(ADOPTION_DELAY_MS).then(() =>
      api.create(OWNERS[owner], {
        metadata: { name: family },
        spec: {
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: this.#specOf(order, this.#nodeOfFamily.get(family)) },
          ...(owner === 'statefulset' && { serviceName: family, updateStrategy: { type: 'OnDelete' } }),
        },
      }),
    );
  }

  /** Every state of every real pod passes through here, in order. */
  see({ metadata, spec }: ApiObject, isGone: boolean): KnownPod {
    const family = metadata.labels?.[FAMILY_LABEL] ?? '';
    const pod = this.pods.get(metadata.uid) ?? this.#name(family, metadata);
    if (isGone) this.#living.delete(pod.name);
    const node = spec?.nodeName;
    if (node && !metadata.deletionTimestamp && node !== this.#nodeOfFamily.get(family)) {
      this.#nodeOfFamily.set(family, node);
      const patch = { spec: { template: { spec: this.#specOf(pod.order, node) } } };
      if (pod.order.owner) void this.#cluster.api.patch(OWNERS[pod.order.owner], family, patch);
    }
    return pod;
  }

  #name(label: string, { name: realName, uid }: ApiObject['metadata']): KnownPod {
    const family = this.#families.get(label);
    if (!family) throw new Error(`The lab did not make the pod ${realName}`);
    const { order } = family;
    const replacements = family.members++;
    const name =
      order.owner === 'deployment' && replacements > 0 ? `${order.name}-r${replacements}` : order.name;
    const life = (this.#lives.get(name) ?? 0) + 1;
    const pod = { name, modelUid: podUid(name, life), order, real: { name: realName, uid } };
    this.#lives.set(name, life);
    this.#living.set(name, pod);
    this.pods.set(uid, pod);
    return pod;
  }

  /** The real scheduler breaks ties at random. Preferences make it take the model's node, if its filters let it. */
  #specOf({ volumes }: PodOrder, leaving?: string) {
    const { names, world, config } = this.#cluster;
    const claims = volumes.map((volume) => names.volumes.real(volume));
    const preferences = world.nodeNames
      .map((node) => names.nodes.real(node))
      .filter((node) => node !== leaving)
      .map((node, rank) => ({
        weight: Math.ceil(100 * 0.8 ** rank),
        preference: { matchFields: [{ key: 'metadata.name', operator: 'In', values: [node] }] },
      }));
    const volumeMounts = claims.map((name) => ({ name, mountPath: `/${name}` }));
    return {
      containers: [{ name: 'app', image: 'app:1', volumeMounts }],
      volumes: claims.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
      affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferences } },
      terminationGracePeriodSeconds: Math.ceil(config.ms.podGracePeriod / 1000),
      dnsPolicy: 'Default',
    };
  }
}
