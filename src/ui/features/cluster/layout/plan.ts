import { max, sum } from 'd3-array';
import type { Cast, CastNode, Zone } from '../../../../explain/diagram/cast.ts';
import type { Party, PartyKind } from '../../../../explain/diagram/types.ts';
import { clamp } from '../../../kit/geometry/plotArea.ts';

// Where each thing stands. This follows from the cast and the room alone, so that only change moves.

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const CHIP_PX = 20;
export const ROW_PX = 23;
export const TITLE_PX = 25;
export const BESIDE_TOP_PX = 5;
const TIMER_PX = 21;
export const INSET_PX = 10;
export const PORT_PX = 16;
const DISK_PX = 46;
export const KUBELET_LABEL_PX = 46;
const MARGIN_PX = 12;
const GAP_PX = 10;
const HEADING_PX = 19;
const STRIP_PX = 30;
const CABLE_PX = { least: 34, most: 84 };
const UNDER_KUBELET_PX = 17;
const NODE_PX = { least: 146, most: 400 };
const DISK_SLOT_PX = { least: 68, most: 190 };
const LEAST_ZONE_PX = 190;
const FOLDED_PX = 124;
const MOST_SEAT_ROWS = 3;
const NARROW_PX = 640;
const ROOMY_PX = 900;
const PARTY_WEIGHTS: Readonly<Record<PartyKind, number>> = {
  controller: 3,
  api: 3.5,
  driver: 1.7,
  cloud: 1.5,
};

export interface PartyPlan extends Box {
  /** In a low room the rows of a wide box stand beside its title, and not under it. */
  readonly isBesideTitle: boolean;
}

export interface NodePlan extends Box {
  readonly cast: CastNode;
  readonly seats: readonly Box[];
  readonly kubelet: Box;
  /** If a run uses more ports than fit, later ones take the places of earlier ones. */
  readonly ports: readonly Box[];
  /** Where a cable ends that has no port yet. */
  readonly anchorX: number;
}

export interface DiskPlan extends Box {
  readonly volume: string;
}

export interface ZonePlan extends Box {
  readonly name: string;
  readonly nodes: readonly NodePlan[];
  readonly disks: readonly DiskPlan[];
  /** The line on which its cables are labelled. */
  readonly labelY: number;
}

export interface Plan {
  readonly width: number;
  readonly height: number;
  readonly parties: ReadonlyMap<PartyKind, PartyPlan>;
  /** The line along which messages travel, between Kubernetes and the machines. */
  readonly stripY: number;
  readonly zones: readonly ZonePlan[];
  readonly folded: Box | null;
}

export function middleOf({ x, width }: Box): number {
  return x + width / 2;
}

export function bottomOf({ y, height }: Box): number {
  return y + height;
}

/** Shares out a width by weight, with gaps between. */
function spread(x: number, width: number, weights: readonly number[], gap: number) {
  const unit = (width - gap * (weights.length - 1)) / sum(weights);
  return weights.map((weight, index) => ({
    x: Math.round(x + sum(weights.slice(0, index)) * unit + index * gap),
    width: Math.floor(weight * unit),
  }));
}

/** `count` slots of at most `most`, centred in a width. */
function slots(x: number, width: number, count: number, most: number) {
  const each = Math.min(width / count, most);
  return Array.from({ length: count }, (_, index) => ({
    middle: x + width / 2 + (index - (count - 1) / 2) * each,
    room: each,
  }));
}

function planParties(parties: readonly Party[], width: number, isLow: boolean) {
  const large = parties.slice(0, 2);
  const rows =
    width < NARROW_PX
      ? large.map((party, index) => [party, ...parties.slice(2 + index, 3 + index)])
      : [parties];
  const boxes = new Map<PartyKind, PartyPlan>();
  const isBesideTitle = (kind: PartyKind) =>
    isLow && width >= ROOMY_PX && large.some((party) => party.kind === kind);
  let y = HEADING_PX;
  for (const row of rows.filter(({ length }) => length > 0)) {
    // All but the API server keep a line for a timer.
    const height =
      max(
        row,
        ({ kind, rows: { length } }) =>
          (isBesideTitle(kind) ? BESIDE_TOP_PX : TITLE_PX) +
          length * ROW_PX +
          (kind === 'api' ? 2 : TIMER_PX),
      ) ?? 0;
    const places = spread(
      MARGIN_PX,
      width - 2 * MARGIN_PX,
      row.map(({ kind }) => PARTY_WEIGHTS[kind]),
      GAP_PX,
    );
    row.forEach(({ kind }, index) =>
      boxes.set(kind, { x: 0, width: 0, ...places[index], y, height, isBesideTitle: isBesideTitle(kind) }),
    );
    y += height + GAP_PX;
  }
  return { boxes, bottom: y - GAP_PX };
}

function seatGrid({ seatCount }: CastNode, width: number) {
  const columns = clamp(Math.floor((width - 2 * INSET_PX) / (seatCount > 2 ? 64 : 150)), 1, seatCount);
  return { columns, rows: Math.min(Math.ceil(seatCount / columns), MOST_SEAT_ROWS) };
}

