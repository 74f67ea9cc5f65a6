import { useDeferredValue, useEffect, useMemo, useRef } from 'react';
import { LIBRARY } from '../../../library/index.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { eraOf, ERAS, type Era } from '../../kit/eras.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { SearchField } from '../../kit/SearchField.tsx';
import { useWorkbench } from '../../state/store.ts';
import { Card } from './Card.tsx';
import { readSymptoms, useGallery, useGallerySearch } from './galleryStore.ts';
import { searchLibrary } from './search.ts';
import './gallery.css';

const EXAMPLES = ['ContainerCreating', 'Multi-Attach', 'VolumeInUse', 'RequestLimitExceeded'];

interface GalleryProps {
  /** The name of the entry on screen. */
  readonly current: string | undefined;
  readonly onOpened: () => void;
}

export function Gallery({ current, onOpened }: GalleryProps) {
  const { symptoms, reading } = useGallery();
  const { query, era } = useGallerySearch();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    void readSymptoms();
    field.current?.focus();
    field.current?.select();
  }, []);

  const sought = useDeferredValue(query);
  const hits = useMemo(() => searchLibrary(LIBRARY, symptoms, sought), [symptoms, sought]);
  const hitsIn = (id: Era | null) =>
    hits.filter(({ entry }) => id === null || eraOf(entry.scenario.profile) === id);
  const shown = hitsIn(era);
  const isIncomplete = reading === 'running' && sought.trim() !== '';

  function open(scenario: Scenario) {
    useWorkbench.getState().open({ scenario });
    onOpened();
  }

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
        <div className="row gallery-eras" role="group" aria-label="Era">
          {[{ id: null, title: 'All' }, ...ERAS].map(({ id, title }) => (
            <Button
              key={title}
              aria-pressed={id === era}
              onClick={() => useGallerySearch.setState({ era: id })}
            >
              {title} <span className="soft">{hitsIn(id).length}</span>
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
      <div key={`${era} ${sought}`} className="gallery-cards">
        {shown.map(({ entry, quote }) => (
          <Card
            key={entry.name}
            entry={entry}
            quote={quote}
            verdict={symptoms.get(entry.name)?.verdict ?? entry.bug?.expected.verdict ?? 'healthy'}
            isCurrent={entry.name === current}
            onOpen={open}
          />
        ))}
        {shown.length === 0 && !isIncomplete && (
          <p className="soft">
            {hits.length > 0
              ? 'Only scenarios of another era show that.'
              : 'No scenario shows that. Try fewer words, such as the error code alone.'}
          </p>
        )}
      </div>
    </div>
  );
}
