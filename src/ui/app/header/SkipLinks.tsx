import { EVENT_STOP, focusOn } from '../../kit/focus.ts';
import { Button } from '../../kit/Button.tsx';
import { useView } from '../../state/viewStore.ts';

const PANEL_STOP = 'aside [role="tab"][aria-selected="true"]';

/** The first stops of the Tab key, seen only while they have the focus. Buttons, since the fragment holds the run. */
export function SkipLinks() {
  const asTable = useView((state) => state.asTable);
  return (
    <nav className="skip-links" aria-label="Skip">
      {!asTable && (
        <Button onClick={() => useView.setState({ asTable: true })}>Read the timeline as a table</Button>
      )}
      <Button onClick={() => focusOn(EVENT_STOP)}>Skip to the events</Button>
      <Button onClick={() => focusOn(PANEL_STOP)}>Skip to the side panel</Button>
    </nav>
  );
}
