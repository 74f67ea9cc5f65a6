import { dequal } from 'dequal/lite';
import { useState } from 'react';
import { objectionOfCloud } from '../../../scenario/check-cloud.ts';
import { ScenarioError } from '../../../scenario/error.ts';
import { inWords } from '../../../scenario/text.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { writeScenario } from '../../../scenario/write.ts';
import { asReleased, standIns } from '../../../search/affected/settings.ts';
import { isSameChoice, onVersions, type VersionChoice } from '../../../versions/profiles.ts';
import { Checkbox } from '../../kit/Checkbox.tsx';
import { VersionDialog } from '../../kit/versions/VersionDialog.tsx';
import { attemptOrNotify } from '../../state/attempt.ts';
import { orRefusal } from '../../../scenario/reread.ts';
import { withTimings, type TypedTimings } from '../../state/changes/timings.ts';
import { guideTo } from '../../state/guide.ts';
import { whenWorkedOut } from '../../state/longRuns.ts';
import { useWorkbench } from '../../state/store.ts';
import { ReleaseTimings } from './ReleaseTimings.tsx';

/** No step is remembered for other versions, so a long run takes seconds. A change that is made meanwhile wins. */
function editOnceWorkedOut(changed: Scenario): void {
  const { scenario, edit } = useWorkbench.getState();
  whenWorkedOut(changed, () => useWorkbench.getState().scenario === scenario && edit(changed));
}

/** The versions and the timings that follow them change together, as one undo entry. */
export function RunVersionDialog({ onClose }: { readonly onClose: () => void }) {
  const scenario = useWorkbench((state) => state.scenario);
  const [typed, setTyped] = useState<TypedTimings>({});
  const entry = useWorkbench((state) => guideTo(state.analysis).entry);
  // A library bug's switches stand in for its own release, and would hold another release's fix off.
  const [keepsSwitches, setKeepsSwitches] = useState(!dequal(entry?.scenario.switches, scenario.switches));
  const switches = standIns(scenario);
  const timed = orRefusal(() => withTimings(scenario, typed));
  const refusal = timed instanceof ScenarioError ? timed : undefined;
  const moved = (now: Scenario, choice: VersionChoice) =>
    (keepsSwitches || isSameChoice(choice, now) ? onVersions : asReleased)(now, choice);
  const runOn = (choice: VersionChoice) =>
    attemptOrNotify((now) => withTimings(moved(now, choice), typed), editOnceWorkedOut);

  return (
    <VersionDialog
      title="Version"
      description="Runs the same steps on another cluster."
      current={scenario}
      isBlocked={refusal !== undefined}
      refusalOf={(choice) => objectionOfCloud(moved(scenario, choice))}
      onChoose={runOn}
      onClose={onClose}
    >
      {(pending) => (
        <>
          <ReleaseTimings
            choice={pending}
            texts={{ ...writeScenario(scenario).timings, ...typed }}
            refusal={refusal}
            onType={(name, text) => setTyped({ ...typed, [name]: text })}
            onEnter={() => {
              if (refusal) return;
              onClose();
              runOn(pending);
            }}
          />
          {switches.length > 0 && (
            <Checkbox className="fine picker-switches" checked={keepsSwitches} onChange={setKeepsSwitches}>
              Keep this run’s switches on another version, where they override the release:{' '}
              {inWords(switches.map((name) => `${name} ${scenario.switches[name] ? 'on' : 'off'}`))}
            </Checkbox>
          )}
        </>
      )}
    </VersionDialog>
  );
}
