import { verdictWord } from '../../../../judge/summary/verdict-title.ts';
import { useEffect } from 'react';
import { describeWindow } from '../../../../search/words.ts';
import { rounded, type Extent } from '../../../kit/geometry/plotArea.ts';
import { useWindows } from '../../../state/windowsStore.ts';
import { intervalAttributes } from '../../../timeline/gestures/target.ts';
import { laneFor } from '../../../timeline/lanes/actorPlan.ts';
import type { StripProps } from '../RaceStrip.tsx';
import { followSelection } from './followSelection.ts';
import { layoutStrip } from './stripLayout.ts';
import './windows.css';

const HEIGHT_PX = { plain: 15, narrow: 27 };

function bar({ left, right }: Extent, y: number, height: number) {
  return { x: rounded(left), y: y - height / 2, width: rounded(right - left), height };
}

/** Along the selected event's lane: the verdict that each landing time would give. */
export function Strip({ rows, area }: StripProps) {
  useEffect(followSelection, []);
  const { actor, result } = useWindows();
  const actors = rows.map((row) => row.actor);
  const lane = laneFor(actor, actors);
  const row = rows.find((each) => each.actor.id === lane);
  if (!result || !row) return null;

  const { windows, done } = result;
  return (
    <g className="race-strip" data-done={done} aria-hidden>
      {layoutStrip(windows, row, area).map(({ window, left, right, isNarrow, label }) => (
        <g
          key={window.fromMs}
          data-verdict={window.verdict}
          data-preview={`If it lands here, the verdict is ${verdictWord(window.verdict)}\n${describeWindow(window, windows)}`}
          {...intervalAttributes({ fromMs: window.fromMs, untilMs: window.toMs + 1 })}
        >
          <rect {...bar({ left, right }, row.y, isNarrow ? HEIGHT_PX.narrow : HEIGHT_PX.plain)} />
          {label?.isBeside && (
            <rect className="race-strip-tag" {...bar(label, row.y, HEIGHT_PX.plain)} rx={7} />
          )}
          {label && (
            <text x={rounded((label.left + label.right) / 2)} y={row.y}>
              {label.text}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
