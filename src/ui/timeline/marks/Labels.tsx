import { isStrong, type Label } from '../layout/labels.ts';

const BASELINE_PX = 11;

export function Labels({ labels }: { readonly labels: readonly Label[] }) {
  return labels.map(({ id, text, tone, left, top, eventId }) => (
    <text
      key={id}
      className={`label label-${tone}${isStrong(tone) ? ' strong' : ''}`}
      x={left}
      y={top + BASELINE_PX}
      data-label-of={eventId}
      aria-hidden={eventId !== null}
    >
      {text}
    </text>
  ));
}
