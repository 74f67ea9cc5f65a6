import { FolderOpen, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../../../scenario/text.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { profileOf } from '../../../../versions/profiles.ts';
import { Confirm } from '../../../kit/Confirm.tsx';
import { Button } from '../../../kit/Button.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { titleOf } from './SaveForm.tsx';
import type { Loaded, Stored } from '../../../state/stored.ts';
import type { Work } from '../../../state/work.ts';

interface WorkRowProps {
  readonly title?: string;
  readonly loaded: Loaded<Work>;
  readonly place: Stored<Work>;
  readonly onScreen?: boolean;
  readonly onOpen: (work: Work) => void;
  readonly onDeleted: () => void;
}

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** Tells apart drafts that have one title. */
function contentsOf({ actions, faults, edits, notes = [] }: Scenario): string[] {
  const counts = { action: actions.length, fault: faults.length, edit: edits.length, note: notes.length };
  return Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []));
}

export function WorkRow({ title, loaded, place, onScreen, onOpen, onDeleted }: WorkRowProps) {
  const { value: work, problem } = loaded;
  const [asking, setAsking] = useState(false);
  const name = title ?? (work ? titleOf(work.scenario) : 'A draft');
  const remove = () => {
    const failure = place.remove();
    if (failure) useWorkbench.getState().notify({ tone: 'error', text: `Not deleted. ${failure.message}` });
    setAsking(false);
    onDeleted();
  };

  return (
    <li className="item box">
      <div className="item-row">
        {work ? (
          <button type="button" onClick={() => onOpen(work)}>
            <FolderOpen size={14} aria-hidden />
            <span>
              <b>{name}</b> {onScreen && <span className="tag">on screen</span>}{' '}
              {work.yaml !== undefined && <span className="tag tag-warning">unfinished YAML</span>}
              <br />
              <span className="soft fine">
                {[
                  profileOf(work.scenario).title,
                  ...contentsOf(work.scenario),
                  WHEN.format(work.savedAt),
                ].join(' · ')}
              </span>
            </span>
          </button>
        ) : (
          <p>
            <span>
              <b>{name}</b> cannot be opened. {problem?.message}{' '}
              <a
                download="volrace-stored.txt"
                href={`data:text/plain;charset=utf-8,${encodeURIComponent((problem?.text ?? '').replace(/\p{Cs}/gu, '\uFFFD'))}`}
              >
                Download it as it is
              </a>
            </span>
          </p>
        )}
        <Button variant="quiet" icon={Trash2} aria-label={`Delete ${name}`} onClick={() => setAsking(true)} />
      </div>
      {asking && (
        <Confirm action="Delete for good" onConfirm={remove} onCancel={() => setAsking(false)}>
          Undo cannot bring it back.
        </Confirm>
      )}
    </li>
  );
}
