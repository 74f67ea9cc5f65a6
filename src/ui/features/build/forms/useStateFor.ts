import { useState } from 'react';

/** State that belongs to one value of `subject`. It reads as undefined while the subject has another, as after Undo. */
export function useStateFor<State>(subject: unknown) {
  const [kept, keep] = useState<{ subject: unknown; state: State | undefined }>();
  const setState = (state: State | undefined) => keep({ subject, state });
  return [kept?.subject === subject ? kept?.state : undefined, setState] as const;
}
