import { datedTime } from '../../../import/observed-run/times.ts';
import type { Mark, ObservedRun } from '../../../import/observed-run/types.ts';
import { formatCount } from '../../../scenario/text.ts';
import { useImport } from './importStore.ts';
import { markText, standsFor } from './marks.ts';

export function EventsTab({ marks, omitted }: ObservedRun) {
  return (
    <>
      {omitted > 0 && (
        <p className="soft">
          {formatCount(omitted)} of the events and snapshots {omitted === 1 ? 'is' : 'are'} left out. These
          are the ones that lead up to the last failure.
        </p>
      )}
      <MarkList marks={marks} />
    </>
  );
}

export function MarkList({ marks }: { readonly marks: readonly Mark[] }) {
  const selection = useImport((state) => state.selection);
  return (
    <ol className="timed-list">
      {marks.map((mark) => (
        <li key={mark.id}>
          <button
            type="button"
            aria-current={standsFor(mark, selection)}
            onClick={() => useImport.setState({ selection: mark.id })}
          >
            <time>{datedTime(mark) ?? (mark.basis === 'snapshot' ? 'snapshot' : 'no time')}</time>
            <span className={mark.tone === 'trouble' ? 'trouble' : undefined}>{markText(mark)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
