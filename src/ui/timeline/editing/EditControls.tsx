import type { EventExplanation } from '../../../explain/explain-event.ts';
import type { RunEvent } from '../../../judge/types.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useRested } from '../../state/restedStore.ts';
import { DurationField } from '../../kit/DurationField.tsx';
import { FaultMenu } from './FaultMenu.tsx';
import { HoldDialog } from './HoldDialog.tsx';
import { moveTo } from '../../state/move.ts';
import './editing.css';

interface EditControlsProps extends Pick<EventExplanation, 'faults'> {
  readonly event: RunEvent;
}

export function EditControls({ event, faults }: EditControlsProps) {
  return (
    <>
      <DelayControls event={event} />
      <div className="row">
        <HoldDialog event={event} />
        <FaultMenu event={event} kinds={faults} />
      </div>
    </>
  );
}

export function DelayField({ event }: { readonly event: RunEvent }) {
  const isHeld = useRested(({ analysis }) =>
    analysis.edits.some(
      ({ edit, status }) => edit.event === event.id && 'after' in edit && status === 'applied',
    ),
  );
  return (
    <DurationField
      label="Delay"
      signed
      valueMs={event.atMs - event.plannedMs}
      valueText={isHeld ? 'held' : undefined}
      onCommit={(shiftMs) => moveTo(event.id, event.plannedMs + shiftMs)}
    />
  );
}

/** For the selected event. */
export function DelayControls({ event }: { readonly event: RunEvent }) {
  return (
    <div className="row">
      <DelayField event={event} />
      <CommandButton id="earlier" iconOnly />
      <CommandButton id="later" iconOnly />
    </div>
  );
}
