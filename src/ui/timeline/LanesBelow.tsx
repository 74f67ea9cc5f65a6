import { ArrowDown } from 'lucide-react';
import { useState, type RefObject } from 'react';
import { counted } from '../../scenario/text.ts';
import { Button } from '../kit/Button.tsx';
import { useListener } from '../kit/useListener.ts';
import { AXIS_PX } from './Axis.tsx';
import type { ActorSection } from './layout/actors.ts';

interface LanesBelowProps {
  readonly scroller: RefObject<HTMLElement | null>;
  /** The height in view, below the axis. */
  readonly height: number;
  readonly actors: ActorSection;
}

/** Says that event lanes are out of sight, which a thin scroll bar does not, and goes to them. */
export function LanesBelow({ scroller, height, actors: { top, lineYs } }: LanesBelowProps) {
  const [scrollTop, setScrollTop] = useState(0);
  useListener(scroller, 'scroll', () => setScrollTop(scroller.current?.scrollTop ?? 0));

  const count = lineYs.filter((y) => y > scrollTop + height).length;
  if (count === 0) return null;
  const next = scrollTop < Math.floor(top) ? top : scrollTop + height - 2 * AXIS_PX;
  return (
    <div className="lanes-below">
      <Button icon={ArrowDown} onClick={() => scroller.current?.scrollTo({ top: next })}>
        {counted(count, 'more lane')}
      </Button>
    </div>
  );
}
