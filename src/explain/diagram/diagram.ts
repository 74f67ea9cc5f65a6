import { cablesOf, diskOf } from './cables.ts';
import type { Cast } from './cast.ts';
import { machineAt } from './machines.ts';
import { messagesAt } from './messages.ts';
import { frameAt, type Moment } from './moment.ts';
import { partiesAt } from './parties.ts';
import type { Diagram } from './types.ts';

export interface Outlook {
  /** The volume that the parties' rows are to be about. */
  readonly focus: string | null;
  readonly showsPlumbing: boolean;
}

/** The cluster at one place in a run. It depends on nothing else, so the way there makes no difference. */
export function diagramAt(cast: Cast, moment: Moment, { focus, showsPlumbing }: Outlook): Diagram {
  const frames = [...moment.analysis.run.history.frames.keys()].flatMap(
    (name) => frameAt(name, moment) ?? [],
  );
  const drawn = new Set(cast.zones.flatMap(({ volumes }) => volumes));
  const nodes = cast.zones.flatMap((zone) => zone.nodes);
  const disks = frames.filter(({ volume }) => drawn.has(volume));
  return {
    cloud: moment.analysis.run.config.cloud.name,
    atMs: moment.atMs,
    focus,
    parties: partiesAt(frameAt(focus, moment), cast, moment),
    machines: nodes.map((node) => machineAt(node, frames, focus, moment)),
    disks: disks.map((frame) => diskOf(frame, moment)),
    cables: disks.flatMap((frame) => cablesOf(frame, moment)),
    messages: messagesAt(moment, showsPlumbing),
  };
}
