let seen: Promise<void> | undefined;

/** Settles at the first sign of a user, which is when to fetch what only an answer to them needs. */
export function firstInput(): Promise<void> {
  return (seen ??= new Promise((resolve) => {
    for (const type of ['pointermove', 'pointerdown', 'dragenter', 'hashchange'])
      window.addEventListener(type, () => resolve(), { capture: true, once: true });
    // Starting the fetches takes a frame or two, so what the key itself does is painted first.
    const afterPaint = () => requestAnimationFrame(() => setTimeout(resolve));
    window.addEventListener('keydown', afterPaint, { capture: true, once: true });
  }));
}
