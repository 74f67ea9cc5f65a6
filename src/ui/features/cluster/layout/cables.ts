import { max, min, range } from 'd3-array';
import { CABLE_WORDS } from '../../../../explain/diagram/cables.ts';
import type { Cable, Diagram } from '../../../../explain/diagram/types.ts';
import { clamp, overlaps, rounded, type Extent } from '../../../kit/geometry/plotArea.ts';
import type { Measure } from '../../../kit/geometry/text.ts';
import { bottomOf, middleOf, type Box, type NodePlan, type Plan, type ZonePlan } from './plan.ts';

/** In the order in which they get their labels. A real cable in its ordinary course is told by its disk's state. */
const LABELLED: readonly Cable['kind'][] = ['ghost', 'unknown', 'busy', 'wanted', 'uncertain', 'lag'];
const WATCH_WORDS = ['the kubelet looks here', 'kubelet looks here', 'looks here'];
const LABEL_GAP_PX = 8;

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface CablePath {
  readonly cable: Cable;
  readonly path: string;
  /** Where it passes through the line of labels. */
  readonly crossing: Extent;
}

export interface CableLabel extends Extent {
  readonly key: string;
  readonly text: string;
  readonly y: number;
  readonly kind: Cable['kind'] | 'watch' | 'wrong-watch';
}

interface Request extends Pick<CableLabel, 'key' | 'kind'> {
  readonly zone: ZonePlan;
  /** What it is to stand beside. */
  readonly beside: Extent;
  readonly wordings: readonly string[];
  /** The side of its cable that it prefers. */
  readonly side: -1 | 0 | 1;
}

export function portOf({ cast, ports }: NodePlan, device: string): Box | undefined {
  return device === '' ? undefined : ports[cast.ports.indexOf(device) % ports.length];
}

/** The part of a cable's curve that is as high as the letters on `baseline`. */
function crossingOf(from: Point, to: Point, baseline: number): Extent {
  const xs = range(0, 1, 0.02).flatMap((t) => {
    const y = from.y + (to.y - from.y) * (1.5 * t - 1.5 * t ** 2 + t ** 3);
    return y <= baseline + 2 && y >= baseline - 10
      ? [from.x + (to.x - from.x) * (3 * t ** 2 - 2 * t ** 3)]
      : [];
  });
  return { left: min(xs) ?? to.x, right: max(xs) ?? to.x };
}

/** A label that lay on a cable of another kind would seem to speak of that one, so it is left out instead. */
function place(requests: readonly Request[], paths: readonly CablePath[], measure: Measure): CableLabel[] {
  const labels: CableLabel[] = [];
  for (const { zone, beside, wordings, side, ...own } of requests) {
    // A shorter wording beside the cable is better than a longer one across it.
    const tries = [side, -side || 1, side === 0 ? -1 : 0].flatMap((to) =>
      wordings.flatMap((text) => {
        const size = measure(text, true);
        const wanted =
          to < 0
            ? beside.left - LABEL_GAP_PX - size
            : to > 0
              ? beside.right + LABEL_GAP_PX
              : (beside.left + beside.right - size) / 2;
        const left = rounded(clamp(wanted, zone.x + 4, zone.x + zone.width - size - 4));
        const label = { ...own, text, left, right: left + size, y: zone.labelY };
        const isInTheWay = paths.some(
          ({ cable, crossing }) => (to !== 0 || cable.kind !== own.kind) && overlaps(label, crossing, 2),
        );
        return isInTheWay ? [] : [label];
      }),
    );
    const free = tries.find(
      (label) =>
        label.left >= zone.x &&
        labels.every((other) => other.y !== label.y || !overlaps(label, other, LABEL_GAP_PX)),
    );
    if (free) labels.push(free);
  }
  return labels;
}

/** The cables between the disks and nodes that are drawn, and as many of their labels as have room. */
export function layoutCables({ cables, machines }: Diagram, { zones }: Plan, measure: Measure) {
  const nodes = new Map(zones.flatMap((zone) => zone.nodes.map((node) => [node.cast.name, { node, zone }])));
  const disks = new Map(zones.flatMap((zone) => zone.disks.map((disk) => [disk.volume, disk])));
  const requests: Request[] = [];
  const paths = cables.flatMap((cable): CablePath[] => {
    const [home, disk] = [nodes.get(cable.node), disks.get(cable.volume)];
    if (!home || !disk) return [];
    const port = portOf(home.node, cable.device);
    const end = port
      ? { x: middleOf(port), y: bottomOf(port) }
      : { x: home.node.anchorX, y: bottomOf(home.node) };
    // Two cables of one disk leave it side by side.
    const x = rounded(middleOf(disk) + clamp((end.x - middleOf(disk)) / 8, -14, 14));
    const turn = rounded((disk.y + end.y) / 2);
    const crossing = crossingOf({ x, y: disk.y + 4 }, end, home.zone.labelY);
    // One label speaks for all of a node's cables that are alike.
    const key = `${cable.kind} ${cable.node}`;
    if (LABELLED.includes(cable.kind) && !requests.some((each) => each.key === key))
      requests.push({
        key,
        kind: cable.kind,
        zone: home.zone,
        beside: crossing,
        wordings: CABLE_WORDS[cable.kind],
        side: end.x <= x ? -1 : 1,
      });
    return [
      {
        cable,
        crossing,
        path: `M${x},${disk.y + 4}C${x},${turn} ${rounded(end.x)},${turn} ${rounded(end.x)},${end.y}`,
      },
    ];
  });
  const watches = machines.flatMap(({ name, watches: own }) =>
    own.flatMap(({ volume, device, isWrong }): Request[] => {
      const home = nodes.get(name);
      const port = home && portOf(home.node, device);
      if (!port) return [];
      const isTaken = cables.some((cable) => cable.node === name && cable.device === device);
      const kind = isWrong ? 'wrong-watch' : 'watch';
      return [
        {
          key: `${volume} ${name} watch`,
          kind,
          zone: home.zone,
          beside: { left: middleOf(port), right: middleOf(port) },
          wordings: WATCH_WORDS,
          side: isTaken ? 1 : 0,
        },
      ];
    }),
  );
  const rankOf = ({ kind }: Request) =>
    kind === 'wrong-watch' ? 0.5 : kind === 'watch' ? 9 : LABELLED.indexOf(kind);
  return {
    paths,
    labels: place(
      [...requests, ...watches].sort((a, b) => rankOf(a) - rankOf(b)),
      paths,
      measure,
    ),
  };
}
