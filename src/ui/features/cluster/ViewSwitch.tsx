import { RUN_VIEWS } from '../../../scenario/link.ts';
import { showView } from '../../state/navigate.ts';
import { useWorkbench } from '../../state/store.ts';
import './cluster.css';

const TITLES = { lanes: 'Lanes', cluster: 'Cluster' };

export function ViewSwitch() {
  const current = useWorkbench((state) => state.view);
  return (
    <div className="view-switch" role="group" aria-label="View">
      {RUN_VIEWS.map((view) => (
        <button key={view} type="button" aria-pressed={view === current} onClick={() => showView(view)}>
          {TITLES[view]}
        </button>
      ))}
    </div>
  );
}
