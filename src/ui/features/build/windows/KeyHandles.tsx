import { useRef, useState, type KeyboardEvent } from 'react';
import type { Interval } from '../../../../judge/types.ts';
import { LIMITS } from '../../../../scenario/limits.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { useWorkbench } from '../../../state/store.ts';
import { clamp } from '../../../kit/geometry/plotArea.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import { reveal } from '../../../timeline/viewport.ts';
import { useView } from '../../../state/viewStore.ts';
import { attemptOrNotify } from '../../../state/attempt.ts';
import { showWindowForm } from '../../../state/builderStore.ts';
import { windowInRun, withWindow } from '../../../state/changes/windows.ts';
import type { WindowsProps } from '../FaultWindows.tsx';
import { Readout } from './captions.tsx';
import { keyed, PARTS, timeOf, type Part } from './reshape.ts';

const NAMES: Readonly<Record<Part, string>> = { whole: 'Window', from: 'Start', until: 'End' };
const STEPS = '← → 1 s, with Shift 10 s';
const HELP: Readonly<Record<Part, string>> = {
  whole: `move it: ${STEPS}`,
  from: `move its start: ${STEPS}`,
  until: `move its end: ${STEPS}, End for ever`,
};
const RING_PX = 5;

export function handleId(index: number, part: Part): string {
  return `window-${index}-${part}`;
}

function keepInView(window: Interval, part: Part): void {
  const ms = timeOf(window, part);
  if (ms !== null && useView.getState().range) reveal(ms);
}

export interface NamedWindow extends Interval {
  readonly index: number;
  readonly label: string;
}

interface KeyHandlesProps extends WindowsProps {
  readonly window: NamedWindow;
  readonly y: number;
}

/**
 * A window and its two ends, as sliders. They take no pointer, so a click on a window leaves the arrow keys stepping
 * through the run. They are there even when the window is out of view, so that it cannot take the focus with it.
 */
export function KeyHandles({ rows, area, window, y }: KeyHandlesProps) {
  const { index, label } = window;
  const [focused, setFocused] = useState<Part>();
  const madeByThisKey = useRef<Scenario>(null);

  const onKeyDown = (part: Part, press: KeyboardEvent) => {
    const { analysis, drag, edit, amend } = useWorkbench.getState();
    if (drag || press.altKey || press.ctrlKey || press.metaKey) return;
    if (press.key === 'Enter') return showWindowForm(index);
    const next = keyed(windowInRun(analysis, index), part, press.key, press.shiftKey);
    if (!next) return;
    press.preventDefault();
    const held = press.repeat && madeByThisKey.current === analysis.scenario;
    attemptOrNotify(() => withWindow(analysis, index, next), held ? amend : edit);
    const { scenario } = useWorkbench.getState();
    madeByThisKey.current = held || scenario !== analysis.scenario ? scenario : null;
    keepInView(next, part);
  };

  const xOf = (ms: number | null) =>
    clamp(area.scale.x(ms ?? LIMITS.virtualTimeMs), RING_PX, area.width - RING_PX);
  return (
    <>
      {PARTS.map((part) => {
        const left = xOf(timeOf(window, part));
        const right = part === 'whole' ? xOf(window.untilMs) : left;
        return (
          <rect
            key={part}
            id={handleId(index, part)}
            className="window-key"
            role="slider"
            tabIndex={0}
            aria-label={`${NAMES[part]} of “${label}”`}
            aria-valuemin={0}
            aria-valuemax={LIMITS.virtualTimeMs}
            aria-valuenow={timeOf(window, part) ?? LIMITS.virtualTimeMs}
            aria-valuetext={describeInterval(window)}
            x={left - RING_PX}
            y={y - 13}
            width={right - left + 2 * RING_PX}
            height={26}
            rx={4}
            onFocus={() => {
              setFocused(part);
              keepInView(window, part);
            }}
            onBlur={() => setFocused(undefined)}
            onKeyDown={(press) => onKeyDown(part, press)}
          />
        );
      })}
      {focused && <Readout help={HELP[focused]} {...{ rows, area, window }} />}
    </>
  );
}
