import { create } from 'zustand';
import type { Comparison } from '../../explain/compare/compare.ts';
import type { Analysis } from '../../judge/types.ts';
import { useOpenings } from './openings.ts';
import type { Rival } from './rival.ts';

export interface Pairing extends Comparison {
  readonly rival: Rival;
  /** Run B. Run A is the one on screen. */
  readonly other: Analysis;
}

interface Compare {
  readonly pairing: Pairing | null;
  /** The same, but during a drag as it was before it. */
  readonly steady: Pairing | null;
  readonly versionsOpen: boolean;
  /** True while the picker asks which version to compare with. */
  readonly pickingRival: boolean;
}

export const useCompare = create<Compare>()(() => ({
  pairing: null,
  steady: null,
  versionsOpen: false,
  pickingRival: false,
}));

export function endComparison(): void {
  useCompare.setState({ pairing: null, steady: null });
}

export function toggleVersions(): void {
  useCompare.setState(({ versionsOpen }) => ({ versionsOpen: !versionsOpen }));
}

useOpenings.subscribe(() => useCompare.setState({ versionsOpen: false }));
