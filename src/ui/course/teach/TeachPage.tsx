import { useLayoutEffect } from 'react';
import { Banner } from '../../Banner.tsx';
import { HelpSheet } from '../../commands/HelpSheet.tsx';
import { useEscapeToLeave } from '../../commands/escape.ts';
import { useCommandKeys } from '../../commands/useCommandKeys.ts';
import { ProfileMenu } from '../../header/ProfileMenu.tsx';
import { LibraryButton } from '../../gallery/LibraryButton.tsx';
import { TwinLink } from '../../guide/TwinLink.tsx';
import { Guard } from '../../kit/Guard.tsx';
import { Timeline } from '../../timeline/Timeline.tsx';
import { Transport } from '../../transport/Transport.tsx';
import { CourseHeader } from '../CourseHeader.tsx';
import { EventStrip } from '../stage/EventStrip.tsx';
import { putOnStage } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { useVisit } from '../visit.ts';
import { ChallengeForm } from './ChallengeForm.tsx';
import { closeChallenge, useDraftSet } from './draftSet.ts';
import { SetCard } from './SetCard.tsx';
import './teach.css';

export function TeachPage() {
  const open = useDraftSet((state) => state.open);
  const challenge = useDraftSet(({ set }) => (open === null ? undefined : set.challenges[open]));
  const ownWork = useVisit(({ setAside }) => setAside?.scenario);
  const start = challenge?.scenario ?? ownWork;
  useCommandKeys();
  useEscapeToLeave(closeChallenge, challenge !== undefined);

  useLayoutEffect(() => {
    if (start) putOnStage(start, start, {});
  }, [start, open]);

  return (
    <div className="lesson">
      <CourseHeader title="Make challenges">
        {!challenge && <LibraryButton />}
        {!challenge && <ProfileMenu />}
      </CourseHeader>
      {challenge && open !== null ? (
        <ChallengeForm key={open} index={open} challenge={challenge} />
      ) : (
        <SetCard />
      )}
      <main className="lesson-main">
        <Banner>
          <Verdict>{!challenge && <TwinLink />}</Verdict>
          <EventStrip movable />
        </Banner>
        <div className="stage">
          <Guard name="The timeline">
            <Timeline />
          </Guard>
          <Transport />
        </div>
      </main>
      <HelpSheet />
    </div>
  );
}
