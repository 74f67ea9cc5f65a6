import type { Condition, LaneChoices } from './choices.ts';

/** Among so few volumes, every troubled one is unfolded. */
const FEW = 2;
/** From so many on, the folded volumes of one condition share a row. */
const SHARED_FROM = { troubled: 4, untroubled: 3 } as const;

export interface VolumeSection {
  readonly kind: 'volume';
  readonly volume: string;
  readonly troubled: boolean;
  readonly open: boolean;
}

/** One row for many folded volumes. */
export interface SharedSection {
  readonly kind: 'shared';
  readonly condition: Condition;
  readonly volumes: readonly string[];
  /** True if their own rows follow it. */
  readonly listed: boolean;
}

export type Section = VolumeSection | SharedSection;

/**
 * The upper half, top to bottom: troubled volumes, then the rest. Only `focus` is unfolded, or else the first, and any
 * that the user has unfolded.
 */
export function planVolumes(
  volumes: readonly { readonly volume: string; readonly troubled: boolean }[],
  focus: string | null,
  { unfolded, listed }: LaneChoices,
): Section[] {
  const first =
    volumes.find(({ volume }) => volume === focus) ?? volumes.find(({ troubled }) => troubled) ?? volumes[0];
  return (['troubled', 'untroubled'] as const).flatMap((condition): Section[] => {
    const rows = volumes
      .filter(({ troubled }) => troubled === (condition === 'troubled'))
      .map(({ volume, troubled }): VolumeSection => {
        const open =
          unfolded.get(volume) ?? ((troubled && volumes.length <= FEW) || volume === first?.volume);
        return { kind: 'volume', volume, troubled, open };
      });
    const rest = rows.filter(({ volume }) => volume !== first?.volume);
    if (rest.length < SHARED_FROM[condition]) return rows;
    const names = rest.map(({ volume }) => volume);
    return [
      ...rows.filter((row) => !rest.includes(row)),
      { kind: 'shared', condition, volumes: names, listed: listed[condition] },
      ...rest.filter(({ open }) => open || listed[condition]),
    ];
  });
}
