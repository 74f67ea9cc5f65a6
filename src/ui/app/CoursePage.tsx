import { ClusterView } from '../features/cluster/ClusterView.tsx';
import { Lent, type Parts } from '../features/course/borrowed.ts';
import { Course } from '../features/course/Course.tsx';
import { Pointer } from '../features/course/stage/Pointer.tsx';
import { LibraryButton } from '../features/gallery/LibraryButton.tsx';
import { TwinLink } from '../features/guide/TwinLink.tsx';
import { MadeUp } from '../features/logs/MadeUp.tsx';
import { VersionButton } from './header/VersionButton.tsx';
import { Notices } from './Notices.tsx';
import { RUN_SLOTS } from './slots.tsx';
import { Timeline } from '../timeline/Timeline.tsx';
import { SidePanel } from './SidePanel.tsx';

const PARTS: Parts = {
  picture: <ClusterView Pointer={Pointer} />,
  timeline: <Timeline {...RUN_SLOTS} />,
  sidePanel: <SidePanel />,
  pickers: (
    <>
      <LibraryButton />
      <VersionButton />
    </>
  ),
  twinLink: <TwinLink />,
  madeUp: (scenario) => <MadeUp scenario={scenario} />,
};

export function CoursePage({ hash }: { readonly hash: string }) {
  return (
    <Lent value={PARTS}>
      <Course hash={hash}>
        <Notices />
      </Course>
    </Lent>
  );
}
