/** How far a search goes. An empty result quotes these. */
export const BOUNDS = {
  /** Of a poll or a retry, only the first few rounds are tried. */
  rounds: 4,
  delaysMs: [1000, 10_000, 60_000],
  longestDelayMs: 60_000,
  /** A message is held until each of this many later events. */
  overtaken: 3,
  /** A stale read goes back over up to this many changes of the volume. */
  changesMissed: 3,
  controllerOutagesMs: [1000, 60_000],
  /** The longest outlasts an eviction and the six-minute timer together. */
  kubeletOutagesMs: [10_000, 20 * 60_000],
  /** The longest outlasts an eviction and the six-minute timer together. */
  partitionsMs: [10_000, 20 * 60_000],
  attacherOutagesMs: [1000, 60_000],
  interfacesMs: [60_000],
  windowsMs: [10_000, 3 * 60_000],
  /** Past the kubelet's two-minute deadline on a CSI call. */
  slowMountMs: 3 * 60_000,
  movesCombined: 3,
} as const;

export const DEFAULT_RUNS = 3000;
/** Each worker warms a cache of its own, so more than this rarely pays. */
export const DEFAULT_MOST_WORKERS = 8;
export const MOST_RUNS = 10_000_000;
export const MOST_SEED = 2 ** 32 - 1;

/** The runs in one job. It is part of what a seed means, so changing it changes the results. */
export const BATCH_RUNS = 25;
