import { Check } from 'lucide-react';
import { describeVersions } from '../../../versions/describe.ts';
import { objectionTo, profileOf, type VersionChoice } from '../../../versions/profiles.ts';

interface PresetOptionProps {
  readonly id: string;
  readonly choice: VersionChoice;
  /** The one that Enter would choose. */
  readonly isActive: boolean;
  readonly isCurrent: boolean;
  readonly onChoose: () => void;
}

export function PresetOption({ id, choice, isActive, isCurrent, onChoose }: PresetOptionProps) {
  const objection = objectionTo(choice);
  return (
    <div
      id={id}
      className="picker-option"
      role="option"
      aria-selected={isActive}
      aria-current={isCurrent}
      aria-disabled={objection !== null}
      // The focus stays in the search field.
      onMouseDown={(press) => press.preventDefault()}
      onClick={onChoose}
    >
      <span className="menu-check">{isCurrent && <Check size={14} aria-hidden />}</span>
      <b>{profileOf({ profile: choice.profile }).title}</b>{' '}
      <span className="soft fine">{objection ?? describeVersions(choice)}</span>
    </div>
  );
}
