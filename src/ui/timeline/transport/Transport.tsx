import { Pause } from 'lucide-react';
import { formatCount } from '../../../scenario/text.ts';
import { useFocusReturn } from '../../kit/focus.ts';
import { MoreMenu } from '../../kit/Menu.tsx';
import { onFirstInput } from '../../kit/onDemand.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import type { CommandId } from '../commands/commands.ts';
import { useUsable } from '../commands/useUsable.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { Minimap } from './Minimap.tsx';
import { usePlayback } from './playback.ts';
import { eventsPassed } from './position.ts';
import './transport.css';

const PlayerItems = onFirstInput(async () => (await import('./PlayerItems.tsx')).PlayerItems);

export function Transport() {
  usePlayback();
  const playing = useView((state) => state.playing);
  return (
    <footer className="transport">
      <div className="transport-buttons">
        <CommandButton id="back" />
        <CommandButton id="play" variant="primary" {...(playing && { icon: Pause, label: 'Pause' })} />
        <CommandButton id="step" />
        <CommandButton id="nextDisagreement" />
        <Counter />
        <div className="transport-extras">
          <WhileUsable id="fit" />
          <WhileUsable id="reset" />
          <WhileUsable id="undo" />
          <MoreMenu of="player controls">
            <PlayerItems />
          </MoreMenu>
        </div>
      </div>
      <Minimap />
    </footer>
  );
}

/** Its place is kept while it is away, so that no other button slides under a pointer that is still clicking. */
function WhileUsable({ id }: { readonly id: CommandId }) {
  return <span className="transport-place">{useUsable(id) && <Passing id={id} />}</span>;
}

function Passing({ id }: { readonly id: CommandId }) {
  useFocusReturn('.transport [aria-haspopup="menu"]');
  return <CommandButton id={id} variant="quiet" icon={undefined} />;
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
