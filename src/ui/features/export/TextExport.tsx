import { Download } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '../../kit/Button.tsx';
import { useCopy } from '../../kit/useCopy.tsx';
import { download } from '../../kit/download.ts';
import { useWorkbench } from '../../state/store.ts';

interface TextExportProps {
  readonly language: string;
  readonly extension: string;
  readonly text: string;
  /** What it is good for. */
  readonly children: ReactNode;
}

export function TextExport({ language, extension, text, children }: TextExportProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const copy = useCopy(field, language);
  const save = () =>
    download(new Blob([text], { type: 'text/plain' }), useWorkbench.getState().scenario, extension);
  return (
    <>
      <textarea ref={field} className="box export-preview" aria-label={language} readOnly value={text} />
      <div className="row export-actions">
        <p className="soft">{children}</p>
        <Button icon={Download} onClick={save}>
          Save .{extension}
        </Button>
        <Button variant="primary" {...copy.button} />
      </div>
      {copy.refusal}
    </>
  );
}
