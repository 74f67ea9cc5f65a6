import { onDemand } from '../kit/onDemand.tsx';
import type { Frame } from '../timeline/layout/frame.ts';
import type { Layout } from '../timeline/layout/layout.ts';
import { useVisit } from './visit.ts';

const Marks = onDemand(async () => (await import('./stage/Marks.tsx')).Marks);

export function CourseMarks(props: { readonly layout: Layout; readonly frame: Frame }) {
  return useVisit(({ hash }) => hash !== null) && <Marks {...props} />;
}
