import type { Unsubscribe } from "./types.js";

/** Passes `listener` the `detail` of each such event, until it is unsubscribed or `signal` is aborted. @internal */
export function listen<T>(
  target: EventTarget,
  type: string,
  listener: (detail: T) => void,
  signal: AbortSignal,
): Unsubscribe {
  const hear = (event: Event) => listener((event as CustomEvent<T>).detail);
  target.addEventListener(type, hear, { signal });
  return () => target.removeEventListener(type, hear);
}
