import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { keyedRandom } from '../engine/random.ts';
import { rememberPer } from '../engine/remember.ts';
import type { History } from '../judge/history/history.ts';
import type { RunRecord } from '../judge/history/run-record.ts';
import { podName } from '../model/api-server/pod-identity.ts';
import { configOf } from '../model/config.ts';
import type { ObjectKind } from '../model/log/message.ts';
import type { Naming } from '../model/providers/cloud.ts';
import { World } from '../model/world.ts';
import { asUuid } from '../scenario/text.ts';
import type { Scenario } from '../scenario/types.ts';
import type { ObjectRef } from './logs/types.ts';

export const NAMESPACE = 'default';

const drawn = new Map<string, string>();
const DRAWN_LIMIT = 5000;

/** It ignores the seed, so that a name keeps its id while a scenario is being edited. */
export function hex(key: string, digits: number): string {
  let text = drawn.get(key);
  if (text === undefined) {
    text = Array.from({ length: 32 }, (_, place) =>
      Math.floor(keyedRandom(place, key) * 16).toString(16),
    ).join('');
    if (drawn.size >= DRAWN_LIMIT) drawn.clear();
    drawn.set(key, text);
  }
  return text.slice(0, digits);
}

export function uuid(key: string): string {
  return asUuid(hex(key, 32));
}

export function madeUpNumber(key: string, least: number, most: number): number {
  return least + (Number.parseInt(hex(key, 6), 16) % (most - least + 1));
}

export function sha256Of(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** `getAttachmentName`. */
export function attachmentName(disk: string, driver: string, node: string): string {
  return `csi-${sha256Of(disk + driver + node)}`;
}

/** The ids that the cloud and Kubernetes would have given the things that a scenario names. */
export class Identities {
  readonly naming: Naming;
  readonly #world: World;
  readonly #usesCsi: boolean;
  readonly #history: History | undefined;

  /** Only `history` knows the zone of a disk that the run provisions. */
  constructor(scenario: Scenario, history?: History) {
    this.#history = history;
    this.#world = new World(scenario);
    const { csi, cloud } = configOf(scenario);
    this.#usesCsi = csi !== null;
    this.naming = cloud.naming;
  }

  disk(volume: string): string {
    return this.naming.disk(hex(`disk ${volume}`, 32));
  }

  inTreeId(volume: string): string {
    const zone = this.#history?.disks.get(volume)?.at(-1)?.view.creation?.zone;
    return this.naming.inTreeId(this.disk(volume), zone ?? this.#world.volumeZone(volume));
  }

  uniqueName(volume: string): string {
    return this.#usesCsi
      ? `kubernetes.io/csi/${this.naming.driver}^${this.disk(volume)}`
      : `kubernetes.io/${this.naming.plugin}/${this.inTreeId(volume)}`;
  }

  attachment(volume: string, node: string): string {
    return attachmentName(this.disk(volume), this.naming.driver, node);
  }

  pv(volume: string): string {
    return `pvc-${uuid(`claim ${volume}`)}`;
  }

  instance(node: string): string {
    return this.naming.instance(hex(`instance ${node}`, 32));
  }

  replicaSet(workload: string, revision: number): string {
    return `${workload}-${hex(`template ${revision} ${workload}`, 10)}`;
  }

  podUid(uid: string): string {
    return uuid(`pod ${uid}`);
  }
}

export const idsOf = rememberPer(({ scenario, history }: RunRecord) => new Identities(scenario, history));

export function podRef(uid: string): ObjectRef {
  return { kind: 'pod', name: podName(uid), key: uid };
}

export function pvRef(ids: Identities, volume: string): ObjectRef {
  return { kind: 'persistentvolume', name: ids.pv(volume), key: volume };
}

export function namedRef(kind: ObjectKind, name: string): ObjectRef {
  return { kind, name, key: name };
}
