import { useState } from 'react';
import type { Analysis } from '../../../../judge/types.ts';
import { FIELD_WORDS, FIELD_WORDS_IN } from '../../../../scenario/field-words.ts';
import { formatTime } from '../../../../scenario/text.ts';
import { attempt } from '../../../state/attempt.ts';
import { choicesOf, withKind } from '../../../state/changes/fresh.ts';
import { eventOfField, itemsOf, withFields, type Place } from '../../../state/changes/items.ts';
import { introduces, withName } from '../../../state/changes/rename.ts';
import type { Fields } from '../../../../scenario/reread.ts';
import { withOwner, withWorkload } from '../../../state/changes/workloads.ts';
import { ChoiceControl, FlagControl, KindControl, ManyControl } from './choices.tsx';
import { DurationControl, NumberControl, TextControl } from './controls.tsx';
import { formOf, type FormField } from '../../../state/changes/form.ts';

interface ItemProps {
  readonly analysis: Analysis;
  readonly place: Place;
}

interface FieldProps extends ItemProps {
  readonly item: Fields;
  readonly field: FormField;
}

const INSTANTS: readonly string[] = ['at', 'from', 'until'];

export function ItemForm({ analysis, place }: ItemProps) {
  const item = itemsOf(analysis.scenario, place.list)[place.index] ?? {};
  const fields = formOf(place.list, item)
    .filter(({ name }) => !analysis.run.config.cloud.lacks.includes(name))
    .toSorted((a, b) => Number(b.control === 'kind') - Number(a.control === 'kind'));
  const rare = fields.filter(({ name }) => FIELD_WORDS[name].isRare);
  const [isUnfolded, setUnfolded] = useState(rare.some(({ name }) => item[name] !== undefined));
  const controlOf = (field: FormField) => <Field key={field.name} {...{ analysis, place, item, field }} />;
  return (
    <div className="form">
      {fields.filter((field) => !rare.includes(field)).map(controlOf)}
      {rare.length > 0 && (
        <details open={isUnfolded} onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
          <summary>
            More settings
            {!isUnfolded && (
              <span className="soft fine">
                : {rare.map(({ name }) => FIELD_WORDS[name].label.toLowerCase()).join(', ')}
              </span>
            )}
          </summary>
          <div className="form">{rare.map(controlOf)}</div>
        </details>
      )}
    </div>
  );
}

/** Where stepping starts while a duration is left out. */
function startOf({ scenario, run }: Analysis, place: Place, field: string): number | undefined {
  if (field === 'gracePeriod') return run.config.ms.podGracePeriod;
  if (field === 'stopTakes') return run.config.ms.containerStop;
  return field === 'until' ? scenario.faults[place.index]?.fromMs : 0;
}

function editNote({ scenario, event }: Analysis, place: Place, field: string): string | undefined {
  const moved = event(eventOfField(scenario, place, field) ?? '');
  if (!moved || !scenario.edits.some((edit) => edit.enabled && edit.event === moved.id)) return undefined;
  return `An edit puts this at ${formatTime(moved.atMs)}. Setting a time here replaces that edit.`;
}

function Field({ analysis, place, item, field }: FieldProps) {
  const { name, control, options, required, fallback } = field;
  const { label, unset, help, meanings } = FIELD_WORDS_IN[String(item.do)]?.[name] ?? FIELD_WORDS[name];
  const value = item[name] ?? fallback;
  const props = {
    label,
    help,
    unset: required || fallback !== undefined ? undefined : unset,
    value: typeof value === 'string' || typeof value === 'number' ? String(value) : undefined,
    onCommit: (next: unknown) => attempt((scenario) => withFields(scenario, place, { [name]: next })),
  };

  const turnInto = (kind: unknown) => attempt(() => withKind(analysis, place, item, { [name]: kind }));
  const choose = (next: string | undefined) => {
    if (name === 'object') return turnInto(next);
    if (name === 'owner') return attempt((scenario) => withOwner(scenario, place, next));
    if (name === 'workload' && !required) return attempt((scenario) => withWorkload(scenario, place, next));
    return props.onCommit(next);
  };

  switch (control) {
    case 'kind':
      return <KindControl {...props} options={options} onCommit={turnInto} />;
    case 'choice':
      return (
        <ChoiceControl
          {...props}
          options={options}
          meanings={name === 'call' ? analysis.run.config.cloud.names : meanings}
          onCommit={choose}
        />
      );
    case 'flag':
      return (
        <FlagControl {...props} value={value === true} onCommit={(on) => props.onCommit(on || undefined)} />
      );
    case 'number':
      return <NumberControl {...props} />;
    case 'volumes': {
      const volumes = Array.isArray(value) ? value.map(String) : [];
      return <ManyControl {...props} value={volumes} options={choicesOf(analysis, place.list, 'volume')} />;
    }
    case 'duration':
      return (
        <DurationControl
          {...props}
          help={editNote(analysis, place, name) ?? help}
          instant={INSTANTS.includes(name)}
          startMs={startOf(analysis, place, name)}
        />
      );
    case 'text':
      if (introduces(place.list, item)?.field === name) {
        return (
          <TextControl {...props} onCommit={(text = '') => attempt(() => withName(analysis, place, text))} />
        );
      }
      if (name === 'node' || name === 'volume' || name === 'pod' || name === 'workload') {
        return <ChoiceControl {...props} options={choicesOf(analysis, place.list, name)} onCommit={choose} />;
      }
      return <TextControl {...props} />;
  }
}
