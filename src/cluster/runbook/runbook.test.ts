import { expect, test } from 'vitest';
import { planAt, usualMomentOf } from '../../explain/remedies/plan.ts';
import { withSteps } from '../../explain/remedies/steps.ts';
import { analyseScenario } from '../../judge/analyse.ts';
import { LIBRARY } from '../../library/index.ts';
import { answer } from '../terminal/interpret.ts';
import { NOT_MODELLED } from '../terminal/shell.ts';
import { sessionAt } from '../terminal/terminal.test-support.ts';
import { runbookOf } from './runbook.ts';

const WAITS = LIBRARY.flatMap(({ name, scenario }) => {
  const analysis = analyseScenario(scenario);
  const plan = planAt(analysis.run, usualMomentOf(analysis) ?? 0);
  return plan ? { name, plan } : [];
});

test('every bug that has a wait has a plan at its usual moment', () => {
  expect(WAITS.length).toBeGreaterThan(35);
});

test.each(WAITS)(
  'in $name, typing a remedy does what was simulated, and its checks are answered',
  ({ plan }) => {
    const session = sessionAt(plan.run, plan.atMs);
    for (const remedy of plan.remedies) {
      const { commands, how, check, undo } = runbookOf(remedy, session);
      expect([commands.length > 0 || how !== undefined, check.say === ''], remedy.label).toEqual([
        true,
        false,
      ]);
      const looked = answer(session, check.command);
      expect([looked.exitCode === NOT_MODELLED, looked.actions], check.command).toEqual([false, []]);
      if (commands.length === 0) continue;
      const typed = answer(session, commands.join('\n'));
      expect(typed.session.run.scenario.actions, commands.join('\n')).toEqual(
        withSteps(plan.run.scenario, plan.atMs, remedy.steps).actions,
      );
      for (const { command } of undo)
        expect(answer(typed.session, `sleep 60; ${command}`).exitCode, command).not.toBe(NOT_MODELLED);
    }
  },
);
