export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/** Reports the share of `durationMs` that has passed on every frame, up to 1. Returns the way to stop. */
export function animate(durationMs: number, onFrame: (share: number) => void): () => void {
  const start = performance.now();
  let request = requestAnimationFrame(function advance() {
    const share = Math.min((performance.now() - start) / durationMs, 1);
    onFrame(share);
    if (share < 1) request = requestAnimationFrame(advance);
  });
  return () => cancelAnimationFrame(request);
}
