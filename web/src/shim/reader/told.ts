// What the core tells a screen reader, as crate/web/src/reader.rs writes it.

/** One element or run of text. */
export interface Told {
  id: string;
  /** ARIA's, or `text`. */
  role: string;
  name: string;
  description: string;
  value?: string;
  range?: [value: number, min: number, max: number, step: number | null];
  toggle?: "true" | "false" | "mixed";
  expanded?: boolean;
  selected?: boolean;
  level?: number;
  live?: string;
  isDisabled: boolean;
  isFocusable: boolean;
  isEditable: boolean;
  isMultiline: boolean;
  isPassword: boolean;
  size: [width: number, height: number];
  /** From its box to its parent's unscrolled content. */
  transform: number[];
  scroll?: [x: number, y: number, maxX: number, maxY: number];
  /** Only if they have changed. Some may be told of in a later update. */
  children?: string[];
}

export interface Update {
  removed: string[];
  changed: Told[];
  roots: string[];
  focus: string | null;
  isComplete: boolean;
}
