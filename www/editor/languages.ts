// Highlighting for each kind of file, and completion of RCSS from the runtime's own table of properties.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { cssLanguage } from "@codemirror/lang-css";
import { json } from "@codemirror/lang-json";
import { autoCloseTags, xmlLanguage } from "@codemirror/lang-xml";
import { EditorState, type Extension } from "@codemirror/state";
import { parseMixed } from "@lezer/common";
import type { PropertyInfo } from "footlight";
import { kindOf } from "../../web/cli/kinds.js";

const RML = xmlLanguage.configure({
  wrap: parseMixed((node, input) => {
    const name = node.name === "Text" && node.node.parent?.firstChild?.getChild("TagName");
    return name && input.read(name.from, name.to).toLowerCase() === "style" ? { parser: cssLanguage.parser } : null;
  }),
});

/** The declaration that ends at the caret, if it is inside a rule or a `style` attribute. */
function declarationBefore(text: string, isMarkup: boolean): string | undefined {
  const inline = isMarkup ? /\sstyle\s*=\s*(?:"([^"]*)|'([^']*))$/i.exec(text.slice(-2000)) : null;
  if (inline) return (inline[1] ?? inline[2])?.split(";").at(-1);
  const lower = text.toLowerCase();
  if (isMarkup && lower.lastIndexOf("<style") <= lower.lastIndexOf("</style")) return undefined;
  const sheet = text
    .slice(isMarkup ? lower.indexOf(">", lower.lastIndexOf("<style")) + 1 : 0)
    .replace(/\/\*.*?\*\//gs, "");
  if (sheet.includes("/*")) return undefined;
  const pieces = sheet.split(/([{};])/);
  const blocks: string[] = [];
  for (let index = 1; index < pieces.length; index += 2) {
    if (pieces[index] === "{") blocks.push(pieces[index - 1]?.trim() ?? "");
    else if (pieces[index] === "}") blocks.pop();
  }
  // An at-rule holds rules, or descriptors of its own.
  return blocks.at(-1)?.startsWith("@") === false ? pieces.at(-1) : undefined;
}

function complete(context: CompletionContext, properties: PropertyInfo[], isMarkup: boolean): CompletionResult | null {
  const declaration = declarationBefore(context.state.sliceDoc(0, context.pos), isMarkup);
  const word = context.matchBefore(/[\w#.-]*/);
  if (declaration === undefined || !word || /^[\d#.]/.test(word.text)) return null;
  const [name = "", value] = declaration.split(":");
  const result = { from: word.from, validFor: /^[\w-]*$/ };
  if (value === undefined) {
    const hasColon = /^[\w-]*\s*:/.test(context.state.sliceDoc(context.pos, context.pos + 60));
    const options = properties.map(({ name, initial }) => ({
      label: name,
      detail: initial,
      apply: hasColon ? name : `${name}: `,
    }));
    return word.text || context.explicit ? { ...result, options } : null;
  }
  const property = properties.find((known) => known.name === name.trim().toLowerCase());
  const parts = properties.filter((known) => known === property || property?.longhands.includes(known.name));
  const options = [...new Set(parts.flatMap(({ keywords }) => keywords))].map((label) => ({ label }));
  return word.text || context.explicit ? { ...result, options } : null;
}

export function languageOf(path: string, properties: () => PropertyInfo[]): Extension {
  const kind = kindOf(path);
  if (kind === "data" || /\.hui$/i.test(path)) return json();
  if (kind === "svg") return [xmlLanguage, autoCloseTags];
  const autocomplete = (context: CompletionContext) => complete(context, properties(), kind === "document");
  return [kind === "sheet" ? cssLanguage : [RML, autoCloseTags], EditorState.languageData.of(() => [{ autocomplete }])];
}
