import { useEffect, useState } from 'react';
import { wayBetween } from '../../../explain/diagram/travel.ts';
import type { Position } from '../../../judge/history/position.ts';
import type { Analysis } from '../../../judge/types.ts';
import { animate, prefersStillness } from '../../kit/motion.ts';

const TRAVEL_MS = 900;

function wayFor(analysis: Analysis, from: Position, to: Position) {
  if (from.index < to.index) return wayBetween(analysis, from, to);
  const back = analysis.events[to.index]?.atMs === to.atMs ? wayBetween(analysis, to, from) : null;
  return back && ((share: number) => back(1 - share));
}

/**
 * The place to draw while the picture follows a step. It passes through the run itself, so that every frame is a true
 * one. A scrub, another run and reduced motion cut.
 */
export function useTravel(analysis: Analysis, to: Position): Position {
  const [trip, setTrip] = useState({ analysis, to, way: wayFor(analysis, to, to), share: 1 });
  if (trip.to !== to || trip.analysis !== analysis) {
    const way = trip.analysis === analysis && !prefersStillness() ? wayFor(analysis, trip.to, to) : null;
    setTrip({ analysis, to, way, share: way ? 0 : 1 });
  }
  const { way, share } = trip;

  useEffect(() => {
    if (!way) return undefined;
    return animate(TRAVEL_MS, (next) =>
      setTrip((current) => (current.way === way ? { ...current, share: next } : current)),
    );
  }, [way]);

  return way && share < 1 && trip.to === to && trip.analysis === analysis ? way(share) : to;
}
