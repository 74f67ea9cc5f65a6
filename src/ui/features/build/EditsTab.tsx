import { SWITCH_MEANINGS } from '../../../versions/switch-meanings.ts';
import { SWITCH_NAMES } from '../../../versions/switches.ts';
import { openBuilder } from '../../state/builderStore.ts';
import { Button } from '../../kit/Button.tsx';
import { useRested } from '../../state/restedStore.ts';
import { EditList } from './EditList.tsx';
import { Section } from '../../kit/Section.tsx';

export function EditsTab() {
  const edits = useRested((state) => state.analysis.edits);
  const switches = useRested((state) => state.scenario.switches);
  const overridden = SWITCH_NAMES.filter((name) => name in switches);
  return (
    <>
      {edits.length === 0 && <p className="soft">No edits. Drag a dot, and the change is listed here.</p>}
      <EditList outcomes={edits} />
      {overridden.length > 0 && (
        <Section title="Switches set over the profile">
          {overridden.map((name) => (
            <p key={name}>
              <code>{name}</code> <span className="tag">{switches[name] ? 'on' : 'off'}</span>
              <br />
              <span className="soft">{SWITCH_MEANINGS[name]}.</span>
            </p>
          ))}
          <div>
            <Button variant="link" onClick={() => openBuilder('switches')}>
              Change the switches
            </Button>
          </div>
        </Section>
      )}
    </>
  );
}
