import { sort } from 'd3-array';
import { Fragment } from 'react';
import type { ActorHistory } from '../../../explain/charts/actor-history.ts';
import { kindsByComponent, subjectOf, titleOf } from '../../../explain/charts/titles.ts';
import { Menu } from '../../kit/Menu.tsx';
import { MenuHeading, MenuItem } from '../../kit/MenuPopup.tsx';
import { useCloud } from '../../state/useCloud.ts';
import { pin, type Choice } from './machinesStore.ts';

interface PickerProps {
  readonly shown: Choice;
  /** Those that the current event reaches come first. */
  readonly members: readonly ActorHistory[];
}

function ofKind(members: readonly ActorHistory[], kind: string): ActorHistory[] {
  return members.filter(({ address }) => address.kind === kind);
}

export function KindPicker({ shown, members }: PickerProps) {
  const components = kindsByComponent(useCloud());
  const isIdle = (kinds: readonly string[]) => !members.some(({ address }) => kinds.includes(address.kind));
  return (
    <Menu name="Machine" label={titleOf(shown.kind).title}>
      {sort(components, ({ kinds }) => Number(isIdle(kinds))).map(({ component, kinds }) => (
        <Fragment key={component}>
          <MenuHeading>{component}</MenuHeading>
          {kinds.map((kind) => {
            const [first, ...others] = ofKind(members, kind);
            const only = first ? subjectOf(first.address) : 'not in this run';
            return (
              <MenuItem
                key={kind}
                current={kind === shown.kind}
                detail={others.length > 0 ? `${others.length + 1} of them` : only}
                onSelect={() => pin({ kind, key: first?.key ?? null })}
              >
                {titleOf(kind).title}
              </MenuItem>
            );
          })}
        </Fragment>
      ))}
    </Menu>
  );
}

export function SubjectPicker({ shown: { kind, key }, members }: PickerProps) {
  const alike = ofKind(members, kind)
    .map((member) => ({ key: member.key, subject: subjectOf(member.address) }))
    .toSorted((a, b) => a.subject.localeCompare(b.subject, 'en', { numeric: true }));
  const subject = alike.find((each) => each.key === key)?.subject;
  if (alike.length < 2) return subject ? <span className="soft machine-subject">{subject}</span> : null;
  return (
    <Menu name="Which one" label={subject}>
      {alike.map((each) => (
        <MenuItem key={each.key} current={each.key === key} onSelect={() => pin({ kind, key: each.key })}>
          {each.subject}
        </MenuItem>
      ))}
    </Menu>
  );
}
