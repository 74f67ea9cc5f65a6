import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef } from 'react';
import { foldRepeats, type ShownLine } from '../../../cluster/logs/folding.ts';
import { logsOf } from '../../../cluster/logs/run-logs.ts';
import { textOf } from '../../../cluster/logs/types.ts';
import { positionAt } from '../../../judge/history/position.ts';
import { leftOutInWords, omissionsBetween } from '../../../judge/omissions.ts';
import type { Analysis } from '../../../judge/types.ts';
import { formatTime } from '../../../scenario/text.ts';
import { useSize } from '../../kit/useSize.ts';
import { useRested } from '../../state/restedStore.ts';
import { goToEvent } from '../../state/navigate.ts';
import { useLogs } from './logsStore.ts';
import { Caution, Count, Message } from './Message.tsx';
import { Toolbar } from './Toolbar.tsx';

const TYPICAL_ROW_HEIGHT = 90;

export function ProcessLog({
  analysis,
  process,
}: {
  readonly analysis: Analysis;
  readonly process: string | null;
}) {
  const { search, fold, onlyMisleading } = useLogs();
  const selection = useRested((state) => state.selection);
  const all = logsOf(analysis.run).lines;
  const lines = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return all.filter(
      (line) =>
        (process ?? line.source) === line.source &&
        (!onlyMisleading || line.caution !== null) &&
        (wanted === '' || textOf(line).toLowerCase().includes(wanted)),
    );
  }, [all, process, search, onlyMisleading]);
  const rows = useMemo(
    () => (fold ? foldRepeats(lines, analysis, selection) : lines.map((line) => ({ line, count: 1 }))),
    [lines, fold, analysis, selection],
  );
  return (
    <>
      <Toolbar lines={() => lines.map(textOf)} isEmpty={lines.length === 0} />
      {rows.length > 0 ? (
        <Rows rows={rows} analysis={analysis} />
      ) : (
        <p className="log-list log-empty">
          {all.length === 0 ? 'This run logs nothing.' : 'No line matches.'}
        </p>
      )}
    </>
  );
}

function Rows({ rows, analysis }: { readonly rows: readonly ShownLine[]; readonly analysis: Analysis }) {
  const selection = useRested((state) => state.selection);
  const passed = useRested((state) => positionAt(analysis, state.playheadMs, state.selection).index);
  const list = useRef<HTMLDivElement>(null);
  const { width } = useSize(list);
  const getItemKey = useMemo(() => (index: number) => rows[index]?.line.index ?? -1, [rows]);
  // oxlint-disable-next-line react/incompatible-library -- The page is not built with React Compiler.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => list.current,
    estimateSize: () => TYPICAL_ROW_HEIGHT,
    getItemKey,
    overscan: 6,
    useFlushSync: false,
  });

  const lastPassed = rows.findLast(({ line }) => line.eventIndex <= passed)?.line.eventIndex;
  const current = Math.max(
    0,
    rows.findIndex(({ line }) => line.eventIndex === lastPassed),
  );
  const clicked = useRef<string | null>(null);
  const following = useRef(true);
  useEffect(() => {
    // A line that was just clicked stays under the pointer.
    following.current = selection === null || clicked.current !== selection;
    clicked.current = null;
  }, [current, selection, width]);
  // Rows are measured only once they are drawn, which moves the current one. So it is centred until the user scrolls.
  const height = virtualizer.getTotalSize();
  useEffect(() => {
    if (following.current) virtualizer.scrollToIndex(current, { align: 'center' });
  }, [virtualizer, current, selection, width, height]);
  const letGo = () => void (following.current = false);

  return (
    <div
      ref={list}
      className="log-list"
      role="group"
      aria-label="Log lines"
      onWheel={letGo}
      onPointerDown={letGo}
      onKeyDown={letGo}
    >
      <div style={{ position: 'relative', height }}>
        {virtualizer.getVirtualItems().map(({ key, index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const { eventId, eventIndex, atMs, source, severity, header, message, caution } = row.line;
          const omissions = omissionsBetween(analysis.run.trace, rows[index - 1]?.line.atMs ?? 0, atMs);
          return (
            <button
              key={key}
              ref={virtualizer.measureElement}
              type="button"
              className="log-row"
              style={{ position: 'absolute', top: start }}
              data-index={index}
              data-line-of={eventId}
              data-severity={severity}
              data-ahead={eventIndex > passed}
              aria-current={eventId === selection}
              onClick={() => {
                clicked.current = eventId;
                goToEvent(analysis.event(eventId));
              }}
            >
              {omissions.length > 0 && (
                <span className="log-omission soft">
                  {leftOutInWords(omissions)}, with all that they log.
                </span>
              )}
              <span className="log-source">
                {formatTime(atMs)} · {source} <Count count={row.count} />
              </span>
              <code className="log-text">
                {header && <span className="log-header soft">{header} </span>}
                <Message text={message} />
              </code>
              <Caution text={caution} />
            </button>
          );
        })}
      </div>
    </div>
  );
}
