import { useRested } from './restedStore.ts';

/** Keeps what the panel says of an earlier moment of a drag from passing for the present. */
export function Lagging() {
  return useRested(({ isBehind }) => isBehind) && <div className="panel-lagging" />;
}
