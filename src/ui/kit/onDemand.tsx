import { lazy, Suspense, type ComponentType } from 'react';
import { Callout } from './Callout.tsx';

function NotLoaded() {
  return (
    <Callout tone="error">This view could not be loaded. Check the connection and reload the page.</Callout>
  );
}

/** A component whose code is fetched when it is first shown. If that fails, the rest of the page goes on working. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const Loaded = lazy(async () => ({ default: await load().catch((): ComponentType<Props> => NotLoaded) }));
  return function OnDemand(props: Props) {
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
