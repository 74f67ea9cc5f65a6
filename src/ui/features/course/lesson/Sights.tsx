import { ChevronLeft } from 'lucide-react';
import { useEffect, useLayoutEffect } from 'react';
import type { Sight } from '../../../../course/lessons/types.ts';
import { Button } from '../../../kit/Button.tsx';
import { recoverFocus } from '../../../kit/focus.ts';
import { LinkButton } from '../LinkButton.tsx';
import { hashOf } from '../places.ts';
import { useClicker } from '../present/useClicker.ts';
import { Prose, Words } from '../Prose.tsx';
import { Enlarged } from '../stage/Enlarged.tsx';
import { PointedAt } from '../stage/PointedAt.tsx';
import { showSight, useStage } from '../stage/stage.ts';
import { CardHeading, type InLesson } from './CardHeading.tsx';

interface SightsProps extends InLesson {
  readonly sight: Sight;
}

/** Leads up to a step by pointing at one thing after another in the picture. */
export function Sights({ sight, ...place }: SightsProps) {
  const { deck, index, page, goToSight } = place;
  const { step } = page;
  const { sights } = step;
  const at = sights.indexOf(sight);
  const isStaged = useStage((stage) => stage.owner === step && stage.sight !== null);
  const next = () => goToSight(at + 1);
  const previous = () => goToSight(Math.max(at - 1, 0));
  // Previous and Skip disappear at the first and the last sight. If one had the focus, Next gets it.
  useEffect(() => recoverFocus('.card-footer > :last-child'), [at]);
  useClicker({ next, previous });
  useLayoutEffect(() => showSight(step, sight), [step, sight]);

  return (
    <>
      <section className="card card-sight" aria-label="Lesson">
        <div className="card-body">
          <CardHeading {...place} />
          {sights.length > 1 && (
            <nav className="sight-links" aria-label="Pictures">
              {sights.map(({ title }, each) => (
                <button
                  key={title}
                  type="button"
                  title={title}
                  aria-label={title}
                  aria-current={each === at ? 'step' : undefined}
                  data-seen={each < at}
                  onClick={() => goToSight(each)}
                />
              ))}
            </nav>
          )}
          <div className="sight" role="status" aria-label="In the picture">
            <h3>{sight.title}</h3>
            <p>
              <Prose step={step} text={sight.say} />
              <PointedAt step={step} framing={sight} />
            </p>
            <Words words={sight.words} />
          </div>
        </div>
        <footer className="card-footer">
          {at === 0 && index > 0 && (
            <LinkButton variant="quiet" icon={ChevronLeft} href={hashOf(deck, index - 1)}>
              Previous
            </LinkButton>
          )}
          {at > 0 && (
            <Button variant="quiet" icon={ChevronLeft} onClick={previous}>
              Previous
            </Button>
          )}
          <span className="card-gap" />
          {at < sights.length - 1 && (
            <Button variant="quiet" onClick={() => goToSight(sights.length)}>
              Skip the pictures
            </Button>
          )}
          <Button variant="primary" onClick={next}>
            Next
          </Button>
        </footer>
      </section>
      <main className="sight-main">{isStaged && <Enlarged step={step} />}</main>
    </>
  );
}
