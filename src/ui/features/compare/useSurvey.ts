import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import type { Scenario } from '../../../scenario/types.ts';
import { startWorker, type PageWorker } from '../../kit/worker.ts';
import { useWorkbench } from '../../state/store.ts';
import { sameButForVersions, subjectOf, type Subject } from './subject.ts';
import type { Survey, Surveyor } from './versions.worker.ts';
import VersionsWorker from './versions.worker.ts?worker&inline';

/** A key that is held down makes many edits in a row, and only the last is worth a survey. */
const REST_MS = 150;

/** The subject from which each run was opened. Opening such a run keeps that survey, and starts no new one. */
const origins = new WeakMap<Scenario, Subject>();

export function openRun(scenario: Scenario, subject: Subject): void {
  origins.set(scenario, subject);
  useWorkbench.getState().edit(scenario);
}

function useSubject(): Subject {
  const [subject, setSubject] = useState(() => subjectOf(useWorkbench.getState().analysis));
  useEffect(() => {
    let last = useWorkbench.getState().scenario;
    return useWorkbench.subscribe(({ scenario, analysis, drag }) => {
      if (drag || scenario === last) return;
      const isSame = sameButForVersions(scenario, last);
      last = scenario;
      if (isSame && !origins.has(scenario)) return;
      const next = origins.get(scenario) ?? subjectOf(analysis);
      setSubject((now) => (now.scenario === next.scenario ? now : next));
    });
  }, []);
  return subject;
}

/** Runs the trouble on screen on every release, in a worker. `survey` is undefined until that has begun. */
export function useSurvey(): { subject: Subject; survey: Survey | 'failed' | undefined } {
  const subject = useSubject();
  const [latest, setLatest] = useState<{ subject: Subject; survey: Survey | 'failed' }>();
  useEffect(() => {
    let worker: PageWorker<Surveyor> | undefined;
    const report = (survey: Survey | 'failed') => {
      // A report can be on its way when the worker is stopped.
      if (worker) setLatest({ subject, survey });
    };
    const timer = setTimeout(() => {
      worker = startWorker<Surveyor>(VersionsWorker);
      worker.ask((survey) => survey(subject, proxy(report))).catch(() => report('failed'));
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      worker?.stop();
      worker = undefined;
    };
  }, [subject]);
  return { subject, survey: latest?.subject === subject ? latest.survey : undefined };
}
