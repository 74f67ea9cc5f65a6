import { useMemo, type ComponentType } from 'react';
import type { Cast } from '../../../../explain/diagram/cast.ts';
import type { Diagram } from '../../../../explain/diagram/types.ts';
import { foldedWords } from '../../../../explain/diagram/words.ts';
import type { RunEvent } from '../../../../judge/types.ts';
import { measure } from '../../../kit/measure.ts';
import { Patterns } from '../../../timeline/marks/Patterns.tsx';
import { layoutCables } from '../layout/cables.ts';
import type { Fitted } from '../layout/fit.ts';
import { layoutMessages, PILL_PADDING_PX, PILL_PX } from '../layout/messages.ts';
import { INSET_PX, type Box, type ZonePlan } from '../layout/plan.ts';
import { fitted } from '../layout/words.ts';
import { DiskMark } from './DiskMark.tsx';
import { NodeMark } from './NodeMark.tsx';
import { Frame, PointingAt, pressable, ThingMark, type Pointing } from './parts.tsx';
import { PartyMark } from './PartyMark.tsx';
import './drawing.css';

interface DrawingProps extends Fitted, Pointing {
  readonly cast: Cast;
  readonly diagram: Diagram;
  readonly onMessage?: (event: RunEvent) => void;
  readonly Pointer?: ComponentType;
}

/** Draws a diagram on its plan. It reads no store. */
export function Drawing({ cast, diagram, plan, scale, chosen, onChoose, onMessage, Pointer }: DrawingProps) {
  const pointing = useMemo(() => ({ chosen, onChoose }), [chosen, onChoose]);
  const { paths, labels } = layoutCables(diagram, plan, measure);
  const hasParties = plan.parties.size > 0;
  const pills = hasParties ? layoutMessages(diagram.messages, plan, measure) : [];
  const about = diagram.focus !== null ? ` about volume ${diagram.focus}` : '';
  return (
    <svg
      className="cluster-drawing"
      width={Math.floor(plan.width * scale)}
      height={Math.floor(plan.height * scale)}
      viewBox={`0 0 ${plan.width} ${plan.height}`}
      {...(onChoose ? { role: 'group', 'aria-label': 'The cluster' } : { 'aria-hidden': true })}
    >
      <Patterns />
      {hasParties && (
        <text className="cluster-heading strong" x={14} y={13}>
          {fitted([`What Kubernetes believes${about}`], plan.width - 28, measure, true)}
        </text>
      )}
      {plan.zones.map((zone, index) => (
        <ZoneMark key={zone.name} zone={zone} isFirst={index === 0} cloud={diagram.cloud} />
      ))}
      {pills.map(
        ({ wire, message: { event, from } }) =>
          wire && (
            <path
              key={event.id}
              className="wire"
              d={wire}
              markerEnd={from ? 'url(#head-selected)' : undefined}
            />
          ),
      )}
      {paths.map(({ cable: { volume, node, kind }, path }) => (
        <path key={`${volume} ${node}`} className="cable" data-cable={kind} d={path} />
      ))}
      <PointingAt value={pointing}>
        {diagram.parties.map((party) => {
          const box = plan.parties.get(party.kind);
          return box && <PartyMark key={party.kind} {...{ party, box, diagram }} />;
        })}
        {plan.zones.map(({ name, nodes, disks }) => (
          <g key={name}>
            {nodes.map((own) => {
              const machine = diagram.machines.find((each) => each.name === own.cast.name);
              return machine && <NodeMark key={machine.name} plan={own} {...{ machine, diagram }} />;
            })}
            {disks.map((own) => {
              const disk = diagram.disks.find(({ volume }) => volume === own.volume);
              return disk && <DiskMark key={disk.volume} plan={own} {...{ disk, diagram }} />;
            })}
          </g>
        ))}
        {plan.folded && <FoldedMark box={plan.folded} lines={foldedWords(cast.folded)} />}
      </PointingAt>
      {labels.map(({ key, kind, text, left, y }) => (
        <text key={key} className="cable-label strong" data-cable={kind} x={left} y={y}>
          {text}
        </text>
      ))}
      {pills.map(({ message: { event, progress }, text, left, right }) => (
        <g
          key={event.id}
          className="message"
          data-message={event.id}
          data-tone={event.tone}
          data-arrived={progress === 1}
          {...pressable(
            `${progress === 1 ? 'Just now' : 'On its way'}: ${event.label}`,
            onMessage && (() => onMessage(event)),
          )}
        >
          <rect
            x={left}
            y={plan.stripY - PILL_PX / 2}
            width={right - left}
            height={PILL_PX}
            rx={PILL_PX / 2}
          />
          <text className="strong" x={left + PILL_PADDING_PX} y={plan.stripY + 4}>
            {text}
          </text>
        </g>
      ))}
      {Pointer && <Pointer />}
    </svg>
  );
}

function ZoneMark({
  zone: { name, x, y, width, height },
  isFirst,
  cloud,
}: {
  readonly zone: ZonePlan;
  readonly isFirst: boolean;
  readonly cloud: string;
}) {
  const wordings = [
    `What is true in ${cloud}, zone ${name}`,
    `What is true, zone ${name}`,
    `zone ${name}`,
    name,
  ];
  return (
    <g className="zone">
      <rect {...{ x, y, width, height }} rx={12} />
      <text className="cluster-heading strong" x={x + INSET_PX} y={y + 16}>
        {fitted(wordings.slice(isFirst ? 0 : 2), width - 2 * INSET_PX, measure, true)}
      </text>
    </g>
  );
}

function FoldedMark({ box, lines }: { readonly box: Box; readonly lines: readonly string[] }) {
  return (
    <ThingMark thing={{ kind: 'folded', name: '' }} words={`Not drawn: ${lines.join(', ')}.`}>
      <Frame box={box} rx={12} />
      {lines.map((line, index) => (
        <text
          key={line}
          className="thing-aside"
          x={box.x + INSET_PX}
          y={box.y + box.height / 2 + (index + 0.7 - lines.length / 2) * 17}
        >
          {line}
        </text>
      ))}
    </ThingMark>
  );
}
