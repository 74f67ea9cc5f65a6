import type { CSSProperties } from 'react';
import type { Side } from '../../explain/compare/first-difference.ts';
import './side-mark.css';

export function SideMark({
  side,
  name,
  style,
}: {
  readonly side: Side;
  readonly name?: string;
  readonly style?: CSSProperties;
}) {
  return (
    <span className="side-mark" data-side={side} style={style}>
      {name ?? side}{' '}
    </span>
  );
}
