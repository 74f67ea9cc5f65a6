import { useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import { outlinesOf, sparedBeside, type Outline } from './outlines.ts';
import { useStage } from './stage.ts';

interface Lighting {
  readonly ringed: readonly Outline[];
  readonly spared: readonly Outline[];
}

/** Rings what the lesson points at in the picture, and dims the rest. */
export function Pointer() {
  const targets = useStage((stage) => stage.targets);
  const [{ ringed, spared }, setLighting] = useState<Lighting>({ ringed: [], spared: [] });
  const own = useRef<SVGGElement>(null);
  const mask = useId();

  // It is drawn whenever the picture is, and any mark may then have come, gone or moved.
  // oxlint-disable-next-line react-hooks/exhaustive-deps
  useLayoutEffect(() => {
    const picture = own.current?.ownerSVGElement;
    if (!picture) return;
    const found = {
      ringed: targets.flatMap((target) => outlinesOf(target, picture)),
      spared: sparedBeside(targets, picture),
    };
    if (JSON.stringify(found) !== JSON.stringify({ ringed, spared })) setLighting(found);
  });

  // On a phone the picture is taller than the room that the card leaves it.
  const rings = ringed.map(({ path }) => path).join();
  useEffect(() => {
    if (rings !== '' && useStage.getState().sight)
      own.current?.querySelector('.pointer-rings')?.scrollIntoView({ block: 'nearest' });
  }, [rings]);

  const paths = (outlines: readonly Outline[]) =>
    outlines.map(({ path, isLine }, index) => <path key={index} d={path} data-line={isLine} />);
  return (
    <g ref={own} className="pointer">
      {ringed.length > 0 && (
        <>
          <mask id={mask}>
            <rect width="100%" height="100%" />
            {paths(ringed)}
            <g className="pointer-spared">{paths(spared)}</g>
          </mask>
          <rect className="pointer-veil" width="100%" height="100%" mask={`url(#${mask})`} />
          <g className="pointer-rings">{paths(ringed)}</g>
        </>
      )}
    </g>
  );
}
