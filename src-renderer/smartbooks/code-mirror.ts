import { markdown } from "@codemirror/lang-markdown";
import { python } from "@codemirror/lang-python";
import { PostgreSQL, schemaCompletionSource, sql } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import type { Readable } from "./cell-settings.ts";

export interface EditorOptions {
  parent: HTMLElement;
  code: string;
  language: string;
  label: string;
  hint: string;
  /** Asked at each completion, so that the editor need not be rebuilt when the names change. */
  names: () => { readables: Readable[]; inputs: string[] };
  onChange: (code: string) => void;
  onRun: () => void;
  onBlur: () => void;
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.heading], color: "var(--accent-text)", fontWeight: "600" },
  { tag: [tags.string, tags.number, tags.bool], color: "var(--warning)" },
  { tag: tags.comment, color: "var(--text-muted)", fontStyle: "italic" },
]);
const fromOutside = Annotation.define<boolean>();

/** Import this lazily: CodeMirror is large. */
export function createEditor({ parent, code, language, label, hint, names, onChange, onRun, onBlur }: EditorOptions) {
  const complete: CompletionSource = (context) => {
    const { readables, inputs } = names();
    const offer = (from: number, labels: string[], type: string) => ({
      from,
      options: [...new Set(labels)].map((text) => ({ label: text, type })),
    });
    const braces = context.matchBefore(/\{\{\s*[\w.]*/);
    const figures = readables
      .filter(({ isCell }) => isCell)
      .flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`));
    if (braces) return offer(braces.from + 2, language === "markdown" ? [...inputs, ...figures] : inputs, "constant");
    const word = context.matchBefore(/[\w.]+/);
    if (language === "markdown" || !word || word.text.includes(".")) return null;
    if (language === "python") return offer(word.from, [...inputs, ...readables.map(({ name }) => name)], "variable");
    const text = context.state.doc.toString().toLowerCase();
    const columns = readables
      .filter(({ name }) => text.includes(name.toLowerCase()))
      .flatMap((readable) => readable.columns);
    const quoted = (name: string) => (/^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`);
    return {
      from: word.from,
      options: columns.map(({ name, type }) => ({
        label: name,
        apply: quoted(name),
        detail: type,
        type: "property",
        boost: 2,
      })),
    };
  };
  const completeTables: CompletionSource = (context) => {
    const schema = Object.fromEntries(
      names().readables.map(({ name, columns }) => [name, columns.map((column) => column.name)]),
    );
    return language === "sql" ? schemaCompletionSource({ dialect: PostgreSQL, schema })(context) : null;
  };
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      Prec.highest(keymap.of(["Mod-Enter", "Shift-Enter"].map((key) => ({ key, run })))),
      minimalSetup,
      language === "sql"
        ? sql({ dialect: PostgreSQL, upperCaseKeywords: true })
        : language === "python"
          ? python()
          : markdown(),
      EditorState.languageData.of(() => [{ autocomplete: complete }, { autocomplete: completeTables }]),
      autocompletion(),
      syntaxHighlighting(colours),
      placeholder(hint),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventHandlers({ blur: () => void onBlur() }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
          onChange(state.doc.toString());
      }),
    ],
  });
  return {
    view,
    show(next: string): void {
      if (next === view.state.doc.toString()) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: next },
        annotations: fromOutside.of(true),
      });
    },
  };
}
