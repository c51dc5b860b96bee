// Values that the page follows. Listeners run at once, in the order that they were added.

/** Something that happens. A listener lasts until its `until` aborts, or for good. */
export class Emitter<T = void> {
  readonly #listeners = new Set<(value: T) => void>();

  on(listener: (value: T) => void, until?: AbortSignal): void {
    if (until?.aborted) return;
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  emit(value: T): void {
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener(value);
  }
}

export class Signal<T> {
  readonly #changes = new Emitter<T>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    this.#changes.emit(value);
  }

  /** Calls `listener` now, and after each change. */
  watch(listener: (value: T) => void, until?: AbortSignal): void {
    this.#changes.on(() => listener(this.#value), until);
    listener(this.#value);
  }

  /** As `watch`, with a signal for what the listener sets up, which aborts at the next change or with `until`. */
  during(listener: (value: T, until: AbortSignal) => void, until?: AbortSignal): void {
    let span: AbortController | undefined;
    until?.addEventListener("abort", () => span?.abort());
    this.watch((value) => {
      span?.abort();
      span = new AbortController();
      listener(value, span.signal);
    }, until);
  }
}
