import type { CSSProperties, ReactNode } from 'react';
import { Guard } from '../../../kit/Guard.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { useBorrowed } from '../borrowed.ts';
import { useStage } from './stage.ts';
import './picture.css';

interface ShowingProps {
  readonly style?: CSSProperties;
  /** Goes under the lanes. */
  readonly children?: ReactNode;
}

/** The run on stage: the picture, the lanes, or the one above the other. */
export function Showing({ style, children }: ShowingProps) {
  const { picture, timeline } = useBorrowed();
  const isSight = useStage(({ sight }) => sight !== null);
  const hasLanes = useStage(({ sight, lanes }) => sight === null || lanes.views?.length !== 0);
  const hasPicture = useWorkbench(({ view }) => view === 'cluster') || isSight;
  return (
    <div className="stage" data-view={hasPicture ? 'cluster' : 'lanes'} data-sight={isSight} style={style}>
      {hasPicture && <Guard name="The picture">{picture}</Guard>}
      {hasLanes && <Guard name="The timeline">{timeline}</Guard>}
      {children}
    </div>
  );
}
