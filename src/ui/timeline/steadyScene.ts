import { useSyncExternalStore } from 'react';
import { shallow } from 'zustand/shallow';
import type { Analysis } from '../../judge/types.ts';
import { useCompare } from '../state/compareStore.ts';
import { guideTo, type Guide } from '../state/guide.ts';
import { useWorkbench, type Workbench } from '../state/store.ts';
import { useWhy } from '../state/whyStore.ts';
import { useLanes } from './lanes/lanesStore.ts';
import { sceneOf, type Lens } from './lanes/sceneOf.ts';
import type { Scene } from './layout/scene.ts';

export interface SteadyScene extends Scene {
  readonly lens: Lens;
  readonly guide: Guide;
}

let latest: { readonly inputs: readonly unknown[]; readonly scene: SteadyScene } | undefined;

function steadyAnalysis({ drag, analysis }: Workbench): Analysis {
  return drag?.analysis ?? analysis;
}

/** The scene that the axis and the lanes are cut for: during a drag, the one from before it. */
export function steadyScene(): SteadyScene {
  const analysis = steadyAnalysis(useWorkbench.getState());
  const { steady: pairing } = useCompare.getState();
  const { chain, spotlight: lit } = useWhy.getState();
  const choices = useLanes.getState();
  const inputs = [analysis, pairing, lit, choices];
  if (!latest || !shallow(inputs, latest.inputs)) {
    const guide = guideTo(analysis);
    // A twin unfolds the volume that its drag will trouble.
    const invited = guide.side === 'twin' ? analysis.event(guide.invitation?.eventId ?? '') : undefined;
    const focus = chain?.finding.volume ?? pairing?.first?.volume ?? invited?.volumes[0] ?? null;
    const lens = { choices, lit, focus };
    const scene = sceneOf(analysis, pairing?.other ?? null, lens);
    latest = { inputs, scene: { ...scene, lens, guide } };
  }
  return latest.scene;
}

function subscribe(notify: () => void): () => void {
  const stops = [useWorkbench, useCompare, useWhy, useLanes].map((store) => store.subscribe(notify));
  return () => stops.forEach((stop) => stop());
}

export function useSteadyScene(): SteadyScene {
  return useSyncExternalStore(subscribe, steadyScene);
}
