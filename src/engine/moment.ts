import type { Moment } from './actor-kind.ts';
import type { FaultEdit } from './edit.ts';
import type { Domain } from './outputs.ts';
import { keyedRandom } from './random.ts';

/** The moment of one event. It notes what the world asks of it, for the run to read afterwards. */
export class EventMoment<D extends Domain> implements Moment<D> {
  readonly nowMs: number;
  awakeUntilMs = 0;
  tookFault = false;
  readonly #seed: number;
  readonly #id: string;
  readonly #edit: FaultEdit<D['fault']> | undefined;

  constructor(seed: number, id: string, nowMs: number, edit?: FaultEdit<D['fault']>) {
    this.nowMs = nowMs;
    this.#seed = seed;
    this.#id = id;
    this.#edit = edit;
  }

  random(purpose: string): number {
    return keyedRandom(this.#seed, `${this.#id} ${purpose}`);
  }

  fault<Kind extends D['fault']['kind']>(kind: Kind) {
    if (this.#edit?.fault.kind !== kind) return undefined;
    this.tookFault = true;
    return this.#edit.fault as Extract<D['fault'], { kind: Kind }>;
  }

  stayAwakeUntil(atMs: number): void {
    this.awakeUntilMs = Math.max(this.awakeUntilMs, atMs);
  }
}
