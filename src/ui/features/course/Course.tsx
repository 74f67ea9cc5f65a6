import { useEffect, useMemo, type ReactNode } from 'react';
import { Guard } from '../../kit/Guard.tsx';
import { Contents } from './contents/Contents.tsx';
import { Drills } from './drills/Drills.tsx';
import { Closing } from './lesson/Closing.tsx';
import { LessonPage } from './lesson/LessonPage.tsx';
import { placeOf, type Place } from './places.ts';
import { NotesPage } from './present/NotesPage.tsx';
import { Presenter } from './present/Presenter.tsx';
import { TeachPage } from './teach/TeachPage.tsx';
import './course.css';

export function Course({ hash, children }: { readonly hash: string; readonly children: ReactNode }) {
  const place = useMemo(() => placeOf(hash), [hash]);

  // The tab's title is what tells one entry of the browser's history from the next.
  useEffect(() => {
    const before = document.title;
    document.title = `${place.view === 'deck' ? place.deck.title : place.view === 'drill' ? 'Drills' : 'Course'} · Volrace`;
    return () => void (document.title = before);
  }, [place]);

  return (
    <div className="course">
      <Guard key={hash} name="The course">
        <View place={place} />
      </Guard>
      {children}
    </div>
  );
}

function View({ place }: { readonly place: Place }) {
  switch (place.view) {
    case 'contents':
      return <Contents problem={place.problem} />;
    case 'teach':
      return <TeachPage />;
    case 'drill':
      return <Drills {...place} />;
    case 'notes':
      return <NotesPage />;
    case 'deck': {
      const page = place.deck.pages[place.index];
      if (!page) return <Closing {...place} />;
      return place.presenting ? <Presenter {...place} page={page} /> : <LessonPage {...place} page={page} />;
    }
  }
}
