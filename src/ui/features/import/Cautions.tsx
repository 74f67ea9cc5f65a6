import { TriangleAlert } from 'lucide-react';
import type { Overview } from '../../../import/inquiry.ts';
import { Button } from '../../kit/Button.tsx';
import { useImport } from './importStore.ts';

/** The first reason to doubt the timeline. The Sources tab has them all. */
export function Cautions({ sources, ambiguities, observedRun }: Overview) {
  const refusals = sources.flatMap(({ name, refusal }) => (refusal === null ? [] : `${name}: ${refusal}`));
  const [first, ...others] = [...refusals, ...ambiguities.map(({ message }) => message)];
  if (first === undefined || observedRun.marks.length === 0) return null;
  return (
    <div className="import-cautions" role="note" aria-label="Uncertain">
      <TriangleAlert size={14} aria-hidden />
      <p>{first}</p>
      <Button variant="link" onClick={() => useImport.setState({ tab: 'sources' })}>
        {others.length > 0
          ? `See all ${others.length + 1}`
          : refusals.length > 0
            ? 'See the sources'
            : 'Set offsets'}
      </Button>
    </div>
  );
}
