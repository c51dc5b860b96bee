import type { Bridge } from "./bridge.js";

/** One language's strings. The keys of nested objects are joined with dots. */
export interface TranslationTable {
  [key: string]: string | TranslationTable;
}

/** The tables for the tokens in markup, such as `[menu.play]`, and the language in use. */
export class Translations {
  readonly #bridge: Bridge;

  /** @internal */
  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Loads a language's table, or reads it anew. The first language that is named has what the others lack. */
  async load(language: string, path: string): Promise<void> {
    this.#bridge.call((core) => core.load_translations(language, path));
    await this.#bridge.until((core) => core.translations_status(path));
  }

  /** Adds or replaces a language's table from outside the project. */
  add(language: string, table: TranslationTable): void {
    this.#bridge.call((core) => core.add_translations(language, JSON.stringify(table) ?? ""));
  }

  /** The languages that have a table, in the order that they were first named. */
  get languages(): string[] {
    return this.#bridge.read((core) => core.languages());
  }

  /** At first, that of the first table. Setting it throws unless it or a parent (`zh` for `zh-CN`) has a table. */
  get language(): string {
    return this.#bridge.read((core) => core.language());
  }

  set language(language: string) {
    this.#bridge.call((core) => core.set_language(language));
  }

  /** Whether every text is shown about 40% longer and in brackets, to reveal where a translation would be clipped. */
  get pseudo(): boolean {
    return this.#bridge.read((core) => core.pseudo_locale());
  }

  set pseudo(enabled: boolean) {
    this.#bridge.call((core) => core.set_pseudo_locale(enabled));
  }

  /** `text` with its tokens replaced, as in markup. */
  translate(text: string): string {
    return this.#bridge.read((core) => core.translate(text));
  }
}
