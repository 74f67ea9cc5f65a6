import type { RunEvent } from '../../../judge/types.ts';
import { faultEditOf, withFault, withoutEdit } from '../../../scenario/edits.ts';
import type { EventFault } from '../../../scenario/types.ts';
import { Menu } from '../../kit/Menu.tsx';
import { MenuItem } from '../../kit/MenuPopup.tsx';
import { useRested } from '../../state/restedStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { DurationField } from '../../kit/DurationField.tsx';
import { removeOnPurpose } from '../../state/editNotices.ts';

const FAULTS: Readonly<Record<EventFault['kind'], { title: string; detail: string; fault: EventFault }>> = {
  throttle: { title: 'Throttle', detail: 'EC2 refuses every try', fault: { kind: 'throttle' } },
  'stale-read': {
    title: 'Stale read',
    detail: 'EC2 answers from older state',
    fault: { kind: 'stale-read', lagMs: 3000 },
  },
  'lost-reply': {
    title: 'Lost reply',
    detail: 'The cloud acts, but is not heard',
    fault: { kind: 'lost-reply' },
  },
  'unmount-fails': { title: 'Unmount fails', detail: 'The mount stays', fault: { kind: 'unmount-fails' } },
};

interface FaultMenuProps {
  readonly event: RunEvent;
  readonly kinds: readonly EventFault['kind'][];
}

export function FaultMenu({ event, kinds }: FaultMenuProps) {
  const scenario = useRested((state) => state.scenario);
  const edit = faultEditOf(scenario, event.id);
  const current = edit?.enabled ? edit.fault : undefined;
  if (kinds.length === 0 && !edit) return null;
  const apply = (fault: EventFault) => useWorkbench.getState().edit(withFault(scenario, event.id, fault));
  const remove = () => useWorkbench.getState().edit(withoutEdit(scenario, edit));

  return (
    <>
      <Menu label={current ? `Fault: ${FAULTS[current.kind].title.toLowerCase()}` : 'Fault'}>
        <MenuItem current={!current} onSelect={() => current && removeOnPurpose(remove)}>
          None
        </MenuItem>
        {kinds.map((kind) => (
          <MenuItem
            key={kind}
            current={kind === current?.kind}
            detail={FAULTS[kind].detail}
            onSelect={() => apply(kind === current?.kind ? current : FAULTS[kind].fault)}
          >
            {FAULTS[kind].title}
          </MenuItem>
        ))}
      </Menu>
      {current?.kind === 'stale-read' && (
        <DurationField
          label="Stale by"
          valueMs={current.lagMs}
          onCommit={(lagMs) => apply({ ...current, lagMs })}
        />
      )}
    </>
  );
}
