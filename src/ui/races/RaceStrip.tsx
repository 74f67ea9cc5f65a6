import type { ActorRow } from '../timeline/layout/actors.ts';
import type { Frame } from '../timeline/layout/frame.ts';

export function RaceStrip(_: { readonly rows: readonly ActorRow[]; readonly frame: Frame }) {
  return null;
}
