import { memo } from 'react';
import type { RunEvent } from '../../analysis/types.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useWorkbench } from '../store.ts';
import { DurationField } from './DurationField.tsx';
import { FaultMenu } from './FaultMenu.tsx';
import { HoldDialog } from './HoldDialog.tsx';
import { moveTo } from './move.ts';
import './editing.css';

export function EditControls({ event }: { readonly event: RunEvent }) {
  const steady = useWorkbench(({ drag }) => drag?.analysis.event(event.id));
  return (
    <>
      <DelayControls event={event} />
      <Menus event={steady ?? event} />
    </>
  );
}

/** For the selected event. */
export function DelayControls({ event }: { readonly event: RunEvent }) {
  return (
    <div className="row">
      <DurationField
        label="Delay"
        signed
        valueMs={event.atMs - event.plannedMs}
        onCommit={(shiftMs) => moveTo(event.id, event.plannedMs + shiftMs)}
      />
      <CommandButton id="earlier" iconOnly />
      <CommandButton id="later" iconOnly />
    </div>
  );
}

// Memoised, because the panel is drawn again on every move of a drag and menus are costly.
const Menus = memo(function Menus({ event }: { readonly event: RunEvent }) {
  const analysis = useWorkbench((state) => state.drag?.analysis ?? state.analysis);
  return (
    <div className="row">
      <HoldDialog event={event} />
      <FaultMenu event={event} kinds={analysis.explain(event).faults} />
    </div>
  );
});
