import { FileUp, FolderUp } from 'lucide-react';
import { useRef, type ChangeEvent, type ClipboardEvent, type SubmitEvent } from 'react';
import { LIBRARY } from '../../../library/index.ts';
import { Button } from '../../kit/Button.tsx';
import { offer, offerDraft, useImport } from './importStore.ts';
import { fromChosenFolder, fromFiles, type Given } from './logSources.ts';

/** A text field takes seconds to lay out more than this, so a longer paste is read without being shown. */
const LONGEST_SHOWN = 200_000;

const SOURCES = [
  ['The pod', 'kubectl describe pod, kubectl get events'],
  ['The controller', 'kube-controller-manager’s log; with CSI, the attacher’s and the driver’s too'],
  ['The node', 'journalctl -u kubelet, mount, kubectl get node -o yaml'],
  ['AWS', 'aws ec2 describe-volumes, CloudTrail, exports from CloudWatch Logs'],
  ['The cluster', 'oc adm must-gather, kubectl cluster-info dump'],
];

function readLongPaste(paste: ClipboardEvent): void {
  const text = paste.clipboardData.getData('text/plain');
  if (text.length <= LONGEST_SHOWN) return;
  paste.preventDefault();
  void offerDraft(`${useImport.getState().draft}\n${text}`.replace(/^\n/, ''));
}

async function readExample(): Promise<void> {
  const { writtenLogs } = await import('../../../import/simulated/written-logs.ts');
  const { judge } = await import('../../../judge/judge.ts');
  const example = LIBRARY.find(({ bug }) => bug);
  const files = example ? writtenLogs(judge(example.scenario)) : [];
  await offer(files.map(({ name, content }) => ({ name, content: new Blob([content]) })));
}

function offerChosen(toGiven: (files: readonly File[]) => Given[]) {
  return ({ target }: ChangeEvent<HTMLInputElement>) => {
    void offer(toGiven([...(target.files ?? [])]));
    target.value = '';
  };
}

export function PasteForm() {
  const draft = useImport((state) => state.draft);
  const adding = useImport((state) => state.adding);
  const busy = useImport((state) => state.reading !== null);
  const picker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void offerDraft(draft);
  }

  return (
    <form className="import-form" onSubmit={submit}>
      <h3>{adding ? 'Add to the logs that are read' : 'What happened to your volume?'}</h3>
      <p className="soft">
        Paste logs, <code>kubectl</code> output or a whole bug report, or drop files, a folder, a zip or a tar
        here. Volrace lines them up, and says what blocks each volume.
      </p>
      <textarea
        className="field"
        aria-label="Logs"
        placeholder="Paste here. Prose, prompts and wrapped lines do no harm."
        autoFocus
        spellCheck={false}
        wrap="off"
        value={draft}
        onChange={({ target }) => useImport.setState({ draft: target.value })}
        onPaste={readLongPaste}
      />
      <div className="row">
        <Button type="submit" variant="primary" disabled={busy || draft.trim() === ''}>
          Read logs
        </Button>
        <Button icon={FileUp} onClick={() => picker.current?.click()}>
          Choose files
        </Button>
        <Button icon={FolderUp} onClick={() => folderPicker.current?.click()}>
          Choose a folder
        </Button>
        {adding ? (
          <Button onClick={() => useImport.setState({ adding: false })}>Back</Button>
        ) : (
          <Button variant="link" disabled={busy} onClick={() => void readExample()}>
            Try it on simulated logs
          </Button>
        )}
        <input ref={picker} type="file" multiple hidden onChange={offerChosen(fromFiles)} />
        <input
          ref={folderPicker}
          type="file"
          {...{ webkitdirectory: '' }}
          hidden
          onChange={offerChosen(fromChosenFolder)}
        />
      </div>
      <h4 className="eyebrow">Any one will do. Each adds a view of the volume</h4>
      <dl>
        {SOURCES.map(([party, output]) => (
          <div key={party}>
            <dt>{party}</dt>
            <dd className="soft">{output}</dd>
          </div>
        ))}
      </dl>
    </form>
  );
}
