import { shortNode } from '../../../import/words.ts';
import type { ViewKind } from '../../../judge/types.ts';
import type { ChartLayout } from './layout.ts';

export const VIEW_NAMES: Readonly<Record<ViewKind, readonly [title: string, subtitle: string]>> = {
  pods: ['Pods want', 'desired state'],
  asow: ['Controller believes', 'actual state (ASOW)'],
  'node-status': ['Node status', 'volumesAttached'],
  'volume-attachment': ['VolumeAttachment', 'request and status'],
  // Unlike the model, logs give only what EC2 answered, which may be stale.
  aws: ['AWS', 'as EC2 answered'],
  kubelet: ['kubelet', 'node not named'],
  pv: ['PersistentVolume', 'phase'],
};

export function LaneNames({ layout: { rows, actors } }: { readonly layout: ChartLayout }) {
  const names = [
    ...rows.map(({ row: { view, node }, top, height }) => {
      const [title, subtitle] = VIEW_NAMES[view];
      return { title, subtitle: node === null ? subtitle : shortNode(node), top, height };
    }),
    ...actors.rows.map(({ actor, top, height }) => ({ ...actor, top, height })),
  ];
  return (
    <div className="gutter">
      <h3 className="eyebrow" style={{ top: 5 }}>
        Who believed what
      </h3>
      <h3 className="eyebrow" style={{ top: actors.top + 6 }}>
        What happened
      </h3>
      {names.map(({ title, subtitle, top, height }) => (
        <div key={top} className="lane-name" style={{ top, height }}>
          <b>{title}</b>
          <small title={subtitle}>{subtitle}</small>
        </div>
      ))}
      {rows
        .flatMap(({ row, tracks }) => (row.model ? tracks : []))
        .map(({ side, top, height }) => (
          <span key={top} className="log-side" style={{ top, lineHeight: `${height}px` }}>
            {side}
          </span>
        ))}
    </div>
  );
}
