import { incidentOf } from '../../../../course/drills/incident.ts';
import { unpackDrill } from '../../../../course/drills/link.ts';
import { shippedDrill } from '../../../../course/drills/shipped.ts';
import type { Drill } from '../../../../course/drills/types.ts';

export interface DrillPlace {
  readonly drill: Drill;
  /** Only a shipped one has a name, under which its outcome is kept. */
  readonly name?: string;
}

const SEEDS = 100_000;

export function progressKeyOf(name: string): string {
  return `drill/${name}`;
}

/** The same drill on another night. */
export function freshHashOf(name: string): string {
  return `#drill/${name}/${1 + Math.floor(Math.random() * SEEDS)}`;
}

/** Throws an error whose message is for the user. */
export function drillAt(name: string, seed = '1'): DrillPlace {
  const isPacked = /^v\d+\./.test(name);
  if (!isPacked && !/^\d{1,9}$/.test(seed)) throw new Error('The seed of a drill is a whole number.');
  const drill = isPacked ? unpackDrill(name) : shippedDrill(name, Number(seed));
  if (!drill) throw new Error('There is no such drill. Choose one below.');
  incidentOf(drill);
  return { drill, name: isPacked ? undefined : name };
}
