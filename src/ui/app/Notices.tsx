import { X } from 'lucide-react';
import { useEffect } from 'react';
import { useEscape } from '../kit/escape.ts';
import { useFocusReturn } from '../kit/focus.ts';
import { Button } from '../kit/Button.tsx';
import { useWorkbench, type Notice } from '../state/store.ts';
import { useScenarioChange } from './useScenarioChange.ts';
import './notices.css';

const INFO_SHOWN_MS = 8000;

export function Notices() {
  const notices = useWorkbench((state) => state.notices);
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeCard key={notice.id} {...notice} />
      ))}
    </section>
  );
}

function NoticeCard({ id, tone, text }: Notice) {
  useFocusReturn();
  const dismiss = useWorkbench((state) => state.dismiss);
  useEscape(() => dismiss(id));
  useEffect(() => {
    if (tone !== 'info') return undefined;
    const timer = setTimeout(() => dismiss(id), INFO_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [id, tone, dismiss]);

  // A warning is about a lasting condition. Any other notice is about one step, and the next makes it stale.
  useScenarioChange(() => tone !== 'warning' && dismiss(id));

  return (
    <div className={`notice callout callout-${tone}`} role={tone === 'info' ? undefined : 'alert'}>
      <p>{text}</p>
      <Button variant="quiet" icon={X} aria-label="Dismiss" onClick={() => dismiss(id)} />
    </div>
  );
}
