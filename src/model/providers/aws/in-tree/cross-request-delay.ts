const DECAY_INTERVAL_MS = 20_000;
const DECAY_FACTOR = 0.8;
const THRESHOLD = 0.1;
const MAX_DELAY_S = 60;

/** `CrossRequestRetryDelay`: once a tenth of recent requests were throttled, every request of the process waits. */
export class CrossRequestDelay {
  #requests = 4;
  #errors = 0;
  #decayedMs: number;

  constructor(nowMs: number) {
    this.#decayedMs = nowMs;
  }

  /** How long a request that is made now has to wait. */
  delayAt(nowMs: number): number {
    const decay = this.#decayAt(nowMs);
    const fraction = (this.#errors * decay) / (this.#requests * decay + 1);
    // Engines may differ in the last bits of a power, which must not tip a whole second.
    return fraction < THRESHOLD ? 0 : Math.floor(Math.min(fraction, 1) * MAX_DELAY_S + 1e-9) * 1000;
  }

  countRequest(nowMs: number): void {
    const decay = this.#decayAt(nowMs);
    this.#requests = this.#requests * decay + 1;
    this.#errors *= decay;
    if (decay < 1) this.#decayedMs = nowMs;
  }

  countThrottle(): void {
    this.#errors++;
  }

  #decayAt(nowMs: number): number {
    const elapsedMs = nowMs - this.#decayedMs;
    return elapsedMs > DECAY_INTERVAL_MS ? DECAY_FACTOR ** (elapsedMs / DECAY_INTERVAL_MS) : 1;
  }
}
