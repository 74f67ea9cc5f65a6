import type { KeyboardEvent, ReactNode } from 'react';
import { createContext, use } from 'react';
import { isSameThing, type Chip, type Thing, type Timer } from '../../../../explain/diagram/types.ts';
import { timerWords } from '../../../../explain/diagram/words.ts';
import { podName } from '../../../../model/api-server/pod-identity.ts';
import { clamp, rounded } from '../../../kit/geometry/plotArea.ts';
import { measure } from '../../../kit/measure.ts';
import type { Box } from '../layout/plan.ts';
import { fitted } from '../layout/words.ts';

const CHIP_PADDING_PX = 7;
const RING_RADIUS = 5;
export const TIMER_INDENT_PX = 17;
/** A title is set this much larger than the labels that `measure` knows. */
export const TITLE_SCALE = 13 / 11.5;

export interface Pointing {
  readonly chosen: Thing | null;
  /** Without it, the picture is only to be looked at. */
  readonly onChoose?: (thing: Thing) => void;
}

export const PointingAt = createContext<Pointing>({ chosen: null });

export function pressable(name: string, onPress: (() => void) | undefined) {
  const onKeyDown = (press: KeyboardEvent) => {
    if (press.key !== 'Enter' && press.key !== ' ') return;
    press.preventDefault();
    onPress?.();
  };
  return onPress && { role: 'button', tabIndex: 0, 'aria-label': name, onClick: onPress, onKeyDown };
}

interface ThingMarkProps {
  readonly thing: Thing;
  /** What it is, for its tip and for screen readers. */
  readonly words: string;
  readonly isOff?: boolean;
  readonly children: ReactNode;
}

export function ThingMark({ thing, words, isOff, children }: ThingMarkProps) {
  const { chosen, onChoose } = use(PointingAt);
  return (
    <g
      className={`thing thing-${thing.kind}`}
      data-thing={thing.name === '' ? thing.kind : `${thing.kind}/${podName(thing.name)}`}
      data-off={isOff || undefined}
      aria-pressed={onChoose && isSameThing(chosen, thing)}
      {...pressable(words, onChoose && (() => onChoose(thing)))}
    >
      {onChoose && <title>{words}</title>}
      {children}
    </g>
  );
}

export function Frame({ box: { x, y, width, height }, rx = 9 }: { readonly box: Box; readonly rx?: number }) {
  return <rect className="thing-frame" {...{ x, y, width, height, rx }} />;
}

export function ChipMark({
  chip: { wordings, tone, isWrong },
  box,
}: {
  readonly chip: Chip;
  readonly box: Box;
}) {
  const { x, y, width, height } = box;
  const said = isWrong ? wordings.map((words) => `≠ ${words}`) : wordings;
  return (
    <g className={`chip span-${isWrong ? 'finding' : tone}`}>
      <rect {...{ x, y, width, height }} rx={4} />
      <text className={isWrong ? 'strong' : undefined} x={x + CHIP_PADDING_PX} y={y + 14}>
        {fitted(said, width - 2 * CHIP_PADDING_PX + 3, measure, isWrong)}
      </text>
    </g>
  );
}

interface TimerMarkProps {
  readonly timer: Timer;
  readonly atMs: number;
  readonly x: number;
  /** Its baseline. */
  readonly y: number;
  readonly room: number;
}

/** A ring that empties, and what comes when it has. It is left out rather than cut. */
export function TimerMark({ timer, atMs, x, y, room }: TimerMarkProps) {
  const text = timerWords(timer, atMs);
  if (measure(text, true) + TIMER_INDENT_PX > room) return null;
  const around = 2 * Math.PI * RING_RADIUS;
  const left = clamp((timer.dueMs - atMs) / (timer.dueMs - timer.fromMs), 0, 1);
  const centre = { cx: x + RING_RADIUS + 1, cy: y - 4, r: RING_RADIUS };
  return (
    <g className="timer">
      <circle {...centre} />
      <circle
        className="timer-left"
        {...centre}
        strokeDasharray={`${rounded(around * left)} ${rounded(around)}`}
        transform={`rotate(-90 ${centre.cx} ${centre.cy})`}
      />
      <text className="strong" x={x + TIMER_INDENT_PX} y={y}>
        {text}
      </text>
    </g>
  );
}
