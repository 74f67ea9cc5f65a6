import { useSyncExternalStore } from 'react';
import { shallow } from 'zustand/shallow';
import type { Analysis } from '../../judge/types.ts';
import { useCompare } from '../compare/compareStore.ts';
import { useWhy } from '../explain/whyStore.ts';
import { guideTo, type Guide } from '../guide/guide.ts';
import { useLanes } from '../lanes/lanesStore.ts';
import { useWorkbench, type Workbench } from '../store.ts';
import { sceneOf, type Scene } from './layout/scene.ts';

export interface SteadyScene extends Scene {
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
    const scene = sceneOf(analysis, pairing?.other ?? null, { choices, lit, focus });
    latest = { inputs, scene: { ...scene, guide } };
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
