import { max } from 'd3-array';
import type { Diagram, Party } from '../../../../explain/diagram/types.ts';
import { partyFacts, sentenceOf } from '../../../../explain/diagram/words.ts';
import { firstThatFits } from '../../../kit/geometry/text.ts';
import { measure } from '../../../kit/measure.ts';
import { BESIDE_TOP_PX, CHIP_PX, INSET_PX, ROW_PX, TITLE_PX, type PartyPlan } from '../layout/plan.ts';
import { ChipMark, Frame, ThingMark, TimerMark, TITLE_SCALE } from './parts.tsx';

interface PartyMarkProps {
  readonly party: Party;
  readonly box: PartyPlan;
  readonly diagram: Diagram;
}

export function PartyMark({ party, box, diagram }: PartyMarkProps) {
  const { kind, title, role, isDown, rows, timer } = party;
  const [left, room] = [box.x + INSET_PX, box.width - 2 * INSET_PX];
  const titlePx = measure(title, true) * TITLE_SCALE + 7;
  const indent = box.isBesideTitle ? titlePx + 6 : 0;
  const labelPx = indent + (max(rows, ({ label }) => (label ? measure(label) + 8 : 0)) ?? 0);
  const top = (row: number) => box.y + (box.isBesideTitle ? BESIDE_TOP_PX : TITLE_PX) + row * ROW_PX;
  return (
    <ThingMark thing={{ kind, name: '' }} words={sentenceOf(partyFacts(party, diagram))} isOff={isDown}>
      <Frame box={box} />
      <text className="thing-title" x={left} y={box.y + 18}>
        {title}
      </text>
      <text className="thing-aside" x={left + titlePx} y={box.y + 18}>
        {!box.isBesideTitle && firstThatFits([isDown ? 'stopped' : role], room - titlePx, measure)}
      </text>
      {rows.map(({ label, chip }, row) => (
        <g key={label}>
          <text className="thing-aside" x={left + indent} y={top(row) + 14}>
            {label}
          </text>
          <ChipMark
            chip={chip}
            box={{ x: left + labelPx, y: top(row), width: room - labelPx, height: CHIP_PX }}
          />
        </g>
      ))}
      {timer && (
        <TimerMark timer={timer} atMs={diagram.atMs} x={left} y={top(rows.length) + 12} room={room} />
      )}
    </ThingMark>
  );
}
