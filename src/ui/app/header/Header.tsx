import { useState } from 'react';
import { BuildMenu } from '../../features/build/BuildMenu.tsx';
import { LinkButton } from '../../features/course/LinkButton.tsx';
import { ExportDialog } from '../../features/export/ExportDialog.tsx';
import { LibraryButton } from '../../features/gallery/LibraryButton.tsx';
import { ImportDialog } from '../../features/import/ImportDialog.tsx';
import { OddsDialog } from '../../features/odds/OddsDialog.tsx';
import { FindDialog } from '../../features/races/FindDialog.tsx';
import { OpenDialog } from '../../features/share/OpenDialog.tsx';
import { ShareButton } from '../../features/share/ShareButton.tsx';
import { Button } from '../../kit/Button.tsx';
import type { Openable } from '../../kit/Dialog.tsx';
import { MoreMenu } from '../../kit/Menu.tsx';
import { onDemand, onFirstInput } from '../../kit/onDemand.tsx';
import { ONE_COLUMN } from '../../kit/screens.ts';
import { useMedia } from '../../kit/useMedia.ts';
import { useCloud } from '../../state/useCloud.ts';
import { SkipLinks } from './SkipLinks.tsx';
import type { Tool } from './ToolItems.tsx';
import { RunVersionDialog, VersionButton } from './VersionButton.tsx';
import './header.css';

const ToolItems = onFirstInput(async () => (await import('./ToolItems.tsx')).ToolItems);
const RunExport = onDemand(async () => (await import('../RunExport.tsx')).RunExport);
const RunOdds = onDemand(async () => (await import('../RunOdds.tsx')).RunOdds);

export function Header() {
  const [tool, setTool] = useState<Tool | null>(null);
  const isNarrow = useMedia(ONE_COLUMN);
  const dialog = (name: Tool): Openable => ({
    open: tool === name,
    // A dropped scenario closes Open, and must leave any other dialog as it is.
    onOpenChange: (open) => setTool((now) => (open ? name : now === name ? null : now)),
  });
  return (
    <header className="header">
      <SkipLinks />
      <div className="header-brand">
        <h1>Volrace</h1>
        <p className="soft">Kubernetes + {useCloud().product} simulator</p>
      </div>
      <div className="header-library">
        <LibraryButton />
      </div>
      {!isNarrow && (
        <>
          <VersionButton />
          <BuildMenu />
        </>
      )}
      <div className="header-tools">
        {!isNarrow && (
          <>
            <LinkButton variant="quiet" href="#learn">
              Learn
            </LinkButton>
            <Button variant="quiet" aria-haspopup="dialog" onClick={() => setTool('import')}>
              Import logs
            </Button>
          </>
        )}
        <MoreMenu of="tools">
          <ToolItems isNarrow={isNarrow} onOpen={setTool} />
        </MoreMenu>
        <ShareButton />
      </div>
      {tool === 'version' && <RunVersionDialog onClose={() => setTool(null)} />}
      <FindDialog {...dialog('find')} />
      <OddsDialog {...dialog('odds')}>{(close) => <RunOdds onOpened={close} />}</OddsDialog>
      <ImportDialog {...dialog('import')} />
      <OpenDialog {...dialog('open')} />
      <ExportDialog {...dialog('export')}>
        <RunExport />
      </ExportDialog>
    </header>
  );
}
