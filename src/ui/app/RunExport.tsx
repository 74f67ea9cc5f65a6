import { Caption } from '../features/cluster/Caption.tsx';
import { FixedCluster } from '../features/cluster/FixedCluster.tsx';
import { usePosition } from '../features/cluster/useDiagram.ts';
import { DowntimeStrip } from '../features/downtime/Downtime.tsx';
import { ExportView } from '../features/export/ExportView.tsx';
import type { PosterParts } from '../features/export/Poster.tsx';
import { RUN_SLOTS } from './slots.tsx';

function Cluster({ width }: { readonly width: number }) {
  return (
    <>
      <Caption />
      <FixedCluster position={usePosition()} width={width} height={null} />
    </>
  );
}

const PARTS: PosterParts = { slots: RUN_SLOTS, Cluster, Downtime: DowntimeStrip };

export function RunExport() {
  return <ExportView parts={PARTS} />;
}
