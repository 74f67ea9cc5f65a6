import { inWords } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { answerOffer, earlierSources, useImport } from './importStore.ts';

const namesOf = (sources: readonly { readonly name: string }[]) => inWords(sources.map(({ name }) => name));

/** Asks before new logs join earlier ones, which may be of another incident. */
export function OfferDialog() {
  const offered = useImport((state) => state.offered);
  const earlier = useImport(earlierSources);
  if (offered.length === 0) return null;
  return (
    <Dialog
      open
      onOpenChange={() => answerOffer('cancel')}
      title="Add to the earlier logs?"
      description="Logs that are read together share one timeline, so add only those of the same cluster."
    >
      <dl className="import-offer">
        <dt>New</dt>
        <dd>{namesOf(offered)}</dd>
        <dt>Earlier</dt>
        <dd>{namesOf(earlier)}</dd>
      </dl>
      <div className="row">
        <Button variant="primary" onClick={() => answerOffer('add')}>
          Add to them
        </Button>
        <Button onClick={() => answerOffer('replace')}>Start anew</Button>
        <Button variant="quiet" onClick={() => answerOffer('cancel')}>
          Cancel
        </Button>
      </div>
    </Dialog>
  );
}
