import { onDemand } from '../../kit/onDemand.tsx';
import type { PlotArea } from '../../kit/geometry/plotArea.ts';
import type { Layout } from '../../timeline/layout/layout.ts';
import { useVisit } from '../../state/visit.ts';

const Marks = onDemand(async () => (await import('./stage/Marks.tsx')).Marks);

export function CourseMarks(props: { readonly layout: Layout; readonly area: PlotArea }) {
  return useVisit(({ hash }) => hash !== null) && <Marks {...props} />;
}
