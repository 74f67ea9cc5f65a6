import { useLayoutEffect } from 'react';
import { Guard } from '../../../kit/Guard.tsx';
import { useVisit } from '../../../state/visit.ts';
import { Banner } from '../../../timeline/Banner.tsx';
import { HelpSheet } from '../../../timeline/commands/HelpSheet.tsx';
import { useCommandKeys } from '../../../timeline/commands/useCommandKeys.ts';
import { Transport } from '../../../timeline/transport/Transport.tsx';
import { useBorrowed } from '../borrowed.ts';
import { CourseHeader } from '../CourseHeader.tsx';
import { EventStrip } from '../stage/EventStrip.tsx';
import { putOnStage } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { useEscapeToLeave } from '../useEscapeToLeave.ts';
import { ChallengeForm } from './ChallengeForm.tsx';
import { closeChallenge, useDraftSet } from './draftSet.ts';
import { SetCard } from './SetCard.tsx';
import './teach.css';

export function TeachPage() {
  const open = useDraftSet((state) => state.open);
  const challenge = useDraftSet(({ set }) => (open === null ? undefined : set.challenges[open]));
  const ownWork = useVisit(({ setAside }) => setAside?.scenario);
  const start = challenge?.scenario ?? ownWork;
  const { timeline, pickers, twinLink } = useBorrowed();
  useCommandKeys();
  useEscapeToLeave(closeChallenge, challenge !== undefined);

  useLayoutEffect(() => {
    if (start) putOnStage(start, start);
  }, [start, open]);

  return (
    <div className="lesson">
      <CourseHeader title="Make challenges">{!challenge && pickers}</CourseHeader>
      {challenge && open !== null ? (
        <ChallengeForm key={open} index={open} challenge={challenge} />
      ) : (
        <SetCard />
      )}
      <main className="lesson-main">
        <Banner>
          <Verdict>{!challenge && twinLink}</Verdict>
          <EventStrip movable />
        </Banner>
        <div className="stage">
          <Guard name="The timeline">{timeline}</Guard>
          <Transport />
        </div>
      </main>
      <HelpSheet />
    </div>
  );
}
