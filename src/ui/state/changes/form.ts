import { keywordsOf, type Shape } from '../../../scenario/respell.ts';
import { FIELD_WORDS, type FieldName } from '../../../scenario/field-words.ts';
import { FINALIZED } from '../../../scenario/read-steps.ts';
import { documentSchema } from '../../../scenario/schema.ts';
import type { ListName } from './items.ts';
import type { Fields } from '../../../scenario/reread.ts';

// Forms are read off the format's schema, so that a new kind or field has a control from the start.

export interface FormField {
  readonly name: FieldName;
  readonly control: 'kind' | 'choice' | 'flag' | 'number' | 'duration' | 'volumes' | 'text';
  readonly options: readonly string[];
  readonly required: boolean;
  /** What the reader fills in when it is left out. */
  readonly fallback: unknown;
}

const CONTROLS: Readonly<Record<string, FormField['control']>> = {
  picklist: 'choice',
  boolean: 'flag',
  number: 'number',
  array: 'volumes',
};

function itemShape(list: ListName): Shape {
  const shape: Shape = documentSchema.entries[list];
  return (shape.wrapped ?? shape).item ?? shape;
}

function variantsOf({ options = [] }: Shape): Shape[] {
  return options.filter((option) => typeof option !== 'string');
}

/** The verbs of actions, or the kinds of faults. */
export function kindsOf(list: ListName): string[] {
  const shape = itemShape(list);
  return variantsOf(shape).flatMap(({ entries }) => keywordsOf(entries?.[shape.key ?? '']));
}

function isFieldName(name: string): name is FieldName {
  return name in FIELD_WORDS;
}

/** The names that remove-finalizer needs depend on its object. Undefined for any other field. */
function isNeeded({ do: verb, object }: Fields, name: string): boolean | undefined {
  if (verb !== 'remove-finalizer' || (name !== 'volume' && name !== 'node')) return undefined;
  return Object.entries(FINALIZED).some(
    ([each, names]) => each === object && names.some((own) => own === name),
  );
}

export function formOf(list: ListName, item: Fields): FormField[] {
  const shape = itemShape(list);
  const { key = '' } = shape;
  const variant = variantsOf(shape).find(({ entries }) =>
    keywordsOf(entries?.[key]).some((keyword) => keyword === item[key]),
  );
  return Object.entries((variant ?? shape).entries ?? {}).flatMap(([name, entry]): FormField[] => {
    // The format lets add-node spell its one required name as either node or name.
    const addsNode = item.do === 'add-node';
    if (!isFieldName(name) || (addsNode && name === 'name') || isNeeded(item, name) === false) return [];
    const value = entry.wrapped ?? entry;
    const isDuration = value.pipe?.some(({ type }) => type === 'raw_transform');
    return [
      {
        name,
        control: name === key ? 'kind' : (CONTROLS[value.type] ?? (isDuration ? 'duration' : 'text')),
        options: name === key ? kindsOf(list) : keywordsOf(value),
        required: isNeeded(item, name) ?? (!entry.wrapped || (addsNode && name === 'node')),
        fallback: entry.default,
      },
    ];
  });
}
