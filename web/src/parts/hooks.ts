import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const PAUSE_MS = 250;

/** The value as it was when the user last paused in typing. */
export function usePaused<T>(value: T): T {
  const [paused, setPaused] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return paused;
}

/** Listens on the window for as long as the component is there. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  // A key that comes right after an edit must meet the state after that edit.
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: WindowEventMap[K]) => latest.current(event);
    // Capturing lets the page come before the editor, which has its own uses for keys and dropped files.
    addEventListener(type, forward, { capture: true });
    return () => removeEventListener(type, forward, { capture: true });
  }, [type]);
}
