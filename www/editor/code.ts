// CodeMirror, which is fetched only when a file is first edited.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Diagnostic, PropertyInfo } from "footlight";
import { languageOf } from "./languages.js";
import { THEME } from "./theme.js";

/** Marks a change that the user did not make here. */
const FROM_OUTSIDE = Annotation.define<true>();
const LOCK = new Compartment();

interface Host {
  properties(): PropertyInfo[];
  onEdit(text: string): void;
}

/** The runtime counts columns in characters, and the editor in UTF-16 units. */
function offsetOf(text: Text, lineNumber: number, column = 0): number {
  const line = text.line(Math.max(1, Math.min(lineNumber, text.lines)));
  return line.from + (column > 0 ? [...line.text].slice(0, column - 1).join("").length : line.text.search(/\S|$/));
}

/** The one replacement that turns `before` into `after`, so that a caret outside it stays. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

export class Code {
  readonly #view: EditorView;
  readonly #host: Host;
  /** The files that are not showing, each with its history, caret and scrolling. */
  readonly #resting = new Map<string, { state: EditorState; scroll: ReturnType<EditorView["scrollSnapshot"]> }>();
  #path: string | undefined;

  constructor(parent: HTMLElement, host: Host) {
    this.#host = host;
    // In a shadow root CodeMirror adopts its style sheets. Elsewhere it adds a <style>, which the server forbids.
    this.#view = new EditorView({ parent: parent.attachShadow({ mode: "open" }) });
  }

  /** Goes to a file, and brings its text up to date. That can be undone, like an edit. */
  show(path: string, text: string, isReadOnly: boolean): void {
    const view = this.#view;
    if (path !== this.#path) {
      if (this.#path !== undefined) this.#resting.set(this.#path, { state: view.state, scroll: view.scrollSnapshot() });
      const resting = this.#resting.get(path);
      view.setState(resting?.state ?? this.#begin(path, text));
      view.dispatch({ effects: resting?.scroll ?? EditorView.scrollIntoView(0) });
      this.#path = path;
    }
    const effects = LOCK.reconfigure(EditorState.readOnly.of(isReadOnly));
    view.dispatch({
      changes: difference(view.state.doc.toString(), text),
      effects,
      annotations: [FROM_OUTSIDE.of(true), isolateHistory.of("full")],
    });
  }

  forget(path: string): void {
    this.#resting.delete(path);
    if (path === this.#path) this.#path = undefined;
  }

  goTo(line: number, column?: number): void {
    const anchor = offsetOf(this.#view.state.doc, line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }

  /** Underlines the word at each problem, or its line if it has no column. */
  mark(problems: Diagnostic[]): void {
    const { state } = this.#view;
    const marks = problems.map(({ severity, message, code, location: { line, column } }) => {
      const from = offsetOf(state.doc, line, column);
      const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
      return {
        from,
        to: from + ((column > 0 && /^.[\w-]*/u.exec(rest)?.[0]) || rest).length,
        severity,
        message,
        source: code,
      };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  destroy(): void {
    this.#view.destroy();
  }

  #begin(path: string, doc: string): EditorState {
    const keys = [
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      closeBracketsKeymap,
      defaultKeymap,
      searchKeymap,
      historyKeymap,
      lintKeymap,
    ];
    const extensions = [
      [lintGutter(), lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), drawSelection(), THEME],
      [
        history(),
        search({ top: true }),
        highlightSelectionMatches(),
        bracketMatching(),
        closeBrackets(),
        indentOnInput(),
      ],
      autocompletion({ icons: false }),
      languageOf(path, this.#host.properties),
      keymap.of(keys.flat()),
      indentUnit.of(/^(\t| {2,4})/m.exec(doc)?.[0] ?? "  "),
      LOCK.of([]),
      EditorView.lineWrapping,
      EditorState.allowMultipleSelections.of(true),
      EditorView.contentAttributes.of({ "aria-label": `Source of ${path}` }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(FROM_OUTSIDE)))
          this.#host.onEdit(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
