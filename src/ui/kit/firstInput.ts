let seen: Promise<void> | undefined;

/** Settles at the first sign of a user, which is when to fetch what only an answer to them needs. */
export function firstInput(): Promise<void> {
  return (seen ??= new Promise((resolve) => {
    for (const type of ['pointermove', 'pointerdown', 'keydown', 'dragenter', 'hashchange'])
      window.addEventListener(type, () => resolve(), { capture: true, once: true });
  }));
}
