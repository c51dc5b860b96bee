import { Signal } from "./signal.js";

/** A preference that outlasts the page, where the browser allows storage. */
export function stored<T extends string | number | boolean>(name: string, usual: T): Signal<T> {
  const key = `footlight:${name}`;
  const signal = new Signal(usual);
  try {
    const kept: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
    if (typeof kept === typeof usual) signal.value = kept as T;
  } catch {
    return signal;
  }
  let written = signal.value;
  signal.watch((value) => {
    try {
      if (value !== written) localStorage.setItem(key, JSON.stringify(value));
      written = value;
    } catch {
      // The storage is full. The preference still holds for this page.
    }
  });
  return signal;
}
