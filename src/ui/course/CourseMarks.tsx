import type { Frame } from '../timeline/layout/frame.ts';
import type { Layout } from '../timeline/layout/layout.ts';

export function CourseMarks(_: { readonly layout: Layout; readonly frame: Frame }) {
  return null;
}
