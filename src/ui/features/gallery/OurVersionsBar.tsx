import { useState } from 'react';
import type { Standing } from '../../../search/affected/standing.ts';
import { LIMITS_NOTE } from '../../../search/affected/words.ts';
import { describeVersions } from '../../../versions/describe.ts';
import { profileOf } from '../../../versions/profiles.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { VersionDialog } from '../../kit/versions/VersionDialog.tsx';
import { setOurVersions, useOurVersions } from './ourVersions.ts';
import { BUGS, type Answers } from './useAnswers.ts';

export function OurVersionsBar({ standings }: { readonly standings: Answers<Standing> }) {
  const { choice, problem } = useOurVersions();
  const [isPicking, setPicking] = useState(false);
  const { of, done, total, failed } = standings;
  const affected = BUGS.filter(({ name }) => choice && of(name, choice)?.answer === 'occurs');
  const bySetting = affected.filter(({ name }) => choice && of(name, choice)?.needs.length).length;
  const proviso = bySetting > 0 ? `, ${bySetting} of them only if a default is changed` : '';
  return (
    <section className="gallery-ours" aria-label="Does this affect us?" aria-busy={done < total && !failed}>
      <div className="row">
        <Button aria-haspopup="dialog" onClick={() => setPicking(true)}>
          {choice ? `Our versions: ${profileOf({ profile: choice.profile }).title}` : 'Does this affect us?'}
        </Button>
        {choice ? (
          <p>
            <b role="status">
              {done < total
                ? `Checked ${done} of ${total} bugs…`
                : `Affected by ${affected.length} of ${total} bugs${proviso}.`}
            </b>{' '}
            <span className="soft">
              {describeVersions(choice)}. {LIMITS_NOTE}
            </span>{' '}
            <Button variant="link" onClick={() => setOurVersions(undefined)}>
              Forget them
            </Button>
          </p>
        ) : (
          <p className="soft">Choose your versions, and each bug is run on them.</p>
        )}
      </div>
      {problem && (
        <Callout tone="warning">
          {choice
            ? 'Your versions cannot be remembered.'
            : 'The versions that you chose before cannot be read.'}{' '}
          {problem.message}
        </Callout>
      )}
      {isPicking && (
        <VersionDialog
          title="Does this affect us?"
          description="Choose the versions that you run. This browser remembers them."
          current={choice}
          onChoose={setOurVersions}
          onClose={() => setPicking(false)}
        />
      )}
    </section>
  );
}
