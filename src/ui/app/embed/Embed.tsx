import { ExternalLink, Pause } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { CAVEAT, inferredNoteOf } from '../../../explain/export/outline.ts';
import { encodeLink } from '../../../scenario/link.ts';
import { sentencesOf } from '../../../scenario/text.ts';
import { Caption } from '../../features/cluster/Caption.tsx';
import { FixedCluster } from '../../features/cluster/FixedCluster.tsx';
import { usePosition } from '../../features/cluster/useDiagram.ts';
import { useTravel } from '../../features/cluster/useTravel.ts';
import { withoutEmbed } from '../../features/share/embedAddress.ts';
import { BADGES } from '../../kit/badges.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { Unbroken } from '../../kit/Unbroken.tsx';
import { useSize } from '../../kit/useSize.ts';
import { sharedStateOf } from '../../state/shared-state.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { CommandButton } from '../../timeline/commands/CommandButton.tsx';
import { COMMANDS } from '../../timeline/commands/commands.ts';
import { useCommandKeys } from '../../timeline/commands/useCommandKeys.ts';
import { usePlayback } from '../../timeline/transport/playback.ts';
import { Counter } from '../../timeline/transport/Transport.tsx';
import { useLinkedRun } from './useLinkedRun.ts';
import './embed.css';

/** None of these changes the run. */
const KEYED = [COMMANDS.play, COMMANDS.back, COMMANDS.step, COMMANDS.start, COMMANDS.end];

/** A run to be watched inside another page. */
export function Embed() {
  const outcome = useLinkedRun();
  if (!outcome) return null;
  if (outcome.failure !== undefined) {
    return (
      <main className="embed embed-failed">
        <h1>Volrace</h1>
        <Callout tone="error">{outcome.failure}</Callout>
        <p className="soft">Whoever edits this page can get a new one from Share, with Copy embed.</p>
      </main>
    );
  }
  return (
    <main className="embed">
      <Headline />
      <Picture />
      <Controls />
    </main>
  );
}

function Headline() {
  const { verdict, verdictTitle, summary, hasLooseEnds } = useWorkbench((state) => state.analysis);
  // The only notice here says that the model has changed the verdict since the link was made.
  const notice = useWorkbench(({ notices }) => notices.at(-1));
  const { icon: Icon } = BADGES[verdict];
  return (
    <header className="verdict" data-verdict={verdict} data-loose-ends={hasLooseEnds || undefined}>
      <span className="verdict-badge">
        <Icon size={14} strokeWidth={3} aria-hidden />
        {verdictTitle}
      </span>
      <div>
        <h1 className="verdict-summary">
          <Unbroken text={sentencesOf(summary)[0] ?? ''} />
        </h1>
        {notice && <p className="soft">{notice.text}</p>}
      </div>
    </header>
  );
}

function Picture() {
  const room = useRef<HTMLDivElement>(null);
  const size = useSize(room);
  const analysis = useWorkbench((state) => state.analysis);
  const position = usePosition();
  const shown = useTravel(analysis, position);
  return (
    <section className="cluster" aria-label="Cluster" aria-busy={shown !== position || undefined}>
      <Caption />
      <div ref={room} className="cluster-room">
        {size.width > 0 && <FixedCluster position={shown} {...size} />}
      </div>
    </section>
  );
}

function Controls() {
  usePlayback();
  useCommandKeys(KEYED);
  const playing = useView((state) => state.playing);
  const shared = useWorkbench(useShallow(sharedStateOf));
  const analysis = useWorkbench((state) => state.analysis);
  const link = useMemo(() => encodeLink(shared, withoutEmbed(location.href)), [shared]);
  const inferred = useMemo(() => inferredNoteOf(analysis), [analysis]);
  return (
    <footer className="transport transport-buttons">
      <CommandButton id="back" />
      <CommandButton id="play" variant="primary" {...(playing && { icon: Pause, label: 'Pause' })} />
      <CommandButton id="step" />
      <Counter />
      <small className="soft" title={`${CAVEAT} ${inferred}`}>
        Simulated{inferred && ', partly inferred'}
      </small>
      <a className="button button-quiet" href={link} target="_blank" rel="noreferrer">
        Open in Volrace
        <ExternalLink size={14} aria-hidden />
      </a>
    </footer>
  );
}
