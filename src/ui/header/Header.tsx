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
      <p className="header-tagline soft">
        Simulates Kubernetes and EBS volumes, and shows where they disagree
      </p>
      <ThemeButton />
      <OpenButton />
      <ShareButton />
    </header>
  );
}
