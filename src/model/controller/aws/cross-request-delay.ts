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

  beforeRequest(nowMs: number): number {
    const elapsedMs = nowMs - this.#decayedMs;
    if (elapsedMs > DECAY_INTERVAL_MS) {
      const decay = DECAY_FACTOR ** (elapsedMs / DECAY_INTERVAL_MS);
      this.#requests *= decay;
      this.#errors *= decay;
      this.#decayedMs = nowMs;
    }
    this.#requests++;
    const fraction = this.#errors / this.#requests;
    // Engines may differ in the last bits of a power, which must not tip a whole second.
    return fraction < THRESHOLD ? 0 : Math.floor(Math.min(fraction, 1) * MAX_DELAY_S + 1e-9) * 1000;
  }

  throttled(): void {
    this.#errors++;
  }
}
