import type { ChartState, ChartTransition } from '../../../../explain/charts/chart.ts';
import type { Measure } from '../../../kit/geometry/text.ts';

export const LINE_HEIGHT = 14;
const WRAP_WIDTH = 136;

interface CaptionLine {
  readonly text: string;
  readonly role: 'name' | 'trigger' | 'condition' | 'action';
  /** The transitions that it stands for. */
  readonly transitions: readonly string[];
}

export interface Caption {
  readonly lines: readonly CaptionLine[];
  readonly width: number;
  readonly height: number;
}

export interface TextStyle {
  readonly measure: Measure;
  readonly showActions: boolean;
}

function wrapped(line: CaptionLine, measure: Measure): CaptionLine[] {
  const rows: string[] = [];
  for (const word of line.text.split(' ')) {
    const joined = `${rows.at(-1)} ${word}`;
    if (rows.length > 0 && measure(joined, line.role === 'name') <= WRAP_WIDTH)
      rows[rows.length - 1] = joined;
    else rows.push(word);
  }
  return rows.map((text) => ({ ...line, text }));
}

function captionOf(unwrapped: readonly CaptionLine[], measure: Measure): Caption {
  const lines = unwrapped.filter(({ text }) => text !== '').flatMap((line) => wrapped(line, measure));
  return {
    lines,
    width: Math.max(0, ...lines.map(({ text, role }) => measure(text, role === 'name'))),
    height: lines.length * LINE_HEIGHT,
  };
}

/** Each trigger is written once, above its alternatives. */
function transitionLines(transitions: readonly ChartTransition[], showActions: boolean): CaptionLine[] {
  return [...new Set(transitions.map(({ trigger }) => trigger))].flatMap((trigger) => {
    const alternatives = transitions.filter((each) => each.trigger === trigger);
    const isUnconditional = alternatives.every(({ condition }) => condition === '');
    // Under another trigger's heading, a bare condition would read as one of its alternatives.
    const needsHeading = isUnconditional || alternatives.length < transitions.length;
    const heading = trigger || (needsHeading ? 'at once' : '');
    return [
      { text: heading, role: 'trigger', transitions: alternatives.map(({ id }) => id) },
      ...alternatives.flatMap(({ id, condition, actions }): CaptionLine[] => [
        { text: condition, role: 'condition', transitions: [id] },
        {
          text: showActions && actions.length > 0 ? `/ ${actions.join(', ')}` : '',
          role: 'action',
          transitions: [id],
        },
      ]),
    ];
  });
}

export function linkCaption(transitions: readonly ChartTransition[], textStyle: TextStyle): Caption {
  return captionOf(transitionLines(transitions, textStyle.showActions), textStyle.measure);
}

/** A state's name, then what it does without leaving. */
export function stateCaption(
  state: ChartState,
  isRoot: boolean,
  { measure, showActions }: TextStyle,
): Caption {
  const staying = state.transitions.filter(({ targets }) => targets.every((id) => id === state.id));
  const actions = (moment: string, words: readonly string[]): CaptionLine[] =>
    showActions && words.length > 0
      ? [{ text: `${moment} / ${words.join(', ')}`, role: 'action', transitions: [] }]
      : [];
  const rootName = state.transitions.length > 0 ? 'In any state' : '';
  const name = isRoot ? rootName : state.name + (state.parallel ? ' (in parallel)' : '');
  return captionOf(
    [
      { text: name, role: 'name', transitions: [] },
      ...actions('entry', state.entry),
      ...actions('exit', state.exit),
      ...transitionLines(staying, showActions),
    ],
    measure,
  );
}
