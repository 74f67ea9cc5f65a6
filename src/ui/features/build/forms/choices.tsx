import { group } from 'd3-array';
import { reworded } from '../../../../versions/clouds.ts';
import { Menu } from '../../../kit/Menu.tsx';
import { MenuHeading, MenuItem } from '../../../kit/MenuPopup.tsx';
import { useCloud } from '../../../state/useCloud.ts';
import { FieldRow, useRefusal, type ControlProps } from './controls.tsx';
import { KIND_WORDS, kindTitle } from './words.ts';

interface ChoiceProps<Value> extends ControlProps<Value> {
  readonly options: readonly string[];
  readonly meanings?: Readonly<Record<string, string>>;
}

export function ChoiceControl(props: ChoiceProps<string>) {
  const { label, value, unset, help, options, meanings, onCommit } = props;
  const { commit, problem } = useRefusal(value, onCommit);
  // Where leaving it out means one of the options, the two are one item.
  const choices = unset
    ? [undefined, ...options.filter((option) => !meanings?.[option] || option !== unset)]
    : options;
  return (
    <FieldRow {...{ label, help, problem }}>
      <Menu name={label} label={value ?? <span className="soft">{unset}</span>}>
        {choices.map((option) => (
          <MenuItem
            key={option ?? ''}
            current={(option ?? unset) === (value ?? unset)}
            detail={meanings?.[option ?? unset ?? '']}
            onSelect={() => commit(option)}
          >
            {option ?? unset}
          </MenuItem>
        ))}
      </Menu>
    </FieldRow>
  );
}

/** More than this do not fit in two columns on a laptop. */
const MOST_IN_TWO_COLUMNS = 24;

interface KindItemsProps {
  readonly options: readonly string[];
  readonly current?: string;
  readonly onSelect: (kind: string) => void;
}

/** The verbs of actions or the kinds of faults, as the items of a menu. */
export function KindItems({ options, current, onSelect }: KindItemsProps) {
  const known = Object.keys(KIND_WORDS);
  const cloud = useCloud();
  const inOrder = options
    .filter((kind) => !cloud.lacks.includes(kind))
    .toSorted((a, b) => known.indexOf(a) - known.indexOf(b));
  const groups = [...group(inOrder, (kind) => KIND_WORDS[kind]?.group ?? '')].map(([heading, kinds]) => (
    <div key={heading} role="group" aria-label={reworded(heading, cloud)}>
      <MenuHeading>{reworded(heading, cloud)}</MenuHeading>
      {kinds.map((kind) => (
        <MenuItem
          key={kind}
          current={kind === current}
          detail={reworded(KIND_WORDS[kind]?.detail ?? '', cloud) || undefined}
          onSelect={() => onSelect(kind)}
        >
          {kindTitle(kind)}
        </MenuItem>
      ))}
    </div>
  ));
  return (
    <div className="kind-columns" data-long={inOrder.length > MOST_IN_TWO_COLUMNS}>
      {groups}
    </div>
  );
}

export function KindControl({ label, value = '', options, onCommit }: ChoiceProps<string>) {
  const { commit, problem } = useRefusal(value, onCommit);
  return (
    <FieldRow {...{ label, problem }}>
      <Menu name={label} label={kindTitle(value)}>
        <KindItems options={options} current={value} onSelect={(kind) => kind !== value && commit(kind)} />
      </Menu>
    </FieldRow>
  );
}

export function FlagControl({ label, value = false, help, onCommit }: ControlProps<boolean>) {
  const { commit, problem } = useRefusal(value, onCommit);
  return (
    <FieldRow {...{ label, help, problem }}>
      <input type="checkbox" aria-label={label} checked={value} onChange={() => commit(!value)} />
    </FieldRow>
  );
}

export function ManyControl({ label, value = [], help, options, onCommit }: ChoiceProps<readonly string[]>) {
  const { commit, problem } = useRefusal(JSON.stringify(value), onCommit);
  const toggle = (option: string) =>
    commit(value.includes(option) ? value.filter((other) => other !== option) : [...value, option]);
  return (
    <FieldRow {...{ label, help, problem }}>
      <div className="form-many" role="group" aria-label={label}>
        {options.length === 0 && <span className="soft">There are none to choose from.</span>}
        {options.map((option) => (
          <label key={option}>
            <input type="checkbox" checked={value.includes(option)} onChange={() => toggle(option)} />
            {option}
          </label>
        ))}
      </div>
    </FieldRow>
  );
}
