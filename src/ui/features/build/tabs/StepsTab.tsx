import { formatTime } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { Menu } from '../../../kit/Menu.tsx';
import { useCloud } from '../../../state/useCloud.ts';
import { EditList } from '../EditList.tsx';
import { Section } from '../../../kit/Section.tsx';
import { useRested } from '../../../state/restedStore.ts';
import { useBuilder } from '../../../state/builderStore.ts';
import { KindItems } from '../forms/choices.tsx';
import { kindsOf } from '../../../state/changes/form.ts';
import { ItemList } from '../forms/ItemList.tsx';
import { isFaultKind } from '../forms/words.ts';

function startDrawing(kind: string): void {
  if (isFaultKind(kind)) useBuilder.setState({ drawing: kind });
}

export function StepsTab() {
  const edits = useRested((state) => state.analysis.edits);
  const { compute } = useCloud();
  const drawing = useBuilder((state) => state.drawing !== null);
  return (
    <>
      <PlayheadNote />
      <ItemList
        list="actions"
        title="Actions"
        empty="None. An action is something that you do, such as deleting a pod."
        adders={(add) => (
          <Menu label="Add an action">
            <KindItems options={kindsOf('actions')} onSelect={(verb) => add({ do: verb })} />
          </Menu>
        )}
      />
      <ItemList
        list="faults"
        title="Faults"
        empty="None. A fault window is a stretch of time in which something goes wrong."
        adders={(add) => (
          <>
            {drawing ? (
              <Button onClick={() => useBuilder.setState({ drawing: null })}>Stop drawing</Button>
            ) : (
              <Menu label="Draw a fault">
                <KindItems options={kindsOf('faults')} onSelect={startDrawing} />
              </Menu>
            )}
            <Menu label="Add a fault">
              <KindItems options={kindsOf('faults')} onSelect={(kind) => add({ kind })} />
            </Menu>
          </>
        )}
      />
      <Section title="Edits">
        {edits.length === 0 && (
          <p className="soft fine">
            None. Drag a dot to move its event, or click a dot on the {compute} lane to put a fault on that
            one call.
          </p>
        )}
        <EditList outcomes={edits} />
      </Section>
    </>
  );
}

function PlayheadNote() {
  const playheadMs = useRested((state) => state.playheadMs);
  return (
    <p className="soft fine">
      New steps go at the playhead, now <b>{formatTime(playheadMs)}</b>. Click the timeline to move it.
    </p>
  );
}
