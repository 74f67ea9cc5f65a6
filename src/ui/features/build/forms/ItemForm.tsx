import type { Analysis } from '../../../../judge/types.ts';
import { FIELD_WORDS } from '../../../../scenario/field-words.ts';
import { formatTime } from '../../../../scenario/text.ts';
import { attempt } from '../../../state/attempt.ts';
import { choicesOf, withKind } from '../../../state/changes/fresh.ts';
import { eventOfField, itemsOf, withFields, type Place } from '../../../state/changes/items.ts';
import { introduces, withName } from '../../../state/changes/rename.ts';
import type { Fields } from '../../../state/changes/reread.ts';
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
  const fields = formOf(place.list, item).toSorted(
    (a, b) => Number(b.control === 'kind') - Number(a.control === 'kind'),
  );
  return (
    <div className="form">
      {fields.map((field) => (
        <Field key={field.name} {...{ analysis, place, item, field }} />
      ))}
    </div>
  );
}

function editNote({ scenario, event }: Analysis, place: Place, field: string): string | undefined {
  const moved = event(eventOfField(scenario, place, field) ?? '');
  if (!moved || !scenario.edits.some((edit) => edit.enabled && edit.event === moved.id)) return undefined;
  return `An edit puts this at ${formatTime(moved.atMs)}. Setting a time here replaces that edit.`;
}

function Field({ analysis, place, item, field }: FieldProps) {
  const { name, control, options, required, fallback } = field;
  const { label, unset, help } = FIELD_WORDS[name];
  const value = item[name] ?? fallback;
  const props = {
    label,
    help,
    unset: required || fallback !== undefined ? undefined : unset,
    value: typeof value === 'string' || typeof value === 'number' ? String(value) : undefined,
    onCommit: (next: unknown) => attempt((scenario) => withFields(scenario, place, { [name]: next })),
  };

  switch (control) {
    case 'kind': {
      const turnInto = (kind: unknown) => attempt(() => withKind(analysis, place, item, { [name]: kind }));
      return <KindControl {...props} options={options} onCommit={turnInto} />;
    }
    case 'choice':
      return <ChoiceControl {...props} options={options} />;
    case 'flag':
      return <FlagControl {...props} value={value === true} />;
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
          help={editNote(analysis, place, name)}
          instant={INSTANTS.includes(name)}
          startMs={name === 'until' ? analysis.scenario.faults[place.index]?.fromMs : 0}
        />
      );
    case 'text':
      if (introduces(place.list, item)?.field === name) {
        return (
          <TextControl {...props} onCommit={(text = '') => attempt(() => withName(analysis, place, text))} />
        );
      }
      if (name === 'node' || name === 'volume' || name === 'pod') {
        return <ChoiceControl {...props} options={choicesOf(analysis, place.list, name)} />;
      }
      return <TextControl {...props} />;
  }
}
