import { Dialog } from '../Dialog.tsx';
import { VersionPicker, type VersionPickerProps } from './VersionPicker.tsx';

interface VersionDialogProps extends VersionPickerProps {
  readonly title: string;
  readonly description: string;
  readonly onClose: () => void;
}

/** It is open for as long as it is rendered, so that its code need not load before. */
export function VersionDialog({ title, description, onClose, onChoose, ...picker }: VersionDialogProps) {
  return (
    <Dialog open onOpenChange={onClose} title={title} description={description}>
      <VersionPicker
        {...picker}
        onChoose={(choice) => {
          onClose();
          onChoose(choice);
        }}
      />
    </Dialog>
  );
}
