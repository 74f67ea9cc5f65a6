import { FORMS, GRADES, type Form, type Score } from '../lab/accuracy/score.ts';
import { withTables } from './table.ts';

const LABELS: Readonly<Record<Form, string>> = { logs: 'Logs', events: 'Events', dump: 'Dump' };

function rowOf(label: string, scores: readonly Score[]) {
  const share = (some: readonly Score[]) => {
    const right = some.filter(({ grade }) => grade === 'right').length;
    return `${right} of ${some.length} (${Math.floor((100 * right) / some.length)}%)`;
  };
  return [
    label,
    share(scores),
    share(scores.filter(({ isIncident }) => isIncident)),
    ...GRADES.slice(1).map((grade) => scores.filter((score) => score.grade === grade).length),
    scores.filter(({ isSurelyWrong }) => isSurelyWrong).length,
  ];
}

/** docs/reference/diagnosis-accuracy.md with its table on the lab's evidence written afresh. */
export function withAccuracyTable(doc: string, scores: readonly Score[]): Promise<string> {
  const heading = [
    'Input alone',
    'Right',
    'Right in incidents',
    'Missed',
    'Wrong',
    'Alarms',
    'Wrong at high',
  ];
  const rows = [
    ...FORMS.map((form) =>
      rowOf(
        LABELS[form],
        scores.filter((score) => score.form === form),
      ),
    ),
    rowOf('All', scores),
  ];
  return withTables(doc, [{ heading, rows }]);
}
