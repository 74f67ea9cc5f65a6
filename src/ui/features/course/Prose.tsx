import { runOf, wordingOf } from '../../../course/judging.ts';
import type { LessonStep, Word } from '../../../course/lessons/types.ts';
import type { Analysis } from '../../../judge/types.ts';
import { Unbroken } from '../../kit/Unbroken.tsx';

interface ProseProps {
  readonly step: Pick<LessonStep, 'literal' | 'scenario'>;
  /** The run that gives its figures. Without it, the step's start. */
  readonly about?: Analysis;
}

/** A trainer's text is shown just as it was typed. A lesson's has its figures filled in, and `code` set as code. */
export function Prose({ step, text, about }: ProseProps & { readonly text: string }) {
  if (step.literal) return text;
  return wordingOf(step, text, about ?? runOf(step.scenario))
    .split('`')
    .map((piece, index) =>
      index % 2 === 1 ? <code key={index}>{piece}</code> : <Unbroken key={index} text={piece} />,
    );
}

export function Paragraphs({ texts, ...rest }: ProseProps & { readonly texts: readonly string[] }) {
  return texts.map((text, index) => (
    <p key={index}>
      <Prose text={text} {...rest} />
    </p>
  ));
}

export function Words({ words }: { readonly words: readonly Word[] }) {
  if (words.length === 0) return null;
  return (
    <dl className="words">
      {words.map(({ term, means }) => (
        <div key={term}>
          <dt>{term}</dt> <dd>{means}</dd>
        </div>
      ))}
    </dl>
  );
}
