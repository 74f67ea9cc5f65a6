import { useSyncExternalStore } from 'react';
import { shallow } from 'zustand/shallow';
import type { Analysis } from '../../judge/types.ts';
import { useCompare } from '../state/compareStore.ts';
import { guideTo, type Guide } from '../state/guide.ts';
import { useWorkbench, type Workbench } from '../state/store.ts';
import { useView } from '../state/viewStore.ts';
import { useWhy } from '../state/whyStore.ts';
import { unfiltered } from './lanes/choices.ts';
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
  const isCondensed = useWorkbench.getState().view === 'cluster';
  const { showsPlumbing, isTrueScale, thing } = useView.getState();
  const disk = isCondensed && thing?.kind === 'disk' ? thing.name : undefined;
  const inputs = [analysis, pairing, lit, choices, isCondensed, showsPlumbing, isTrueScale, disk];
  if (!latest || !shallow(inputs, latest.inputs)) {
    const guide = guideTo(analysis);
    // A twin unfolds the volume that its drag will trouble.
    const invited = guide.side === 'twin' ? analysis.event(guide.invitation?.eventId ?? '') : undefined;
    const focus = disk ?? chain?.finding.volume ?? pairing?.first?.volume ?? invited?.volumes[0] ?? null;
    const lens: Lens = {
      choices: isCondensed ? unfiltered(choices) : choices,
      lit,
      focus,
      isTrueScale,
      condensed: isCondensed ? { showsPlumbing, invited: guide.invitation?.eventId } : undefined,
    };
    const scene = sceneOf(analysis, pairing?.other ?? null, lens);
    latest = { inputs, scene: { ...scene, lens, guide } };
  }
  return latest.scene;
}

function subscribe(notify: () => void): () => void {
  const stops = [useWorkbench, useCompare, useWhy, useLanes, useView].map((store) => store.subscribe(notify));
  return () => stops.forEach((stop) => stop());
}

export function useSteadyScene(): SteadyScene {
  return useSyncExternalStore(subscribe, steadyScene);
}
