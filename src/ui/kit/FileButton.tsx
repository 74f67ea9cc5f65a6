import { FileUp } from 'lucide-react';
import { useRef, type ChangeEvent } from 'react';
import { Button } from './Button.tsx';

export function FileButton({
  label,
  onFile,
}: {
  readonly label: string;
  readonly onFile: (file: File) => void;
}) {
  const picker = useRef<HTMLInputElement>(null);
  const choose = ({ target }: ChangeEvent<HTMLInputElement>) => {
    if (target.files?.[0]) onFile(target.files[0]);
    // So that choosing the same file again, once it is corrected, counts as a change.
    target.value = '';
  };
  return (
    <>
      <Button icon={FileUp} onClick={() => picker.current?.click()}>
        {label}
      </Button>
      <input ref={picker} type="file" hidden onChange={choose} />
    </>
  );
}
