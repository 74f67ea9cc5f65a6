import { RUN_VIEWS, type RunView } from '../../../scenario/link.ts';
import { showView } from '../../state/navigate.ts';
import { useWorkbench } from '../../state/store.ts';
import './cluster.css';

const TITLES = { lanes: 'Lanes', cluster: 'Cluster' };

/** On a phone on its side, the switch stays in sight when the picture is scrolled away. */
function bringUp(view: RunView): void {
  showView(view);
  window.scrollTo({ top: 0 });
}

export function ViewSwitch() {
  const current = useWorkbench((state) => state.view);
  return (
    <div className="view-switch" role="group" aria-label="View">
      {RUN_VIEWS.map((view) => (
        <button key={view} type="button" aria-pressed={view === current} onClick={() => bringUp(view)}>
          {TITLES[view]}
        </button>
      ))}
    </div>
  );
}
