import { X } from 'lucide-react';
import { Fragment } from 'react';
import type { VersionRun } from '../../../explain/compare/version-run.ts';
import { provesNothing, versionTurns, type Turn } from '../../../explain/compare/version-turns.ts';
import { inWords } from '../../../scenario/text.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { LIBRARY_PROFILES, type ProfileName } from '../../../versions/presets.ts';
import { profileOf } from '../../../versions/profiles.ts';
import { useFocusReturn } from '../../kit/focus.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { useWorkbench } from '../../state/store.ts';
import { VerdictWord } from '../../kit/badges.tsx';
import { toggleVersions } from '../../state/compareStore.ts';
import { DormantTag } from './DormantTag.tsx';
import { useScrolledTo } from './useScrolledTo.ts';
import { useVersionRuns } from './useVersionRuns.ts';
import './compare.css';

export function VersionsList() {
  useFocusReturn();
  const { runs, pending, failed } = useVersionRuns();
  const turns = versionTurns(
    LIBRARY_PROFILES.flatMap((profile) => (pending.includes(profile) ? [] : (runs.get(profile) ?? []))),
  );
  return (
    <section ref={useScrolledTo()} className="versions" aria-label="Versions" data-pending={pending.length}>
      <header>
        <h2>Which versions have this?</h2>
        <Button variant="quiet" icon={X} aria-label="Close the versions" onClick={toggleVersions} />
      </header>
      <Caveat />
      {failed ? (
        <Callout tone="error">
          The other versions could not be run. Choose each from the profile menu instead.
        </Callout>
      ) : (
        <ol>
          {LIBRARY_PROFILES.map((profile) => (
            <li key={profile}>
              <Version
                profile={profile}
                run={runs.get(profile)}
                turn={turns.get(profile)}
                stale={pending.includes(profile)}
              />
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

function change(fields: Partial<Scenario>): void {
  const { scenario, edit } = useWorkbench.getState();
  edit({ ...scenario, ...fields });
}

function Caveat() {
  const switches = useWorkbench((state) => state.scenario.switches);
  const overrides = Object.entries(switches).map(([name, on]) => `${name} ${on ? 'on' : 'off'}`);
  if (overrides.length === 0) {
    return (
      <p className="soft fine">
        The same steps at the same times on each. A healthy version may still fail with other timing.
      </p>
    );
  }
  return (
    <p className="fine">
      <span className="tag tag-warning">Switches overridden</span> Every version runs with{' '}
      {inWords(overrides)}.{' '}
      <Button variant="link" onClick={() => change({ switches: {} })}>
        Run them as released
      </Button>
    </p>
  );
}

interface VersionProps {
  readonly profile: ProfileName;
  readonly run: VersionRun | undefined;
  readonly turn: Turn | undefined;
  readonly stale: boolean;
}

function Version({ profile, run, turn, stale }: VersionProps) {
  const current = useWorkbench((state) => state.scenario.profile === profile);
  const untested = run !== undefined && provesNothing(run);
  return (
    <button
      type="button"
      className="version"
      data-verdict={stale || untested ? undefined : run?.verdict}
      data-stale={stale}
      aria-current={current}
      onClick={() => !current && change({ profile })}
    >
      <b>{profileOf({ profile }).title}</b>{' '}
      {run ? (
        <>
          {untested ? (
            <span className="verdict-word">Not tested</span>
          ) : (
            <VerdictWord verdict={run.verdict} kinds={run.findings} />
          )}{' '}
          {turn && <span className="tag version-turn">{turn}</span>}{' '}
          {!untested && <DormantTag count={run.dormantEdits} />}{' '}
          <small>
            {untested &&
              (run.dormantEdits === 1 ? 'An edit does not apply' : `${run.dormantEdits} edits do not apply`)}
            {run.findings.map((kind, index) => (
              <Fragment key={kind}>
                <span>
                  {kind}
                  {index < run.findings.length - 1 && ','}
                </span>{' '}
              </Fragment>
            ))}
          </small>
        </>
      ) : (
        <span className="soft">Running…</span>
      )}
    </button>
  );
}
