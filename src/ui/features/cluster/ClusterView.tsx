import { useMemo, useRef, type ComponentType } from 'react';
import type { Thing } from '../../../explain/diagram/types.ts';
import { diagramInWords } from '../../../explain/diagram/words.ts';
import { ONE_COLUMN } from '../../kit/screens.ts';
import { useMedia } from '../../kit/useMedia.ts';
import { useSize } from '../../kit/useSize.ts';
import { chooseEvent } from '../../state/move.ts';
import { useRested } from '../../state/restedStore.ts';
import { useView } from '../../state/viewStore.ts';
import { Caption } from './Caption.tsx';
import { fitCluster } from './layout/fit.ts';
import { Drawing } from './marks/Drawing.tsx';
import { useDiagram, usePosition } from './useDiagram.ts';
import { useTravel } from './useTravel.ts';
import './cluster.css';

function inspect(thing: Thing): void {
  useView.setState({ thing, tab: 'thing', playing: false });
}

interface ClusterViewProps {
  /** Drawn over the picture, in its coordinates. The picture is then only to be looked at. */
  readonly Pointer?: ComponentType;
}

/** The things themselves at the playhead, under a caption. With the table, their text form takes their place. */
export function ClusterView({ Pointer }: ClusterViewProps) {
  const room = useRef<HTMLDivElement>(null);
  const { width, height: given } = useSize(room);
  // Where the page is one column that scrolls, the picture takes the height that it needs.
  const height = useMedia(ONE_COLUMN) ? null : given;
  const position = usePosition();
  const shown = useTravel(
    useRested((state) => state.analysis),
    position,
  );
  const { cast, diagram, outline } = useDiagram(shown);
  const asText = useView((state) => state.asTable);
  const chosen = useView(({ thing, tab }) => (tab === 'thing' ? thing : null));
  const fitted = useMemo(() => fitCluster(cast, outline, width, height), [cast, outline, width, height]);
  return (
    <section className="cluster" aria-label="Cluster" aria-busy={shown !== position || undefined}>
      <Caption />
      <div ref={room} className="cluster-room" tabIndex={asText || Pointer ? 0 : undefined}>
        {width > 0 && !asText && (
          <Drawing
            {...fitted}
            {...{ cast, diagram, chosen }}
            {...(Pointer ? { Pointer } : { onChoose: inspect, onMessage: chooseEvent })}
          />
        )}
        <ul className={asText ? 'cluster-words' : 'visually-hidden'} aria-label="The cluster in words">
          {diagramInWords(diagram, cast).map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      </div>
    </section>
  );
}