function planNode(cast: CastNode, x: number, y: number, width: number, seatRows: number): NodePlan {
  const inner = { x: x + INSET_PX, width: width - 2 * INSET_PX };
  const { columns, rows } = seatGrid(cast, width);
  const cells = spread(
    inner.x,
    inner.width,
    Array.from({ length: columns }, () => 1),
    4,
  );
  const kubeletY = y + TITLE_PX + seatRows * ROW_PX;
  const height = kubeletY + CHIP_PX + UNDER_KUBELET_PX - y;
  const count = Math.min(cast.ports.length, Math.floor((inner.width - 12) / 14));
  return {
    cast,
    x,
    y,
    width,
    height,
    seats: Array.from({ length: rows }, (_, row) =>
      cells.map((cell) => ({ ...cell, y: y + TITLE_PX + row * ROW_PX, height: CHIP_PX })),
    ).flat(),
    kubelet: {
      x: inner.x + KUBELET_LABEL_PX,
      y: kubeletY,
      width: inner.width - KUBELET_LABEL_PX,
      height: CHIP_PX,
    },
    ports: slots(inner.x + 12, inner.width - 12, count, 170).map(({ middle, room }) => {
      const size = Math.min(room - 3, 52);
      return { x: middle - size / 2, y: y + height - PORT_PX / 2, width: size, height: PORT_PX };
    }),
    anchorX: inner.x + 4,
  };
}

function needOf({ nodes, volumes }: Zone): number {
  return (
    Math.max(nodes.length * (NODE_PX.least + GAP_PX), volumes.length * DISK_SLOT_PX.least, LEAST_ZONE_PX) +
    GAP_PX
  );
}

function nodeSlots({ nodes }: Zone, { x, width }: Pick<Box, 'x' | 'width'>) {
  return slots(x + GAP_PX / 2, width - GAP_PX, nodes.length, NODE_PX.most + 90).map(({ middle, room }) => {
    const size = Math.floor(Math.min(room - GAP_PX, NODE_PX.most));
    return { x: Math.round(middle - size / 2), width: size };
  });
}

/** The zones of one row share their heights. `null` stands for what is folded. */
function planRow(row: readonly (Zone | null)[], y: number, width: number, cablePx: number) {
  const inner = width - 2 * MARGIN_PX;
  const zones = row.filter((zone) => zone !== null);
  const foldedPx = zones.length < row.length ? FOLDED_PX + GAP_PX : 0;
  const places = spread(MARGIN_PX, inner - foldedPx, zones.map(needOf), GAP_PX);
  const drafts = zones.map((zone, index) => {
    const place = places[index] ?? { x: 0, width: 0 };
    return { zone, place, slots: nodeSlots(zone, place) };
  });
  const seatRows =
    max(drafts, ({ zone, slots: [slot] }) =>
      max(zone.nodes, (node) => seatGrid(node, slot?.width ?? 0).rows),
    ) ?? 1;
  const nodesY = y + HEADING_PX + 4;
  const cablesY = nodesY + TITLE_PX + seatRows * ROW_PX + CHIP_PX + UNDER_KUBELET_PX + PORT_PX / 2;
  const height = zones.length === 0 ? 3 * ROW_PX : cablesY + cablePx + DISK_PX + 5 - y;
  return {
    height,
    folded: foldedPx > 0 ? { x: width - MARGIN_PX - FOLDED_PX, y, width: FOLDED_PX, height } : null,
    zones: drafts.map(({ zone, place, slots: own }): ZonePlan => ({
      ...place,
      y,
      height,
      name: zone.name,
      labelY: cablesY + 17,
      nodes: zone.nodes.map((node, index) =>
        planNode(node, own[index]?.x ?? 0, nodesY, own[index]?.width ?? 0, seatRows),
      ),
      disks: slots(place.x + GAP_PX / 2, place.width - GAP_PX, zone.volumes.length, DISK_SLOT_PX.most).map(
        ({ middle, room }, index) => {
          const size = Math.min(room - 5, 100);
          return {
            volume: zone.volumes[index] ?? '',
            x: middle - size / 2,
            y: cablesY + cablePx,
            width: size,
            height: DISK_PX,
          };
        },
      ),
    })),
  };
}

function rowsOf({ zones, folded }: Cast, width: number): (Zone | null)[][] {
  const rows: (Zone | null)[][] = [];
  let left = 0;
  for (const zone of [...zones, ...(folded.nodes.length + folded.volumes.length > 0 ? [null] : [])]) {
    const need = (zone ? needOf(zone) : FOLDED_PX) + GAP_PX;
    if (need > left) {
      rows.push([]);
      left = width - 2 * MARGIN_PX + GAP_PX;
    }
    rows.at(-1)?.push(zone);
    left -= need;
  }
  return rows;
}

/** The least width at which every zone fits. */
export function leastWidth({ zones }: Cast): number {
  return (max(zones, needOf) ?? LEAST_ZONE_PX) + 2 * MARGIN_PX;
}

/** With no `parties`, it is the machines and disks alone. Cables lengthen to fill `height`, within limits. */
export function planCluster(
  cast: Cast,
  parties: readonly Party[],
  width: number,
  height = 0,
  isLow = false,
): Plan {
  const { boxes, bottom } = planParties(parties, width, isLow);
  const top = parties.length > 0 ? bottom + STRIP_PX : 2;
  const rows = rowsOf(cast, width);
  const planWith = (cablePx: number) => {
    let y = top;
    const planned = rows.map((row) => {
      const own = planRow(row, y, width, cablePx);
      y += own.height + GAP_PX;
      return own;
    });
    return { planned, height: y - GAP_PX + 4 };
  };
  const spare = (height - planWith(CABLE_PX.least).height) / (rows.length || 1);
  const { planned, height: whole } = planWith(
    Math.floor(clamp(CABLE_PX.least + spare, CABLE_PX.least, CABLE_PX.most)),
  );
  return {
    width,
    height: whole,
    parties: boxes,
    stripY: top - STRIP_PX / 2,
    zones: planned.flatMap(({ zones }) => zones),
    folded: planned.find(({ folded }) => folded)?.folded ?? null,
  };
}
