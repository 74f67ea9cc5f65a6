import { Guard } from '../../kit/Guard.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import { useCompare } from '../../state/compareStore.ts';

const Comparison = onDemand(async () => (await import('./Comparison.tsx')).Comparison);
const VersionsList = onDemand(async () => (await import('./VersionsList.tsx')).VersionsList);
const RivalDialog = onDemand(async () => (await import('./RivalDialog.tsx')).RivalDialog);

export function ComparePanels() {
  const versionsOpen = useCompare((state) => state.versionsOpen);
  const comparing = useCompare((state) => state.pairing !== null);
  const pickingRival = useCompare((state) => state.pickingRival);
  return (
    <div className="compare-panels">
      <Guard name="The comparison">
        {comparing && <Comparison />}
        {versionsOpen && <VersionsList />}
        {pickingRival && <RivalDialog />}
      </Guard>
    </div>
  );
}
