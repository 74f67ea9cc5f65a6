import { Crosshair, Info, MoveHorizontal, OctagonMinus, Wrench, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { FIRST_ENTRY } from '../../../library/first.ts';
import { nameOfFix } from '../../../library/fix.ts';
import { sameEdits } from '../../../library/likeness.ts';
import { isSameChoice, profileOf } from '../../../versions/profiles.ts';
import { dotSelector } from '../../kit/focus.ts';
import { LOW, ONE_COLUMN } from '../../kit/screens.ts';
import { useMedia } from '../../kit/useMedia.ts';
import { describeDrag } from '../../timeline/editing/describeDrag.ts';
import { moveTo } from '../../state/move.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { fixNote } from '../../state/fixState.ts';
import { guideTo } from '../../state/guide.ts';
import { knownEntryBehind } from '../../state/library.ts';
import { Offer } from './Offer.tsx';
import './guide.css';

const HOW_TO = {
  lanes:
    'Drag any dot to make it happen earlier or later: the whole run follows. Click one to see what it does.',
  cluster:
    'Press Play. Click anything in the picture to act on it, or drag a dot below to make it happen earlier or later.',
};

/** In one column, the timeline comes after a picture that fills the screen. A low window shows only its first lanes. */
function showDot(eventId: string): void {
  const dot = document.querySelector(`.plot ${dotSelector(eventId)}`);
  dot?.scrollIntoView({ block: 'center', inline: 'nearest' });
}

/** One line that says what to try next, or what the gesture under way is doing. */
export function HintBar() {
  const analysis = useWorkbench((state) => state.analysis);
  const drag = useWorkbench((state) => state.drag);
  const view = useWorkbench((state) => state.view);
  const holding = useView((state) => state.holding);
  const { entry, fix, invitation } = guideTo(analysis);
  const bug = entry?.bug;
  const mayHideDot = useMedia(view === 'cluster' ? ONE_COLUMN : LOW);

  if (drag) {
    const { text, blocked } = describeDrag(drag, analysis);
    return (
      <Hint icon={blocked ? OctagonMinus : MoveHorizontal} warning={blocked} text={text}>
        <span className="soft hint-end">
          <kbd>Esc</kbd> cancels
        </span>
      </Hint>
    );
  }
  if (holding !== null) {
    return (
      <Hint icon={Crosshair} text={`Click the dot that “${analysis.event(holding)?.label}” must wait for.`}>
        <Button variant="link" onClick={() => useView.setState({ holding: null })}>
          Cancel
        </Button>
      </Hint>
    );
  }
  if (bug?.fix && fix === 'on') {
    const plain = `The ${nameOfFix(bug.fix)} is on. To see what it changes in this run, compare it with the ${bug.fix.kind} off, under More above.`;
    return <Hint icon={Wrench} text={fixNote(analysis, bug) ?? plain} />;
  }
  if (invitation) {
    return (
      <Hint icon={MoveHorizontal} text={invitation.advice}>
        <Button variant="link" onClick={() => moveTo(invitation.eventId, invitation.targetMs)}>
          Do it for me
        </Button>
        {mayHideDot && (
          <Button variant="link" onClick={() => showDot(invitation.eventId)}>
            Show the dot
          </Button>
        )}
      </Hint>
    );
  }
  const { scenario } = analysis;
  if (bug && !isSameChoice(scenario, bug.twin) && sameEdits(scenario, bug.twin, bug.drag.event)) {
    const [reported, running] = [profileOf(bug.twin).title, profileOf(scenario).title];
    const cure = fix === 'built-in' ? `, which already has the ${bug.fix?.label} fix` : '';
    return (
      <Hint
        icon={Info}
        text={`The report is about ${reported}. These are the same steps on ${running}${cure}.`}
      />
    );
  }
  return (
    <Hint icon={MoveHorizontal} text={HOW_TO[view]}>
      {knownEntryBehind(scenario) && !bug && (
        <Offer lead="Seen enough?" scenario={FIRST_ENTRY.scenario}>
          See it go wrong
        </Offer>
      )}
    </Hint>
  );
}

interface HintProps {
  readonly icon: LucideIcon;
  readonly text: string;
  readonly warning?: boolean;
  readonly children?: ReactNode;
}

function Hint({ icon: Icon, text, warning, children }: HintProps) {
  return (
    <div className={warning ? 'hint hint-warning' : 'hint'} role="note" aria-label="Hint">
      <span className="hint-icon">
        <Icon size={12} strokeWidth={2.5} aria-hidden />
      </span>
      <p>{text}</p>
      {children}
    </div>
  );
}
