// The editor in the page's own colours, which follow the scheme.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const SYNTAX = HighlightStyle.define([
  { tag: [tags.tagName, tags.className, tags.labelName], color: "var(--code-tag)" },
  { tag: tags.attributeName, color: "var(--code-attribute)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--code-string)" },
  { tag: [tags.number, tags.unit, tags.color, tags.bool, tags.null, tags.character], color: "var(--code-number)" },
  { tag: [tags.propertyName, tags.variableName], color: "var(--code-property)" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: [tags.comment, tags.processingInstruction], color: "var(--code-comment)" },
  { tag: tags.punctuation, color: "var(--text-3)" },
]);

const tint = (color: string, percent: number) => `color-mix(in srgb, var(${color}) ${percent}%, transparent)`;
const problem = (kind: string) => ({
  [`.cm-lintRange-${kind}`]: {
    backgroundImage: "none",
    textDecoration: `underline wavy var(--${kind})`,
    textUnderlineOffset: "3px",
  },
  [`.cm-lint-marker-${kind}`]: { content: "normal", background: `var(--${kind})` },
  [`.cm-diagnostic-${kind}`]: { borderLeft: `2px solid var(--${kind})` },
});
const CONTROL = {
  border: "1px solid var(--line-strong)",
  borderRadius: "var(--radius)",
  background: "var(--raised)",
  color: "inherit",
  font: "var(--font)",
};

const CHROME = EditorView.theme({
  "&": { height: "100%", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--mono)", fontSize: "12px", lineHeight: "19px", scrollbarWidth: "thin" },
  ".cm-content": { padding: "8px 0" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent-text)" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--text-3)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 0" },
  ".cm-activeLine": { background: tint("--text", 4) },
  ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: tint("--info", 25),
  },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: tint("--text", 12) },
  ".cm-searchMatch": { background: tint("--accent", 35) },
  ".cm-gutter-lint": { width: "16px" },
  ".cm-lint-marker": { width: "6px", height: "6px", margin: "4px 3px", borderRadius: "50%" },
  ...problem("error"),
  ...problem("warning"),
  ".cm-tooltip": { ...CONTROL, maxWidth: "420px", overflow: "hidden", boxShadow: "var(--shadow)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "var(--mono)", "& > li": { padding: "3px 10px" } },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--selected)", color: "inherit" },
  ".cm-completionMatchedText": { textDecoration: "none", color: "var(--accent-text)" },
  ".cm-completionDetail": { marginLeft: "12px", fontStyle: "normal", color: "var(--text-3)" },
  ".cm-panels": { borderColor: "var(--line)", background: "var(--surface)", color: "inherit" },
  ".cm-textfield, .cm-button": CONTROL,
});

export const THEME = [CHROME, syntaxHighlighting(SYNTAX)];
