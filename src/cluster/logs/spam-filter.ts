import type { Config } from '../../model/config.ts';
import type { Posting } from './types.ts';

const BURST = 25;
const REFILL_MS = 300_000;

/** client-go's `EventSourceObjectSpamFilter`: after a burst, a program posts one Event on an object in five minutes. */
export class SpamFilter {
  readonly #limit: Config['eventLimit'];
  /** By program, then by key: when the bucket will be full again. */
  readonly #fullAtMs = new Map<string, Map<string, number>>();

  constructor({ eventLimit }: Config) {
    this.#limit = eventLimit;
  }

  restarted(program: string): void {
    this.#fullAtMs.delete(program);
  }

  admits(program: string, { from, object, type, atMs }: Posting): boolean {
    if (this.#limit === null) return true;
    const key = [from, object.kind, object.key, this.#limit === 'per-type' ? type : ''].join('\n');
    const buckets = this.#fullAtMs.get(program) ?? new Map<string, number>();
    const fullAtMs = Math.max(buckets.get(key) ?? atMs, atMs) + REFILL_MS;
    if (fullAtMs - atMs > BURST * REFILL_MS) return false;
    this.#fullAtMs.set(program, buckets.set(key, fullAtMs));
    return true;
  }
}
