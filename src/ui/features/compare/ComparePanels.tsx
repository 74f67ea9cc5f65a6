import { onDemand } from '../../kit/onDemand.tsx';
import { useCompare } from '../../state/compareStore.ts';

const CompareBar = onDemand(async () => (await import('./CompareBar.tsx')).CompareBar);
const VersionsRow = onDemand(async () => (await import('./VersionsRow.tsx')).VersionsRow);

export function ComparePanels() {
  const versionsOpen = useCompare((state) => state.versionsOpen);
  const comparing = useCompare((state) => state.pairing !== null);
  return (
    <>
      {versionsOpen && <VersionsRow />}
      {comparing && <CompareBar />}
    </>
  );
}
