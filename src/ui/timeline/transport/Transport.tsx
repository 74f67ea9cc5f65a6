import { Pause } from 'lucide-react';
import { formatCount } from '../../../scenario/text.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { Minimap } from './Minimap.tsx';
import { usePlayback } from './playback.ts';
import { eventsPassed } from './position.ts';
import './transport.css';

export function Transport() {
  usePlayback();
  const playing = useView((state) => state.playing);
  const asTable = useView((state) => state.asTable);
  return (
    <footer className="transport">
      <div className="transport-buttons">
        <CommandButton id="start" iconOnly />
        <CommandButton id="back" />
        <CommandButton id="play" variant="primary" {...(playing && { icon: Pause, label: 'Pause' })} />
        <CommandButton id="step" />
        <CommandButton id="end" iconOnly />
        <CommandButton id="previousDisagreement" iconOnly />
        <CommandButton id="nextDisagreement" />
        <Counter />
        <CommandButton id="undo" variant="quiet" iconOnly />
        <CommandButton id="redo" variant="quiet" iconOnly />
        <CommandButton id="reset" variant="quiet" />
        <CommandButton id="zoomOut" variant="quiet" iconOnly />
        <CommandButton id="zoomIn" variant="quiet" iconOnly />
        <CommandButton id="fit" variant="quiet" />
        <CommandButton id="table" iconOnly aria-pressed={asTable} />
        <CommandButton id="help" iconOnly />
      </div>
      <Minimap />
    </footer>
  );
}

function Counter() {
  const passed = formatCount(useWorkbench(eventsPassed));
  const total = formatCount(useWorkbench((state) => state.analysis.events.length));
  return (
    <span className="counter soft">
      Event {passed} of {total}
    </span>
  );
}
