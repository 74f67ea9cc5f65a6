import type { CloudTraits } from '../versions/clouds.ts';
import type { Command } from './actions.ts';

/** The actions by which a person goes behind Kubernetes' back. Each cloud has them under its own name. */
export function byHandOn({ id, hasForce }: CloudTraits) {
  return {
    attach: (volume: string, node: string): Command => ({ do: `${id}-attach`, volume, node }),
    detach: (volume: string): Command =>
      ({ do: `${id}-detach`, volume, ...(hasForce && { force: false }) }) as Command,
    /** None where the cloud has no Force. */
    forcedDetaches: (volume: string): Command[] =>
      hasForce ? [{ do: `${id}-detach`, volume, force: true } as Command] : [],
    delete: (volume: string): Command => ({ do: `${id}-delete`, volume }),
  };
}
