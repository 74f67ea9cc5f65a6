import { useEffect, type ComponentType } from 'react';
import { create } from 'zustand';
import { Callout } from './Callout.tsx';
import { firstInput } from './firstInput.ts';
import { loadComponents } from './loadComponents.ts';
import { watched } from './slowFetches.ts';

export function NotLoaded() {
  return (
    <Callout tone="error">This view could not be loaded. Check the connection and reload the page.</Callout>
  );
}

type OnDemand<Props> = ComponentType<Props> & { readonly fetch: () => Promise<void> };

/**
 * A view whose code is fetched when it is first shown. If that fails, `Failed` stands in for it, and the rest of the
 * page goes on working. The model's later components are fetched first, so the view may simulate any scenario.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Failed?: ComponentType<Props>,
): OnDemand<Props> {
  return withoutModel(() => loadComponents().then(load), Failed);
}

/**
 * The same for a view that neither simulates nor changes a scenario, and so need not wait for the later components.
 *
 * React's own `lazy` is not used, because Suspense holds its content back for 300 ms, however soon the code comes
 * (`FALLBACK_THROTTLE_MS` in react-dom).
 */
export function withoutModel<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Failed: ComponentType<Props> = NotLoaded,
  whenWanted = async () => {},
): OnDemand<Props> {
  const useFetched = create<{ readonly View: ComponentType<Props> | null }>()(() => ({ View: null }));
  let fetching: Promise<void> | undefined;
  const fetchOnce = () =>
    (fetching ??= whenWanted()
      .then(() => watched(load()))
      .catch(() => Failed)
      .then((View) => useFetched.setState({ View })));
  function Fetched(props: Props) {
    useEffect(() => void fetchOnce(), []);
    const { View } = useFetched();
    return View && <View {...props} />;
  }
  return Object.assign(Fetched, { fetch: fetchOnce });
}

/** `onDemand` for the items of a menu, which should be there as it opens, so that the first can take the focus. */
export function onFirstInput<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const Items = onDemand(load);
  void firstInput().then(Items.fetch);
  return Items;
}

/** For a part that is always mounted, shows nothing until an input, and can be done without if its fetch fails. */
export function afterFirstInput<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return withoutModel(load, () => null, firstInput);
}
