import { useEffect, useEffectEvent, type RefObject } from 'react';

/** Listens while the component is mounted. The listener is always the latest one given. */
export function useListener<Type extends keyof DocumentEventMap>(
  target: Window | Document | RefObject<Element | null>,
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
  { capture = false, passive = false } = {},
): void {
  const onEvent = useEffectEvent((event: Event) => listener(event as DocumentEventMap[Type]));
  useEffect(() => {
    const source = 'current' in target ? target.current : target;
    const listening = new AbortController();
    source?.addEventListener(type, (event) => onEvent(event), { capture, passive, signal: listening.signal });
    return () => listening.abort();
  }, [target, type, capture, passive]);
}
