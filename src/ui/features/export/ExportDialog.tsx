import type { ReactNode } from 'react';
import { Dialog, type Openable } from '../../kit/Dialog.tsx';

export function ExportDialog(dialog: Openable & { readonly children: ReactNode }) {
  return (
    <Dialog
      wide
      title="Export this run"
      description="For a bug report, a post-mortem or a slide. Nothing is uploaded."
      {...dialog}
    />
  );
}
