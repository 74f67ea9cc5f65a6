import { useEffect, useState, type RefObject } from 'react';

const WIDEST_PX = 300;

/** Shows the `data-preview` text of whichever mark is under the pointer. */
export function Preview({ within }: { readonly within: RefObject<SVGSVGElement | null> }) {
  const [shown, setShown] = useState<{ text: string; x: number; y: number } | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    const follow = ({ target, clientX: x, clientY: y, buttons }: PointerEvent) => {
      const mark = target instanceof Element && buttons === 0 ? target.closest('[data-preview]') : null;
      const text = mark?.getAttribute('data-preview');
      setShown(text ? { text, x, y } : null);
    };
    const hide = () => setShown(null);
    within.current?.addEventListener('pointermove', follow, options);
    for (const type of ['pointerleave', 'pointerdown', 'wheel'])
      within.current?.addEventListener(type, hide, options);
    window.addEventListener('keydown', hide, options);
    return () => listening.abort();
  }, [within]);

  if (!shown) return null;
  const left = Math.max(Math.min(shown.x + 12, window.innerWidth - WIDEST_PX), 0);
  return (
    <div className="tip preview" role="tooltip" style={{ left, top: shown.y + 20 }}>
      {shown.text}
    </div>
  );
}
