import { Link, Presentation } from 'lucide-react';
import { useState } from 'react';
import { hasGoal, isQuestion } from '../../../../course/judging.ts';
import { COURSE } from '../../../../course/lessons/index.ts';
import { Button } from '../../../kit/Button.tsx';
import { Dialog } from '../../../kit/Dialog.tsx';
import { useEscape } from '../../../kit/escape.ts';
import { LinkField } from '../../../kit/LinkField.tsx';
import { Guard } from '../../../kit/Guard.tsx';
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
import { showLanes } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { Version } from '../Version.tsx';
import { StepCard } from './StepCard.tsx';
import { StepLinks } from './StepLinks.tsx';
import { useAttempt } from './useAttempt.ts';
import './lesson.css';

const WITHHELD = {
  predict: 'The run is paused. The rest of it shows once you have answered.',
  diagnose: 'You have only what you would have on call. The lanes show once you have answered.',
};

export function LessonPage({ page, ...place }: InDeck & { readonly page: Page }) {
  const { deck, index } = place;
  const { step } = page;
  const attempt = useAttempt(page);
  const [on, setOn] = useState({ lanes: false, details: false, evidence: false });
  const { timeline, sidePanel } = useBorrowed();
  useCommandKeys();
  useEscape(() => setOn({ ...on, details: false }), on.details);
  useEscape(() => setOn({ ...on, evidence: false }), on.evidence);
  if (!attempt.isStaged) return null;

  const isTour = deck.lesson === COURSE.tour;
  const isAsking = isQuestion(step) && !attempt.done;
  const showsEvidence = step.kind === 'diagnose' && (isAsking || on.evidence);
  // Lag is between ASOW and AWS, and would be a riddle without both. The tour has no time for it.
  const showsLag = on.lanes || (!isTour && (step.views?.includes('asow') ?? true));
  const toggle = (name: keyof typeof on, label: string) => (
    <Button
      aria-pressed={on[name]}
      onClick={() => {
        setOn({ ...on, [name]: !on[name] });
        if (name === 'lanes') showLanes(on.lanes ? step : {});
      }}
    >
      {label}
    </Button>
  );

  return (
    <div className="lesson" data-lag={showsLag} data-windows={step.kind === 'break' && attempt.done}>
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
      <StepCard {...place} page={page} attempt={attempt} />
      <main className="lesson-main">
        <Banner>
          <Verdict
            withheld={isAsking ? WITHHELD[step.kind] : undefined}
            spotted={step.kind === 'look' && step.spot === 'verdict'}
          >
            {!isAsking && step.kind === 'diagnose' && toggle('evidence', 'Evidence')}
            {!isAsking && !isTour && (step.views ?? step.actors) && toggle('lanes', 'All lanes')}
            {!isAsking && !isTour && toggle('details', 'Details')}
          </Verdict>
          {!showsEvidence && (
            <EventStrip movable={hasGoal(step) && (step.kind === 'break' || step.mayRewrite)} />
          )}
        </Banner>
        <div className="stage">
          {showsEvidence ? (
            <Evidence
              step={step}
              showClues={attempt.done || attempt.hintsShown >= Math.max(step.hints.length, 1)}
            />
          ) : (
            <>
              <Guard name="The timeline">{timeline}</Guard>
              <Transport />
            </>
          )}
        </div>
        {on.details && sidePanel}
      </main>
      <HelpSheet />
    </div>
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
