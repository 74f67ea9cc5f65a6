import { Pause } from 'lucide-react';
import { stepsOf } from '../../../judge/lanes/telling.ts';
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
  const inLanes = useWorkbench(({ view }) => view === 'lanes');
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
      {inLanes && <Minimap />}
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

/** Counts what Step stops at. */
export function Counter() {
  const analysis = useWorkbench((state) => state.analysis);
  const passed = useWorkbench(eventsPassed);
  const inCluster = useWorkbench(({ view }) => view === 'cluster');
  const showsPlumbing = useView((state) => state.showsPlumbing);
  const steps = inCluster && !showsPlumbing ? stepsOf(analysis) : null;
  const [noun, done, total] = steps
    ? ['Step', steps.filter(({ index }) => index < passed).length, steps.length]
    : ['Event', passed, analysis.events.length];
  return (
    <span className="counter soft">
      {noun} {formatCount(done)} of {formatCount(total)}
    </span>
  );
}
