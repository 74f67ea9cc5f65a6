import { flushSync } from 'react-dom';
import { useInitialFocus } from '../../../kit/focus.ts';
import { useWorkbench } from '../../../state/store.ts';
import { attemptOrNotify } from '../../../state/attempt.ts';
import { showWindowForm } from '../../../state/builderStore.ts';
import { withNewItem } from '../../../state/changes/fresh.ts';
import type { WindowsProps } from '../FaultWindows.tsx';
import { kindTitle } from '../forms/words.ts';
import { Caption, lanesBox } from './captions.tsx';
import { handleId } from './KeyHandles.tsx';

/** The keyboard's way to draw: the window starts at the playhead, and its end is left in hand. */
function beginAtPlayhead(kind: string): void {
  const { analysis, playheadMs } = useWorkbench.getState();
  const index = analysis.scenario.faults.length;
  flushSync(() => {
    if (attemptOrNotify(() => withNewItem(analysis, 'faults', playheadMs, { kind }))) showWindowForm(index);
  });
  document.getElementById(handleId(index, 'until'))?.focus();
}

interface SurfaceProps extends WindowsProps {
  readonly kind: string;
  readonly prompt: boolean;
}

/** While a window waits to be drawn, all the actors' lanes take the drag. */
export function Surface({ rows, area, kind, prompt }: SurfaceProps) {
  // The focus also scrolls to the lanes, which many volumes push out of view.
  const surface = useInitialFocus<SVGRectElement>();
  const { y, height } = lanesBox(rows);
  const text = `${kindTitle(kind)}: drag sideways here, or press Enter to start at the playhead. Esc cancels.`;
  return (
    <>
      <rect
        ref={surface}
        className="window-surface"
        role="button"
        tabIndex={0}
        aria-label={text}
        x={1}
        y={y}
        width={area.width - 2}
        height={height - 1}
        rx={6}
        onKeyDown={(press) => {
          if (press.key !== 'Enter' && press.key !== ' ') return;
          press.preventDefault();
          beginAtPlayhead(kind);
        }}
      />
      {prompt && <Caption x={area.width / 2} {...{ rows, area, text }} />}
    </>
  );
}
