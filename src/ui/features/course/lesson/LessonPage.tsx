import { Link, Presentation } from 'lucide-react';
import { useState } from 'react';
import { hasGoal, isQuestion } from '../../../../course/judging.ts';
import { COURSE } from '../../../../course/lessons/index.ts';
import { Button } from '../../../kit/Button.tsx';
import { Dialog } from '../../../kit/Dialog.tsx';
import { useEscape } from '../../../kit/escape.ts';
import { LinkField } from '../../../kit/LinkField.tsx';
import { showView } from '../../../state/navigate.ts';
import { useWorkbench } from '../../../state/store.ts';
import { useBaseAddress } from '../../../state/useBaseAddress.ts';
import { Banner } from '../../../timeline/Banner.tsx';
import { HelpSheet } from '../../../timeline/commands/HelpSheet.tsx';
import { useCommandKeys } from '../../../timeline/commands/useCommandKeys.ts';
import { Transport } from '../../../timeline/transport/Transport.tsx';
import { useBorrowed } from '../borrowed.ts';
import { CourseHeader } from '../CourseHeader.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { hashOf, type InDeck, type Page } from '../places.ts';
import { EventStrip } from '../stage/EventStrip.tsx';
import { Evidence } from '../stage/Evidence.tsx';
import { Showing } from '../stage/Showing.tsx';
import { showLanes } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { Version } from '../Version.tsx';
import type { InLesson } from './CardHeading.tsx';
import { Sights } from './Sights.tsx';
import { StepCard } from './StepCard.tsx';
import { StepLinks } from './StepLinks.tsx';
import { useAttempt } from './useAttempt.ts';
import './lesson.css';

const WITHHELD = {
  predict: 'The run is paused. The rest of it shows once you have answered.',
  diagnose: 'You have only what you would have on call. The lanes show once you have answered.',
};

export function LessonPage(place: InDeck & { readonly page: Page }) {
  const { deck, index, page } = place;
  const [at, goToSight] = useState(0);
  const sight = page.step.sights[at];
  const isTour = deck.lesson === COURSE.tour;
  return (
    <div className="lesson" data-sight={sight !== undefined}>
      <CourseHeader title={deck.title} leaveLabel={isTour ? 'Skip the tour' : undefined}>
        <Version />
        <StepLinks deck={deck} index={index} />
        {!isTour && <StepLink hash={hashOf(deck, index)} />}
        {!isTour && (
          <LinkButton variant="quiet" icon={Presentation} href={hashOf(deck, index, true)}>
            Present
          </LinkButton>
        )}
      </CourseHeader>
      {sight ? (
        <Sights {...place} {...{ sight, goToSight }} />
      ) : (
        <Exercise {...place} goToSight={goToSight} />
      )}
    </div>
  );
}

function Exercise(place: InLesson) {
  const { deck, page } = place;
  const { step } = page;
  const attempt = useAttempt(page);
  const [on, setOn] = useState({ lanes: false, details: false, evidence: false });
  const { sidePanel } = useBorrowed();
  const inCluster = useWorkbench(({ view }) => view === 'cluster');
  useCommandKeys();
  useEscape(() => setOn({ ...on, details: false }), on.details);
  useEscape(() => setOn({ ...on, evidence: false }), on.evidence);
  if (!attempt.isStaged) return null;

  const isTour = deck.lesson === COURSE.tour;
  const isAsking = isQuestion(step) && !attempt.done;
  const showsEvidence = step.kind === 'diagnose' && (isAsking || on.evidence);
  // Lag is a difference between the ASOW lane and the cloud's, so it is hidden along with the ASOW lane.
  const showsLag = on.lanes || (step.views?.includes('asow') ?? true);
  const isMovable = hasGoal(step) && (step.kind === 'break' || step.mayRewrite);
  const toggle = (name: keyof typeof on, label: string, disabled = false) => (
    <Button
      aria-pressed={on[name]}
      disabled={disabled}
      onClick={() => {
        setOn({ ...on, [name]: !on[name] });
        if (name === 'lanes') showLanes(on.lanes ? step : {});
      }}
    >
      {label}
    </Button>
  );

  return (
    <>
      <StepCard {...place} attempt={attempt} />
      <main className="lesson-main" data-lag={showsLag} data-windows={step.kind === 'break' && attempt.done}>
        <Banner>
          <Verdict
            withheld={isAsking ? WITHHELD[step.kind] : undefined}
            spotted={step.kind === 'look' && step.spot === 'verdict'}
          >
            {!isAsking && step.kind === 'diagnose' && toggle('evidence', 'Evidence')}
            {!isAsking &&
              !inCluster &&
              (step.views ?? step.actors) &&
              toggle('lanes', 'All lanes', showsEvidence)}
            {!isAsking && !step.picture && (
              <Button
                aria-pressed={inCluster && !showsEvidence}
                disabled={showsEvidence}
                onClick={() => showView(inCluster ? 'lanes' : 'cluster')}
              >
                Cluster
              </Button>
            )}
            {!isAsking && !isTour && toggle('details', 'Details')}
          </Verdict>
          {/* The picture's caption tells the selected event too. */}
          {!showsEvidence && (isMovable || !inCluster) && <EventStrip movable={isMovable} />}
        </Banner>
        {showsEvidence ? (
          <div className="stage">
            <Evidence
              step={step}
              showClues={attempt.done || attempt.hintsShown >= Math.max(step.hints.length, 1)}
            />
          </div>
        ) : (
          <Showing>
            <Transport />
          </Showing>
        )}
        {on.details && sidePanel}
      </main>
      <HelpSheet />
    </>
  );
}

function StepLink({ hash }: { readonly hash: string }) {
  const { address } = useBaseAddress();
  return (
    <Dialog
      title="Link to this step"
      description="It opens the step afresh, and holds nothing of your progress."
      trigger={
        <Button variant="quiet" icon={Link}>
          Link
        </Button>
      }
    >
      <LinkField link={address + hash} />
    </Dialog>
  );
}
