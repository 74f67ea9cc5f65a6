import type { BeliefLane, BeliefSpan, RunEvent } from '../../../judge/types.ts';
import { chooseEvent } from '../../state/move.ts';

export function Headings({ titles }: { readonly titles: readonly string[] }) {
  return (
    <thead>
      <tr>
        {titles.map((title) => (
          <th key={title} scope="col" className="eyebrow">
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** Out of the tab order, which would be hundreds long. A screen reader's own keys reach it, and so does `[`. */
export function EventLink({ event }: { readonly event: RunEvent }) {
  return (
    <button type="button" className="table-link" tabIndex={-1} onClick={() => chooseEvent(event)}>
      {event.label}
    </button>
  );
}

export function partyOf({ view, title, subtitle }: BeliefLane): string {
  return view === 'kubelet' ? `${title} ${subtitle}` : title;
}

export function Belief({ span: { label, finding } }: { readonly span: BeliefSpan }) {
  if (finding === null) return label;
  return (
    <>
      <span className="trouble">{label}</span> <span className="tag">part of {finding}</span>
    </>
  );
}
