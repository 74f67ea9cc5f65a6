import { groups } from 'd3-array';
import { Circle, CircleCheck, Siren } from 'lucide-react';
import { useState } from 'react';
import { DRILL_NAMES, titleOfDrill } from '../../../../course/drills/shipped.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { CourseHeader } from '../CourseHeader.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { useProgress } from '../progress/progressStore.ts';
import { Sheet } from '../Sheet.tsx';
import { freshHashOf, progressKeyOf } from './places.ts';

/** Any drill that is not passed yet, and after those any at all. */
export function pageAtRandom(but?: string): void {
  const { progress } = useProgress.getState();
  const others = DRILL_NAMES.filter((name) => name !== but);
  const open = others.filter((name) => !(progressKeyOf(name) in progress));
  const names = open.length > 0 ? open : others;
  location.assign(freshHashOf(names[Math.floor(Math.random() * names.length)] ?? ''));
}

export function DrillList({ problem }: { readonly problem?: string }) {
  const progress = useProgress((state) => state.progress);
  const [hashes] = useState(() => new Map(DRILL_NAMES.map((name) => [name, freshHashOf(name)])));
  const isPassed = (name: string) => progressKeyOf(name) in progress;
  return (
    <>
      <CourseHeader title="Drills" />
      <Sheet title="You have been paged" size="wide">
        {problem && <Callout tone="error">{problem}</Callout>}
        <div className="row drills-lead">
          <p className="soft">
            You get an alert and a prompt. Find the cause and act, or decide not to. Drills under one heading
            look alike and need different things, and each time the names and times are new.
          </p>
          <Button variant="primary" icon={Siren} onClick={() => pageAtRandom()}>
            Page me
          </Button>
        </div>
        <div className="contents-parts drills-groups">
          {groups(DRILL_NAMES, titleOfDrill).map(([title, names]) => (
            <section key={title} aria-label={title}>
              <h3>{title}</h3>
              <ol className="contents-lessons">
                {names.map((name, place) => {
                  const Icon = isPassed(name) ? CircleCheck : Circle;
                  return (
                    <li key={name}>
                      <a href={hashes.get(name)} data-finished={isPassed(name)}>
                        <Icon size={15} aria-hidden /> <span>Night {place + 1}</span>{' '}
                        {isPassed(name) && <small className="soft">passed</small>}
                      </a>
                    </li>
                  );
                })}
              </ol>
            </section>
          ))}
        </div>
        <div className="row">
          <p className="soft">
            {DRILL_NAMES.filter(isPassed).length} of {DRILL_NAMES.length} passed. For trainers: any run on the
            workbench can be a drill, and so can an imported incident.
          </p>
          <LinkButton href="#drill/new">Make a drill</LinkButton>
        </div>
      </Sheet>
    </>
  );
}
