import type { ReactNode } from 'react';
import { usesCsi } from '../../versions/profiles.ts';
import { useWorkbench } from '../state/store.ts';
import { DotBody } from './marks/DotBody.tsx';

const box = (className: string) => (
  <g className={className}>
    <rect x={0.5} y={1.5} width={27} height={13} rx={3} />
  </g>
);

const word = (text: string) => (
  <text y={12} className="legend-word">
    {text}
  </text>
);

const dot = (className: string, x: number, r: number) => (
  <g className={className} transform={`translate(${x},8)`}>
    <DotBody radius={r} trouble={className.includes('dot-trouble')} />
  </g>
);

/** Drawn with the timeline's own classes, so that the two cannot drift apart. */
const ENTRIES: readonly (readonly [string, ReactNode])[] = [
  ['The controller’s actual state of world', word('ASOW')],
  ['What goes wrong, and whether it ends', box('band-finding')],
  ['Attached or mounted', box('span-firm')],
  ['On its way, or waiting', box('span-changing')],
  ['Normal lag, soon closed', box('band-lag')],
  ['A wrong belief that nothing corrects', box('span-finding')],
  [
    'An event; small dots are plumbing',
    <>
      {dot('dot', 8, 5)}
      {dot('dot dot-minor', 21, 2.8)}
    </>,
  ],
  ['An ordinary refusal or timeout', dot('dot dot-major dot-failure', 14, 5)],
  ['A step towards the trouble', dot('dot dot-trouble', 14, 5)],
  ['An event that was edited', dot('dot dot-edited', 14, 6.5)],
  [
    'Repeats of one retry or poll',
    <>
      {dot('dot', 5, 5)}
      <line className="fold" x1={14} x2={27} y1={8} y2={8} />
    </>,
  ],
  ['An operation under way', <rect key="bar" className="activity" y={4} width={28} height={9} rx={4.5} />],
  [
    'A mount that never ends',
    <rect key="stuck" className="activity" data-stuck y={4} width={28} height={9} rx={4.5} />,
  ],
  [
    'The verdict if the selected event lands here',
    <g key="windows" className="legend-windows">
      <rect y={1.5} width={28} height={13} data-verdict="healthy" />
      <rect x={10} y={1.5} width={9} height={13} data-verdict="stuck" />
    </g>,
  ],
  ['A fault window', box('disturbance-fault')],
  ['An outage', box('disturbance-outage')],
  ['A long wait, squeezed together', <rect key="stripe" className="squeeze" x={9} width={10} height={16} />],
];

const CSI_ENTRY = ['A VolumeAttachment object', word('VA')] as const;

export function Legend() {
  const csi = useWorkbench(({ scenario }) => usesCsi(scenario));
  return (
    <ul className="legend">
      {(csi ? [CSI_ENTRY, ...ENTRIES] : ENTRIES).map(([meaning, sample]) => (
        <li key={meaning}>
          <svg width={28} height={16} aria-hidden>
            {sample}
          </svg>
          {meaning}
        </li>
      ))}
    </ul>
  );
}
