import { BuildMenu } from '../build/BuildMenu.tsx';
import { LearnButton } from '../course/LearnButton.tsx';
import { ImportButton } from '../import/ImportButton.tsx';
import { FindButton } from '../races/FindButton.tsx';
import { OpenButton } from '../share/OpenButton.tsx';
import { ShareButton } from '../share/ShareButton.tsx';
import { ThemeButton } from '../theme/ThemeButton.tsx';
import { ProfileMenu } from './ProfileMenu.tsx';
import { ScenarioMenu } from './ScenarioMenu.tsx';
import './header.css';

export function Header() {
  return (
    <header className="header">
      <h1>Volrace</h1>
      <ScenarioMenu />
      <ProfileMenu />
      <BuildMenu />
      <p className="header-tagline soft">
        Simulates Kubernetes and EBS volumes, and shows where they disagree
      </p>
      <LearnButton />
      <ImportButton />
      <FindButton />
      <ThemeButton />
      <OpenButton />
      <ShareButton />
    </header>
  );
}
