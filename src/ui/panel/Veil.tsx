import { useRested } from '../restedStore.ts';

/** Keeps what the panel says of an earlier moment of a drag from passing for the present. */
export function Veil() {
  return useRested(({ isBehind }) => isBehind) && <div className="panel-veil" />;
}
