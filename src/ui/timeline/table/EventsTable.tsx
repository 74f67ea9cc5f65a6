import { useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { bringIntoView } from '../../kit/focus.ts';
import { Checkbox } from '../../kit/Checkbox.tsx';
import { chooseEvent } from '../../state/move.ts';
import { useLanes } from '../lanes/lanesStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { Headings } from './cells.tsx';
import { EventLine } from './EventLine.tsx';
import { Pages } from './Pages.tsx';
import { eventRows, type Detail } from './rows.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

export function EventsTable() {
  const analysis = useWorkbench((state) => state.analysis);
  const selection = useWorkbench((state) => state.selection);
  const choices = useLanes();
  const [detail, setDetail] = useState<Detail>({ plumbing: false, repeats: false });
  const rows = useMemo(
    () => eventRows(analysis, choices, detail, selection),
    [analysis, choices, detail, selection],
  );
  const selected = rows.findIndex(({ event }) => event.id === selection);
  const body = useFocusOnSelection(selection, selected);

  function stepThroughRows(press: KeyboardEvent) {
    const step = STEPS[press.key];
    if (step === undefined || !(press.target instanceof HTMLButtonElement)) return;
    press.preventDefault();
    const id = press.target.closest('tr')?.dataset.row;
    const next = rows[rows.findIndex(({ event }) => event.id === id) + step];
    if (next) chooseEvent(next.event);
  }

  const option = (key: keyof Detail, label: string) => (
    <Checkbox checked={detail[key]} onChange={(on) => setDetail({ ...detail, [key]: on })}>
      {label}
    </Checkbox>
  );
  const tools = (
    <>
      {option('plumbing', 'List plumbing')}
      {option('repeats', 'List repeats')}
    </>
  );

  return (
    <Pages rows={rows} followed={selected} tools={tools}>
      {(page) => {
        const tabStop = page.find((row) => row === rows[selected]) ?? page[0];
        return (
          <table>
            <caption className="soft">
              Events in order. <kbd>↑</kbd> <kbd>↓</kbd> select one, and <kbd>Shift+←</kbd> <kbd>Shift+→</kbd>{' '}
              move it.
            </caption>
            <Headings titles={['Time', 'Actor', 'Event', 'Cause', 'Beliefs that change']} />
            <tbody ref={body} onKeyDown={stepThroughRows}>
              {page.map((row) => (
                <EventLine
                  key={row.event.id}
                  {...{ row, analysis }}
                  selected={row === rows[selected]}
                  tabStop={row === tabStop}
                />
              ))}
            </tbody>
          </table>
        );
      }}
    </Pages>
  );
}

/** Keeps the selected row in view, and brings the focus along if it was in a row, even one that has just gone. */
function useFocusOnSelection(selection: string | null, place: number) {
  const body = useRef<HTMLTableSectionElement>(null);
  useLayoutEffect(() => {
    const button = body.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    const row = button?.closest('tr');
    const focused = document.activeElement;
    const wasInRows = body.current?.contains(focused) || focused === document.body;
    if (wasInRows && !row?.contains(focused)) button?.focus({ preventScroll: true });
    if (row) bringIntoView(row);
  }, [selection, place]);
  return body;
}
