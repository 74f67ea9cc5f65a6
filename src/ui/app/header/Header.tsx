import { Menu } from 'lucide-react';
import { useId, useRef, useState } from 'react';
import { BuildMenu } from '../../features/build/BuildMenu.tsx';
import { LinkButton } from '../../features/course/LinkButton.tsx';
import { useEscape } from '../../kit/escape.ts';
import { LibraryButton } from '../../features/gallery/LibraryButton.tsx';
import { ExportButton } from '../../features/export/ExportButton.tsx';
import { ImportButton } from '../../features/import/ImportButton.tsx';
import { Button } from '../../kit/Button.tsx';
import { FindButton } from '../../features/races/FindButton.tsx';
import { OpenButton } from '../../features/share/OpenButton.tsx';
import { ShareButton } from '../../features/share/ShareButton.tsx';
import { ThemeButton } from '../../kit/theme/ThemeButton.tsx';
import { RUN_SLOTS } from '../slots.tsx';
import { ProfileMenu } from './ProfileMenu.tsx';
import { SkipLinks } from './SkipLinks.tsx';
import './header.css';

/** On a narrow screen the tools fold away by style alone: they stay mounted, and so do their dialogs and listeners. */
export function Header() {
  const [unfolded, setUnfolded] = useState(false);
  const toolsId = useId();
  const fold = useRef<HTMLButtonElement>(null);
  useEscape(() => {
    setUnfolded(false);
    fold.current?.focus();
  }, unfolded);
  return (
    <header className="header" data-unfolded={unfolded}>
      <SkipLinks />
      <div className="header-brand">
        <h1>Volrace</h1>
        <p className="soft">Kubernetes + EBS simulator</p>
      </div>
      <div className="header-library">
        <LibraryButton />
      </div>
      <div className="header-fold">
        <Button
          ref={fold}
          icon={Menu}
          aria-label="Menu"
          aria-expanded={unfolded}
          aria-controls={toolsId}
          onClick={() => setUnfolded(!unfolded)}
        />
      </div>
      <div id={toolsId} className="header-tools">
        <ProfileMenu />
        <BuildMenu />
        <div className="header-quiet">
          <LinkButton variant="quiet" href="#learn">
            Learn
          </LinkButton>
          <ImportButton />
          <OpenButton />
          <ExportButton {...RUN_SLOTS} />
        </div>
        <FindButton />
        <ShareButton />
        <div className="header-icons">
          <ThemeButton />
        </div>
      </div>
    </header>
  );
}
