import { Checkbox } from '../../kit/Checkbox.tsx';
import { setKeepNames, useImport } from './importStore.ts';

export function KeepNames() {
  const keepNames = useImport((state) => state.keepNames);
  return (
    <Checkbox className="import-choice" checked={keepNames} onChange={setKeepNames}>
      Keep the real names in the scenario
    </Checkbox>
  );
}
