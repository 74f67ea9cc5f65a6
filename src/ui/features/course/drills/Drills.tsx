import { useMemo } from 'react';
import { describeFailure } from '../../../state/shared-state.ts';
import { Debrief } from './Debrief.tsx';
import { DrillList } from './DrillList.tsx';
import { DrillMaker } from './DrillMaker.tsx';
import { OnCall } from './OnCall.tsx';
import { drillAt, type DrillPlace } from './places.ts';
import { useShift } from './useShift.ts';
import './drills.css';

export function Drills({ name, seed }: { readonly name?: string; readonly seed?: string }) {
  const place = useMemo(() => {
    try {
      return name === undefined || name === 'new' ? undefined : drillAt(name, seed);
    } catch (error) {
      return describeFailure('the link', error);
    }
  }, [name, seed]);
  if (name === 'new') return <DrillMaker />;
  return typeof place === 'object' ? (
    <DrillPage {...place} address={`${name}/${seed}`} />
  ) : (
    <DrillList problem={place} />
  );
}

function DrillPage({ address, ...place }: DrillPlace & { readonly address: string }) {
  const shift = useShift(place.drill, address);
  return shift.isOver ? <Debrief {...place} shift={shift} /> : <OnCall {...place} shift={shift} />;
}
