import type { Diagram, Machine } from '../../../../explain/diagram/types.ts';
import { machineFacts, sentenceOf, timerWords } from '../../../../explain/diagram/words.ts';
import { shortDevice } from '../../../../scenario/text.ts';
import { clamp, rounded } from '../../../kit/geometry/plotArea.ts';
import { firstThatFits } from '../../../kit/geometry/text.ts';
import { measure } from '../../../kit/measure.ts';
import { portOf } from '../layout/cables.ts';
import { bottomOf, INSET_PX, middleOf, type NodePlan } from '../layout/plan.ts';
import { fitted } from '../layout/words.ts';
import { ChipMark, Frame, ThingMark, TIMER_INDENT_PX, TimerMark, TITLE_SCALE } from './parts.tsx';

interface NodeMarkProps {
  readonly machine: Machine;
  readonly plan: NodePlan;
  readonly diagram: Diagram;
}

export function NodeMark(props: NodeMarkProps) {
  const { machine, plan, diagram } = props;
  const { name, isOff, isWell, status, kubelet, timer } = machine;
  const [left, room] = [plan.x + INSET_PX, plan.width - 2 * INSET_PX];
  const title = fitted([name], (room - measure(status.at(-1) ?? '', true) - 7) / TITLE_SCALE, measure, true);
  const titlePx = measure(title, true) * TITLE_SCALE + 7;
  const said = fitted(status, room - titlePx + 1, measure, true);
  const timerPx = timer ? measure(timerWords(timer, diagram.atMs), true) + TIMER_INDENT_PX : 0;
  return (
    <>
      <ThingMark
        thing={{ kind: 'node', name }}
        words={sentenceOf(machineFacts(machine, diagram))}
        isOff={isOff}
      >
        <Frame box={plan} />
        <text className="thing-title" x={left} y={plan.y + 18}>
          {title}
        </text>
        <text className="node-status strong" data-well={isWell} x={left + titlePx} y={plan.y + 18}>
          {said}
        </text>
        {timer && (
          <TimerMark
            timer={timer}
            atMs={diagram.atMs}
            x={left + room - timerPx}
            y={plan.y + 18}
            room={room - titlePx - measure(said, true) - 10}
          />
        )}
        {machine.pods.length === 0 && (
          <text className="thing-aside" x={left} y={(plan.seats[0]?.y ?? 0) + 14}>
            no pods
          </text>
        )}
        <text className="thing-aside" x={left} y={plan.kubelet.y + 14}>
          kubelet
        </text>
        <ChipMark chip={kubelet} box={plan.kubelet} />
        <Ports {...props} />
      </ThingMark>
      <Pods {...props} />
    </>
  );
}

/** A port shows the path that is in use there now, or else the first that the run gives it. */
function Ports({ machine: { name, watches }, plan, diagram }: NodeMarkProps) {
  const cables = diagram.cables.filter(({ node }) => node === name);
  const { kubelet } = plan;
  return plan.ports.map((port, index) => {
    const isHere = ({ device }: { readonly device: string }) => portOf(plan, device) === port;
    const cable = cables.find((each) => isHere(each) && !['ghost', 'lag', 'uncertain'].includes(each.kind));
    const watch = watches.find(isHere);
    const device = (cable ?? watch ?? cables.find(isHere))?.device ?? plan.cast.ports[index] ?? '';
    const x = rounded(middleOf(port));
    return (
      <g
        key={index}
        className="port"
        data-port={shortDevice(device)}
        data-plugged={cable !== undefined}
        data-watched={watch && (watch.isWrong ? 'wrongly' : 'rightly')}
      >
        {watch && (
          <path
            d={`M${clamp(x, kubelet.x + 8, kubelet.x + kubelet.width - 8)},${bottomOf(kubelet)}L${x},${port.y}`}
          />
        )}
        <rect x={rounded(port.x)} y={port.y} width={rounded(port.width)} height={port.height} rx={4} />
        <text x={x} y={port.y + 12}>
          {firstThatFits([shortDevice(device), device.slice(-2)], port.width - 2, measure)}
        </text>
      </g>
    );
  });
}

/** Pods beyond the last seat are counted in it. The node's own details name them. */
function Pods({ machine, plan: { cast, seats } }: NodeMarkProps) {
  const lastSeat = cast.seatCount > seats.length ? seats.length - 1 : Infinity;
  const seated = machine.pods.map((pod) => ({ pod, seat: cast.seats.get(pod.uid) ?? 0 }));
  const [more, box] = [seated.filter(({ seat }) => seat >= lastSeat).length, seats[lastSeat]];
  return (
    <>
      {seated.map(({ pod: { uid, name, status, tone }, seat }) => {
        const own = seat < lastSeat ? seats[seat] : undefined;
        return (
          own && (
            <ThingMark key={uid} thing={{ kind: 'pod', name: uid }} words={`Pod ${name}: ${status}.`}>
              <ChipMark
                chip={{
                  tone,
                  isWrong: false,
                  wordings: [
                    `pod ${name} · ${status}`,
                    `${name} · ${status}`,
                    ...(tone === 'wanted' ? [`${name} · waiting`] : []),
                    name,
                  ],
                }}
                box={own}
              />
              <Frame box={own} rx={4} />
            </ThingMark>
          )
        );
      })}
      {box && more > 0 && (
        <text className="thing-aside" x={box.x + 4} y={box.y + 14}>
          +{more} more
        </text>
      )}
    </>
  );
}
