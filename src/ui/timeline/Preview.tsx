import { useState, type RefObject } from 'react';
import { useListener } from '../kit/useListener.ts';

const WIDEST_PX = 300;

/** Shows the `data-preview` text of whichever mark is under the pointer. */
export function Preview({ within }: { readonly within: RefObject<SVGSVGElement | null> }) {
  const [shown, setShown] = useState<{ text: string; x: number; y: number } | null>(null);

  const follow = ({ target, clientX: x, clientY: y, buttons }: PointerEvent) => {
    const mark = target instanceof Element && buttons === 0 ? target.closest('[data-preview]') : null;
    const text = mark?.getAttribute('data-preview');
    setShown(text ? { text, x, y } : null);
  };
  const hide = () => setShown(null);
  useListener(within, 'pointermove', follow);
  useListener(within, 'pointerleave', hide);
  useListener(within, 'pointerdown', hide);
  useListener(within, 'wheel', hide, { passive: true });
  useListener(window, 'keydown', hide);

  if (!shown) return null;
  const left = Math.max(Math.min(shown.x + 12, window.innerWidth - WIDEST_PX), 0);
  return (
    <div className="tip preview" role="tooltip" style={{ left, top: shown.y + 20 }}>
      {shown.text}
    </div>
  );
}
