import { group, rollup, sort } from 'd3-array';
import { replacementName } from '../../model/api-server/pod-identity.ts';
import { isValidName } from '../words.ts';
import { keyOf } from './dump.ts';
import type { Origins } from './origins.ts';
import type { Cluster, Part } from './types.ts';

/** What one thing is called in the scenario, and in the user's cluster. */
export interface RealName {
  readonly kind: 'zone' | 'node' | 'workload' | 'pod' | 'volume';
  readonly model: string;
  readonly real: string;
}

type Named = Omit<Part, 'remarks'>;

function lettered(index: number): string {
  return index < 26 ? String.fromCharCode(97 + index) : String(index + 1);
}

/** The names that a scenario gives to the parts of a cluster. */
export class Names {
  /** Only those that differ. */
  readonly real: RealName[] = [];
  readonly #keepsNames: boolean;
  readonly #nodes: Cluster['nodes'];
  readonly #zones: ReadonlyMap<string | undefined, Named>;
  readonly #given = new Map<Named | undefined, string>();
  readonly #taken = new Set<string>();

  constructor({ nodes, volumes }: Cluster, { first, created }: Origins, keepsNames: boolean) {
    [this.#keepsNames, this.#nodes] = [keepsNames, nodes];
    const zones = [
      ...[...nodes.values()].flatMap(({ zone }) => zone ?? []),
      ...volumes.flatMap((each) => each.zones),
    ];
    this.#zones = new Map(zones.sort().map((name) => [name, { name, namespace: '' }]));
    this.#name('zone', [...this.#zones.values()], (_, index) => `az-${index + 1}`);
    this.#name('node', [...nodes.values()], (node, index) =>
      node.isMadeUp ? node.name : `node-${lettered(index)}`,
    );
    this.#name('volume', volumes, (_, index) => `data-${index + 1}`);

    const byWorkload = group([...first, ...created], ({ workload }) => workload);
    const workloads = [...byWorkload.keys()].filter((workload) => workload !== undefined);
    this.#name('workload', workloads, (_, index) => `app-${lettered(index)}`);
    const madeUp = new Map<Named, string>();
    for (const [workload, pods] of byWorkload) {
      // A StatefulSet goes by the number at the end of a pod's name, so their order is kept.
      for (const [index, pod] of sort(pods, ({ name }) => Number(/\d+$/.exec(name)?.[0] ?? 0)).entries())
        madeUp.set(
          pod,
          workload ? `${this.of(workload)}-${index}` : pod.isMadeUp ? pod.name : `pod-${index + 1}`,
        );
    }
    this.#name('pod', [...madeUp.keys()], (pod) => madeUp.get(pod) ?? '');
    for (const pod of first) {
      if (pod.successor && pod.workload?.owner === 'deployment')
        this.real.push({ kind: 'pod', model: replacementName(this.of(pod), 1), real: keyOf(pod.successor) });
    }
  }

  of(part: Named | undefined): string {
    const name = this.#given.get(part);
    if (name === undefined) throw new Error(`${part?.name} is not in the scenario`);
    return name;
  }

  ofNode(name: string): string {
    return this.of(this.#nodes.get(name));
  }

  ofZone(zone: string | undefined): string | undefined {
    return this.#given.get(this.#zones.get(zone));
  }

  #name(
    kind: RealName['kind'],
    parts: readonly Named[],
    madeUp: (part: Named, index: number) => string,
  ): void {
    const uses = rollup(
      parts,
      ({ length }) => length,
      ({ name }) => name,
    );
    for (const [index, part] of parts.entries()) {
      const isShared = uses.get(part.name) !== 1 && part.namespace !== '';
      const own = isShared ? `${part.namespace}.${part.name}` : part.name;
      const wanted = this.#keepsNames && !part.isMadeUp && isValidName(own) ? own : madeUp(part, index);
      let model = wanted;
      for (let count = 2; this.#taken.has(`${kind} ${model}`); count++) model = `${wanted}-${count}`;
      this.#taken.add(`${kind} ${model}`);
      this.#given.set(part, model);
      if (model !== part.name && !part.isMadeUp) this.real.push({ kind, model, real: keyOf(part) });
    }
  }
}
