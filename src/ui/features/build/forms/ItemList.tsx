import { ChevronDown, ChevronRight, Plus, Trash2 } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { LISTS } from '../../../../scenario/inventory.ts';
import type { Analysis } from '../../../../judge/types.ts';
import { ScenarioError } from '../../../../scenario/error.ts';
import { counted, inWords } from '../../../../scenario/text.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { useRested } from '../../../state/restedStore.ts';
import { useWorkbench } from '../../../state/store.ts';
import { attempt } from '../../../state/attempt.ts';
import { useBuilder } from '../../../state/builderStore.ts';
import { withNewItem } from '../../../state/changes/fresh.ts';
import type { ListName, Place } from '../../../state/changes/items.ts';
import { withoutItem, type Removal } from '../../../state/changes/remove.ts';
import { orRefusal, type Fields } from '../../../../scenario/reread.ts';
import { Confirm } from '../../../kit/Confirm.tsx';
import { useRefusal } from './controls.tsx';
import { ItemForm } from './ItemForm.tsx';
import { summariesOf, type Summary } from './summary.ts';
import { useStateFor } from './useStateFor.ts';
import { NOUNS } from './words.ts';

interface ItemListProps {
  readonly list: ListName;
  readonly title: string;
  /** Shown while the list is empty. */
  readonly empty?: string;
  /** The controls that add to it, where one button is not enough. */
  readonly adders?: (add: (kind: Fields) => void) => ReactNode;
}

function addItem(list: ListName, kind: Fields | undefined): string | undefined {
  const { analysis, playheadMs } = useWorkbench.getState();
  const problem = attempt(() => withNewItem(analysis, list, playheadMs, kind));
  if (!problem) useBuilder.setState({ expanded: { list, index: analysis.scenario[list].length } });
  return problem;
}

export function ItemList({ list, title, empty, adders }: ItemListProps) {
  const analysis = useRested((state) => state.analysis);
  const { commit: add, problem } = useRefusal<Fields>(analysis, (kind) => addItem(list, kind));
  const section = useRef<HTMLElement>(null);
  const items = summariesOf(analysis, list);

  const remove = ({ scenario }: Removal) => {
    useBuilder.setState({ expanded: null });
    useWorkbench.getState().edit(scenario);
    // The button that had the focus goes with its row.
    section.current?.querySelector('button')?.focus();
  };

  return (
    <section ref={section} className="panel-section" aria-label={title}>
      <div className="item-heading">
        <h3 className="eyebrow">{title}</h3>
        {adders?.(add) ?? (
          <Button variant="quiet" icon={Plus} onClick={() => add({})}>
            Add a {NOUNS[list]}
          </Button>
        )}
      </div>
      {problem && <Callout tone="error">{problem}</Callout>}
      {items.length === 0 && <p className="soft fine">{empty}</p>}
      <ul className="plain-list item-list">
        {items.map((summary, index) => (
          <Item key={index} analysis={analysis} place={{ list, index }} summary={summary} onRemove={remove} />
        ))}
      </ul>
    </section>
  );
}

/** What else a removal takes, or nothing if it takes only the item. */
function describeLosses({ scenario, alsoRemoved, takenFrom }: Removal, before: Scenario): string {
  const counts = [
    ...LISTS.map((list) => [alsoRemoved.filter((each) => each === list).length, NOUNS[list]] as const),
    [before.edits.length - scenario.edits.length, 'edit'] as const,
  ];
  const gone = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  const clauses = [
    gone.length > 0 && `removes ${inWords(gone, LISTS.length)}`,
    takenFrom > 0 && `takes it from ${counted(takenFrom, 'pod')}`,
  ];
  return clauses.filter(Boolean).join(', and ');
}

interface ItemProps {
  readonly analysis: Analysis;
  readonly place: Place;
  readonly summary: Summary;
  readonly onRemove: (removal: Removal) => void;
}

function Item({ analysis, place, summary, onRemove }: ItemProps) {
  const { scenario } = analysis;
  const open = useBuilder(({ expanded }) => expanded?.list === place.list && expanded.index === place.index);
  const [outcome, setOutcome] = useStateFor<Removal | ScenarioError>(scenario);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (open) row.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);

  const askToRemove = () => {
    const removal = orRefusal(() => withoutItem(scenario, place));
    if (removal instanceof ScenarioError || describeLosses(removal, scenario)) setOutcome(removal);
    else onRemove(removal);
  };
  const Chevron = open ? ChevronDown : ChevronRight;

  return (
    <li ref={row} className="item box">
      <div className="item-row">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => useBuilder.setState({ expanded: open ? null : place })}
        >
          <Chevron size={14} aria-hidden />
          <span>
            <b>{summary.title}</b> <span className="soft">{summary.detail}</span>{' '}
            {summary.idle && <span className="tag tag-warning">no effect</span>}
          </span>
        </button>
        <Button variant="quiet" icon={Trash2} aria-label={`Remove ${summary.title}`} onClick={askToRemove} />
      </div>
      {outcome instanceof ScenarioError && <Callout tone="error">{outcome.problem}</Callout>}
      {outcome && !(outcome instanceof ScenarioError) && (
        <Confirm
          action="Remove anyway"
          onConfirm={() => onRemove(outcome)}
          onCancel={() => setOutcome(undefined)}
        >
          Removing it also {describeLosses(outcome, scenario)}.
        </Confirm>
      )}
      {open && <ItemForm analysis={analysis} place={place} />}
    </li>
  );
}
