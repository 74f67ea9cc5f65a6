import { group } from 'd3-array';
import { TERMS } from '../../kit/glossary/terms.ts';
import { useCloud } from '../../state/useCloud.ts';
import { Legend } from '../Legend.tsx';
import { COMMAND_LIST } from './commands.ts';
import { showChord } from '../../kit/keys.ts';
import './help.css';

const KEYED = group(
  COMMAND_LIST.filter(({ keys }) => keys.length > 0),
  (command) => command.group,
);

const GESTURES = [
  ['Move an event', 'Drag its dot'],
  ['Change a fault window', 'Drag it, or an end'],
  ['Scrub', 'Drag along the axis'],
  ['Zoom', `Pinch, or ${showChord('Mod')}+wheel`],
  ['Pan', 'Drag the background'],
  ['Zoom to a span', 'Double-click it'],
  ['Zoom to a range', 'Drag across the minimap'],
] as const;

export function HelpContents() {
  const { id } = useCloud();
  return (
    <>
      <div className="help">
        {[...KEYED].map(([heading, commands]) => (
          <section key={heading}>
            <h3 className="eyebrow">{heading}</h3>
            {commands.map(({ label, description, keys: [key = ''] }) => (
              <p key={label} className="help-line">
                {description ?? label} <kbd>{showChord(key)}</kbd>
              </p>
            ))}
          </section>
        ))}
        <section>
          <h3 className="eyebrow">With the pointer</h3>
          {GESTURES.map(([effect, gesture]) => (
            <p key={effect} className="help-line">
              {effect} <span className="soft">{gesture}</span>
            </p>
          ))}
        </section>
        <section>
          <h3 className="eyebrow">Legend</h3>
          <Legend />
        </section>
      </div>
      <h3 className="eyebrow">Glossary</h3>
      <dl className="help">
        {TERMS.filter(({ cloud = id }) => cloud === id).map(({ name, meaning }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="soft">{meaning}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
