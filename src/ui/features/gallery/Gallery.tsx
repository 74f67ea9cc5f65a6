import { useDeferredValue, useEffect, useMemo, useRef } from 'react';
import { GROUP_NAMES, groupOf, GROUPS, type GroupName } from '../../../library/groups.ts';
import { LIBRARY } from '../../../library/index.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { SearchField } from '../../kit/SearchField.tsx';
import { useWorkbench } from '../../state/store.ts';
import { Card } from './Card.tsx';
import { readSymptoms, useGallery, useGallerySearch } from './galleryStore.ts';
import { Primer } from './Primer.tsx';
import { searchLibrary, type Hit } from './search.ts';
import './gallery.css';

const EXAMPLES = ['ContainerCreating', 'Multi-Attach', 'VolumeInUse', 'RequestLimitExceeded'];

interface GalleryProps {
  /** The name of the entry on screen. */
  readonly current: string | undefined;
  readonly onOpened: () => void;
}

export function Gallery({ current, onOpened }: GalleryProps) {
  const { symptoms, reading } = useGallery();
  const { query, group } = useGallerySearch();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    void readSymptoms();
    field.current?.focus();
    field.current?.select();
  }, []);

  const sought = useDeferredValue(query);
  const hits = useMemo(() => searchLibrary(LIBRARY, symptoms, sought), [symptoms, sought]);
  const hitsIn = (name: GroupName | null) =>
    hits.filter(({ entry }) => name === null || groupOf(entry) === name);
  const shown = hitsIn(group);
  const isSearching = sought.trim() !== '';
  const isIncomplete = reading === 'running' && isSearching;

  function open(scenario: Scenario) {
    useWorkbench.getState().open({ scenario });
    onOpened();
  }

  const card = ({ entry, quote }: Hit) => (
    <Card
      key={entry.name}
      entry={entry}
      quote={quote}
      verdict={symptoms.get(entry.name)?.verdict ?? entry.bug?.expected.verdict ?? 'healthy'}
      isCurrent={entry.name === current}
      Heading={isSearching ? 'h3' : 'h4'}
      onOpen={open}
    />
  );

  return (
    <div className="gallery">
      <div className="row">
        <SearchField
          ref={field}
          label="Search by symptom or error text"
          placeholder="Type a symptom, or paste an error"
          value={query}
          onType={(text) => useGallerySearch.setState({ query: text })}
        />
        <div className="row gallery-groups" role="group" aria-label="Group">
          {[null, ...GROUP_NAMES].map((name) => (
            <Button
              key={name}
              aria-pressed={name === group}
              onClick={() => useGallerySearch.setState({ group: name })}
            >
              {name ? GROUPS[name].title : 'All'} <span className="soft">{hitsIn(name).length}</span>
            </Button>
          ))}
        </div>
      </div>
      <div className="row fine gallery-examples">
        <span className="soft">Try</span>
        {EXAMPLES.map((example) => (
          <Button key={example} variant="link" onClick={() => useGallerySearch.setState({ query: example })}>
            {example}
          </Button>
        ))}
        <span className="soft" role="status">
          {shown.length} of {LIBRARY.length} scenarios{isIncomplete && ', still reading their logs…'}
        </span>
      </div>
      {reading === 'failed' && (
        <Callout tone="warning">
          The scenarios could not be run in the background, so the search leaves out their logs.
        </Callout>
      )}
      <div key={`${group} ${sought}`} className="gallery-results">
        {isSearching ? (
          // The best match comes first, whatever its group.
          <div className="gallery-cards">{shown.map(card)}</div>
        ) : (
          <>
            <Primer onOpen={open} />
            {(group ? [group] : GROUP_NAMES).map((name) => (
              <section key={name} aria-label={GROUPS[name].title}>
                <div className="row gallery-heading">
                  <h3>{GROUPS[name].title}</h3>
                  <p className="soft">{GROUPS[name].about}</p>
                </div>
                <div className="gallery-cards">{hitsIn(name).map(card)}</div>
              </section>
            ))}
          </>
        )}
        {shown.length === 0 && !isIncomplete && (
          <p className="soft">
            {hits.length > 0
              ? 'Only scenarios of another group show that.'
              : 'No scenario shows that. Try fewer words, such as the error code alone.'}
          </p>
        )}
      </div>
    </div>
  );
}
