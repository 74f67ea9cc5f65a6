import { memo } from 'react';
import { Tip } from '../Tip.tsx';
import { Unbroken } from '../Unbroken.tsx';
import { TERMS, type Term } from './terms.ts';
import './glossary.css';

const ANY_TERM = new RegExp(`(?<![\\w-])(${TERMS.map(({ pattern }) => pattern.source).join('|')})(?![\\w-])`);

/** Text in which the first use of each glossary term has a tip. */
export const Glossed = memo(function Glossed({ text }: { readonly text: string }) {
  const explained = new Set<Term>();
  // Splitting on a captured pattern leaves the matches at the odd places.
  return text.split(ANY_TERM).map((piece, index) => {
    const term =
      index % 2 === 1 ? TERMS.find(({ pattern }) => pattern.exec(piece)?.[0] === piece) : undefined;
    if (!term || explained.has(term)) return <Unbroken key={index} text={piece} />;
    explained.add(term);
    return (
      <Tip key={index} text={term.meaning}>
        <span className="term" tabIndex={0}>
          {piece}
        </span>
      </Tip>
    );
  });
});
