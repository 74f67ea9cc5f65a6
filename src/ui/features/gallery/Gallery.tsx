import { useDeferredValue, useEffect, useMemo, useRef } from 'react';
import { GROUP_NAMES, groupOf, GROUPS, type GroupName } from '../../../library/groups.ts';
import { LIBRARY } from '../../../library/index.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { LIMITS_NOTE } from '../../../search/affected/words.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { SearchField } from '../../kit/SearchField.tsx';
import { useWorkbench } from '../../state/store.ts';
import { Card } from './Card.tsx';
import { readSymptoms, useGallery, useGallerySearch } from './galleryStore.ts';
import { useOurVersions } from './ourVersions.ts';
import { OurVersionsBar } from './OurVersionsBar.tsx';
import { Primer } from './Primer.tsx';
import { searchLibrary, type Hit } from './search.ts';
import { BUGS, useOccurrences, useStandings } from './useAnswers.ts';
import { affectedAmong, describeQuery, versionQueryOf } from './versionSearch.ts';
import './gallery.css';

const EXAMPLES = ['ContainerCreating', 'Multi-Attach', 'VolumeInUse', 'RequestLimitExceeded', 'EKS 1.31'];

const AFFECTED = { title: 'Affects us', about: 'In the model, these occur on your versions.' };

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
  const ours = useOurVersions((state) => state.choice);
  const standings = useStandings(useMemo(() => (ours ? [ours] : []), [ours]));
  const byVersion = useMemo(() => versionQueryOf(sought), [sought]);
  const occurrences = useOccurrences(
    useMemo(() => byVersion?.stops.map(({ choice }) => choice).toReversed() ?? [], [byVersion]),
  );
  const byText = useMemo(() => searchLibrary(LIBRARY, symptoms, sought), [symptoms, sought]);
  const hits = byVersion ? affectedAmong(BUGS, byVersion, occurrences.of) : byText;
  const hitsIn = (name: GroupName | null) =>
    hits.filter(({ entry }) => name === null || groupOf(entry) === name);
  const shown = hitsIn(group);
  const isSearching = sought.trim() !== '';
  const isIncomplete = byVersion
    ? occurrences.done < occurrences.total && !occurrences.failed
    : reading === 'running' && isSearching;
  const standingOf = ({ entry }: Hit) => ours && standings.of(entry.name, ours);
  const isAffected = (hit: Hit) => standingOf(hit)?.answer === 'occurs';
  // The cards are regrouped once, when all are known, and not with each answer.
  const isRegrouped = ours !== undefined && group === null && standings.done === standings.total;
  const sections = [
    { ...AFFECTED, own: isRegrouped ? hits.filter(isAffected) : [] },
    ...(group ? [group] : GROUP_NAMES).map((name) => ({
      ...GROUPS[name],
      own: hitsIn(name).filter((hit) => !(isRegrouped && isAffected(hit))),
    })),
  ].filter(({ own }) => own.length > 0);

  function open(scenario: Scenario) {
    useWorkbench.getState().open({ scenario });
    onOpened();
  }

  const card = (hit: Hit) => (
    <Card
      key={hit.entry.name}
      {...hit}
      verdict={symptoms.get(hit.entry.name)?.verdict ?? hit.entry.bug?.expected.verdict ?? 'healthy'}
      standing={byVersion ? undefined : standingOf(hit)}
      isCurrent={hit.entry.name === current}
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
          placeholder="Type a symptom or a version, or paste an error"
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
          {shown.length} of {LIBRARY.length} scenarios
          {isIncomplete && (byVersion ? ', still running them…' : ', still reading their logs…')}
        </span>
      </div>
      {reading === 'failed' && (
        <Callout tone="warning">
          The scenarios could not be run in the background, so the search leaves out their logs.
        </Callout>
      )}
      {(standings.failed || occurrences.failed) && (
        <Callout tone="error">The bugs could not be run on other versions in the background.</Callout>
      )}
      <div key={`${group} ${sought}`} className="gallery-results">
        {byVersion ? (
          <p className="soft">
            {describeQuery(byVersion)} {byVersion.stops.length > 0 && LIMITS_NOTE}
          </p>
        ) : (
          <OurVersionsBar standings={standings} />
        )}
        {isSearching ? (
          // The best match comes first, whatever its group.
          <div className="gallery-cards">{shown.map(card)}</div>
        ) : (
          <>
            {!ours && <Primer onOpen={open} />}
            {sections.map(({ title, about, own }) => (
              <section key={title} aria-label={title}>
                <div className="row gallery-heading">
                  <h3>{title}</h3>
                  <p className="soft">{about}</p>
                </div>
                <div className="gallery-cards">{own.map(card)}</div>
              </section>
            ))}
          </>
        )}
        {shown.length === 0 && !isIncomplete && byVersion?.stops.length !== 0 && (
          <p className="soft">
            {hits.length > 0
              ? 'Only scenarios of another group show that.'
              : 'No scenario shows that. Try fewer words, such as the error code or the version alone.'}
          </p>
        )}
      </div>
    </div>
  );
}
