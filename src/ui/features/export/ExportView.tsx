import { Tabs } from 'radix-ui';
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { writeMarkdown } from '../../../explain/export/markdown.ts';
import { writeMermaid } from '../../../explain/export/mermaid.ts';
import { isLocalAddress } from '../../../scenario/base-address.ts';
import { encodeLink } from '../../../scenario/link.ts';
import { sharedStateOf } from '../../state/shared-state.ts';
import { useBaseAddress } from '../../state/useBaseAddress.ts';
import { useWorkbench } from '../../state/store.ts';
import { PictureExport } from './PictureExport.tsx';
import type { PosterParts } from './Poster.tsx';
import { TextExport } from './TextExport.tsx';
import './export.css';

const FORMS = [
  { title: 'Picture', Content: PictureExport },
  { title: 'Write-up', Content: WriteUp },
  { title: 'Sequence diagram', Content: SequenceDiagram },
] as const;

export function ExportView({ parts }: { readonly parts: PosterParts }) {
  return (
    <Tabs.Root className="export" defaultValue="0">
      <Tabs.List className="panel-tabs" aria-label="What to export">
        {FORMS.map(({ title }, index) => (
          <Tabs.Trigger key={title} value={String(index)}>
            {title}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {FORMS.map(({ title, Content }, index) => (
        <Tabs.Content key={title} value={String(index)} tabIndex={-1}>
          <Content parts={parts} />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

function WriteUp() {
  const analysis = useWorkbench((state) => state.analysis);
  const shared = useWorkbench(useShallow(sharedStateOf));
  const { address } = useBaseAddress();
  const text = useMemo(
    () => writeMarkdown(analysis, encodeLink(shared, address)),
    [analysis, shared, address],
  );
  return (
    <TextExport language="Markdown" extension="md" text={text}>
      The verdict, its impact, why it came about, a timeline and a link.
      {isLocalAddress(address) && ' Give Share a public address if others must open it.'}
    </TextExport>
  );
}

function SequenceDiagram() {
  const analysis = useWorkbench((state) => state.analysis);
  const text = useMemo(() => writeMermaid(analysis), [analysis]);
  return (
    <TextExport language="Mermaid" extension="mmd" text={text}>
      GitHub and GitLab draw it inside a <code>```mermaid</code> block.
    </TextExport>
  );
}
