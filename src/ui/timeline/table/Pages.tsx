import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { counted, formatCount } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { clamp } from '../../kit/geometry/plotArea.ts';

const PAGE_ROWS = 50;

interface PagesProps<Row> {
  readonly rows: readonly Row[];
  /** The place of the selected row, or -1. The page turns to it whenever it changes. */
  readonly followed?: number;
  readonly tools?: ReactNode;
  readonly children: (page: readonly Row[]) => ReactNode;
}

/** Pages, not a virtual list: a screen reader can walk only the rows that are really there. */
export function Pages<Row>({ rows, followed = -1, tools, children }: PagesProps<Row>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [turned, setTurned] = useState({ page: 0, followed: -1 });
  if (turned.followed !== followed)
    setTurned({ page: followed < 0 ? turned.page : Math.floor(followed / PAGE_ROWS), followed });

  const lastPage = Math.max(Math.ceil(rows.length / PAGE_ROWS) - 1, 0);
  const page = Math.min(turned.page, lastPage);
  const first = page * PAGE_ROWS;
  const shown = rows.slice(first, first + PAGE_ROWS);
  // At either end a button stays enabled, so that it keeps the focus.
  const turnTo = (wanted: number) => ({
    'aria-disabled': wanted < 0 || wanted > lastPage,
    onClick: () => {
      setTurned({ ...turned, page: clamp(wanted, 0, lastPage) });
      scroller.current?.scrollTo({ top: 0 });
    },
  });
  const [from, to, total] = [first + 1, first + shown.length, rows.length].map(formatCount);

  return (
    <>
      <div className="table-tools row">
        {tools}
        <p className="soft" role="status">
          {lastPage > 0 ? `Rows ${from} to ${to} of ${total}` : counted(rows.length, 'row')}
        </p>
        {lastPage > 0 && (
          <>
            <Button icon={ChevronLeft} aria-label="Previous page" {...turnTo(page - 1)} />
            <Button icon={ChevronRight} aria-label="Next page" {...turnTo(page + 1)} />
          </>
        )}
      </div>
      <div ref={scroller} className="table-scroll" role="group" aria-label="Rows" tabIndex={0}>
        {children(shown)}
      </div>
    </>
  );
}
