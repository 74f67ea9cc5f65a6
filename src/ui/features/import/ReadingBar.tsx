import { Button } from '../../kit/Button.tsx';
import { cancelReading, useImport } from './importStore.ts';

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export function ReadingBar() {
  const reading = useImport((state) => state.reading);
  if (!reading) return null;
  const { source = 0, bytesRead = 0, bytesTotal = null } = reading.progress ?? {};
  const done = bytesTotal !== null && bytesRead >= bytesTotal;
  return (
    <div className="import-reading">
      <span>{done ? 'Comparing with the library' : `Reading ${reading.names[source]}`}</span>
      <progress
        aria-label="Reading"
        {...(bytesTotal && !done ? { value: bytesRead, max: bytesTotal } : {})}
      />
      {bytesTotal !== null && (
        <span className="soft">
          {megabytes(bytesRead)} of {megabytes(bytesTotal)} MB
        </span>
      )}
      <Button onClick={cancelReading}>Cancel</Button>
    </div>
  );
}
