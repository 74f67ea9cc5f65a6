import { useMemo, useRef } from 'react';
import { useSize } from '../../kit/useSize.ts';
import { showView } from '../../state/navigate.ts';
import { leastWidth, planCluster } from './layout/plan.ts';
import { Drawing } from './marks/Drawing.tsx';
import { useDiagram, usePosition } from './useDiagram.ts';
import './cluster.css';

const MOST_HEIGHT_PX = 190;
/** Just enough for two nodes side by side. */
const LEAST_WIDTH_PX = 350;

/** The machines, disks and cables at the playhead, beside the lanes. */
export function SmallCluster() {
  const room = useRef<HTMLButtonElement>(null);
  const { width } = useSize(room);
  const { cast, diagram } = useDiagram(usePosition());
  const plan = useMemo(() => planCluster(cast, [], Math.max(leastWidth(cast), LEAST_WIDTH_PX)), [cast]);
  const scale = Math.min(width / plan.width, MOST_HEIGHT_PX / plan.height);
  return (
    <button
      ref={room}
      type="button"
      className="small-cluster"
      aria-label="Open the Cluster view"
      title="Open the Cluster view"
      onClick={() => showView('cluster')}
    >
      {width > 0 && <Drawing {...{ cast, diagram, plan, scale }} chosen={null} />}
    </button>
  );
}
