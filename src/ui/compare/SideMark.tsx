import type { CSSProperties } from 'react';
import type { Side } from '../../explain/compare/first-difference.ts';
import './side-mark.css';

export function SideMark({ side, style }: { readonly side: Side; readonly style?: CSSProperties }) {
  return (
    <span className="side-mark" data-side={side} style={style}>
      {side}
    </span>
  );
}
