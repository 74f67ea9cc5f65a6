import { Tabs } from 'radix-ui';
import { useEffect } from 'react';
import { EVENT_STOP, focusOn, useFocusReturn } from '../../kit/focus.ts';
import { Button } from '../../kit/Button.tsx';
import { FilterMenu } from '../lanes/FilterMenu.tsx';
import { FilterNote } from '../lanes/FilterNote.tsx';
import { useView } from '../../state/viewStore.ts';
import { BeliefsTable } from './BeliefsTable.tsx';
import { EventsTable } from './EventsTable.tsx';
import './table.css';

/** It takes the focus when asked for, but not when a lesson's next step draws it again. */
let justAskedFor = true;
useView.subscribe(({ asTable }) => (justAskedFor ||= !asTable));

/** The timeline in words. It takes the timeline's place, so the verdict, the panel and every key go on working. */
export function TableView() {
  useFocusReturn(EVENT_STOP);
  useEffect(() => {
    if (justAskedFor) focusOn(EVENT_STOP);
    justAskedFor = false;
  }, []);

  return (
    <Tabs.Root asChild defaultValue="events">
      <section className="table-view" aria-label="Timeline as a table">
        <div className="table-heading">
          <Tabs.List className="panel-tabs" aria-label="Tables">
            <Tabs.Trigger value="events">What happens</Tabs.Trigger>
            <Tabs.Trigger value="beliefs">Who believes what</Tabs.Trigger>
          </Tabs.List>
          <FilterMenu />
          <Button variant="link" onClick={() => useView.setState({ asTable: false })}>
            Back to the picture
          </Button>
        </div>
        <FilterNote left={0} />
        <Tabs.Content value="events" tabIndex={-1}>
          <EventsTable />
        </Tabs.Content>
        <Tabs.Content value="beliefs" tabIndex={-1}>
          <BeliefsTable />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
