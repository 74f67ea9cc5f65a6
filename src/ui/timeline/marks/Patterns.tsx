import { memo } from 'react';

const HATCHES = ['finding', 'stuck', 'fault', 'outage'] as const;
const ARROW_TONES = ['normal', 'trouble', 'selected'] as const;

export const Patterns = memo(function Patterns() {
  return (
    <defs>
      {HATCHES.map((name) => (
        <pattern
          key={name}
          id={`hatch-${name}`}
          className={`hatch hatch-${name}`}
          width={7}
          height={7}
          patternUnits="userSpaceOnUse"
          patternTransform={name === 'outage' ? 'rotate(-45)' : 'rotate(45)'}
        >
          <rect width={7} height={7} />
          <line x1={1} x2={1} y2={7} />
        </pattern>
      ))}
      {ARROW_TONES.map((tone) => (
        <marker
          key={tone}
          id={`head-${tone}`}
          className={`arrow-${tone}`}
          viewBox="0 -4 8 8"
          refX={7}
          markerWidth={tone === 'trouble' ? 9 : 7}
          markerHeight={tone === 'trouble' ? 9 : 7}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,-3.6L8,0L0,3.6Z" fill="currentColor" />
        </marker>
      ))}
    </defs>
  );
});
