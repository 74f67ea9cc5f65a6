import { dequal } from 'dequal/lite';
import { memo, type FunctionComponent } from 'react';

/**
 * A mark that is drawn again only if it would look different. A drag makes the whole layout anew on every frame, and
 * yet leaves most marks where they were. The props are compared in depth, so they must be small, plain data.
 */
export function memoMark<Props extends object>(Mark: FunctionComponent<Props>) {
  return memo(Mark, dequal);
}
