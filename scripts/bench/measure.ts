import { quantile } from 'd3-array';

export interface Row {
  readonly measure: string;
  readonly value: string;
  /** The same of the last release, where that is measured too. */
  readonly release?: string;
  readonly target: string;
}

export function timedMs(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function percentile(values: readonly number[], share: number): number {
  const value = quantile(values, share);
  if (value === undefined) throw new Error('Nothing was measured');
  return value;
}

export function describeTimes(timesMs: readonly number[]): string {
  return `p95 ${percentile(timesMs, 0.95).toFixed(1)} ms, median ${percentile(timesMs, 0.5).toFixed(1)} ms`;
}

/** What is still reachable. Needs `node --expose-gc`. */
export function heapMegabytes(): number {
  if (!globalThis.gc) throw new Error('Run the benchmark with `npm run bench`');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}
