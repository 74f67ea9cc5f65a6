import { intervalAttributes } from '../gestures/target.ts';
import type { ActorRow } from '../layout/actors.ts';
import { describeInterval } from './describeInterval.ts';

/** The dots of all folds fall on one grid, of their dash period, so that loops that overlap read as one line. */
const inStep = (x: number) => Math.ceil(x / 6) * 6;

/** What lies under a lane's dots: its line, faults and outages, operations under way, and loops of retries. */
export function LaneBars({ row, width }: { readonly row: ActorRow; readonly width: number }) {
  const { y, disturbances, activities, folds } = row;
  return (
    <>
      {disturbances.map(({ disturbance, left, right }, index) => (
        <rect
          key={index}
          className={`disturbance-${disturbance.kind}`}
          x={left}
          y={y - 9}
          width={Math.max(right - left, 2)}
          height={18}
          rx={3}
          data-preview={`${disturbance.label}\n${describeInterval(disturbance)}`}
          {...intervalAttributes(disturbance)}
        />
      ))}
      <line className="lane-line" x2={width} y1={y} y2={y} />
      {activities.map(({ activity, stuck, left, right }, index) => (
        <rect
          key={index}
          className="activity"
          data-stuck={stuck || undefined}
          x={left}
          y={y - 4.5}
          width={right - left}
          height={9}
          rx={4.5}
          data-preview={`${activity.label}${stuck ? ', which never succeeds' : ''}\n${describeInterval(activity)}`}
          {...intervalAttributes(activity)}
        />
      ))}
      {folds
        .filter(({ fold }) => fold.events[0]?.weight === 'major' || fold.events[0]?.tone !== 'normal')
        .map(({ fold, left, right }, index) => (
          <line
            key={index}
            className={`fold fold-${fold.events[0]?.tone}`}
            x1={inStep(left)}
            x2={right}
            y1={y}
            y2={y}
          />
        ))}
    </>
  );
}
