import type { ReactNode } from 'react';
import { ThemeButton } from '../../kit/theme/ThemeButton.tsx';
import { LinkButton } from './LinkButton.tsx';
import { useVisit } from '../../state/visit.ts';

interface CourseHeaderProps {
  /** Where in the course this is. The contents have none. */
  readonly title?: string;
  readonly leaveLabel?: string;
  readonly children?: ReactNode;
}

export function CourseHeader({ title, leaveLabel = 'Back to the workbench', children }: CourseHeaderProps) {
  const returnHash = useVisit((visit) => visit.returnHash);
  return (
    <header className="header course-header">
      <div className="header-brand">
        <h1>Volrace</h1>
      </div>
      <nav className="course-trail" aria-label="Course">
        {title === undefined ? 'Course' : <a href="#learn">Course</a>}
        {title !== undefined && <b>{title}</b>}
      </nav>
      {children}
      <ThemeButton />
      <LinkButton href={returnHash || '#'}>{leaveLabel}</LinkButton>
    </header>
  );
}
