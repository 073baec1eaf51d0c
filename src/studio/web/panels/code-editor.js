// CodeMirror, set up for our JSON. It is large, so it is loaded only when the JSON is first shown.

import { suggestionsAfter } from '../json/completion.js';
import { project, replace } from '../model/project.js';
import { h } from '../ui/dom.js';
import * as cm from '../vendor/codemirror.js';

/** @import { Completion, CompletionContext } from '../vendor/codemirror.js' */

/** Marks a change that came from the project, and need not go back to it. */
const fromProject = cm.Annotation.define();
/** @type {import('@codemirror/state').StateEffectType<import('@codemirror/view').DecorationSet>} */
const setMark = cm.StateEffect.define();
/** The faulty text, which moves with edits until the engine has read them. */
const faultMark = cm.StateField.define({
  create: () => cm.Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMark))?.value ?? marks.map(changes),
  provide: (field) => cm.EditorView.decorations.from(field),
});

/** @type {[RegExp, string][]} */
const TOKENS = [
  [/^\/\/.*/, 'comment'],
  [/^("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\w$-]+)(?=\s*:)/, 'propertyName'],
  [/^("(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)/, 'string'],
  [/^[{}[\]:,]/, 'punctuation'],
  [/^[^\s{}[\]:,"'/]+|^\//, 'number'],
];

/** CodeMirror's own JSON has no comments. */
const language = cm.StreamLanguage.define({
  startState: () => ({ isInComment: false }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (!state.isInComment && !stream.match('/*'))
      return TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null;
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return 'comment';
  },
  languageData: {
    commentTokens: { line: '//' },
    indentOnInput: /^\s*[}\]]$/,
    closeBrackets: { brackets: ['{', '[', '"'], before: '}],' },
  },
});

/** A line is indented as the one above it: more after an opening bracket, and less before a closing one. */
const indentation = cm.indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  const isBreak = line.from === context.simulatedBreak;
  const above = context.lineAt(isBreak ? line.from : Math.max(line.from - 1, 0), -1);
  const steps =
    Number(/[{[]\s*(\/\/.*)?$/.test(above.text)) - Number(/^\s*[}\]]/.test(context.textAfterPos(line.from)));
  return Math.max(context.lineIndent(above.from, -1) + steps * context.unit, 0);
});

/** @param {CompletionContext} context */
function complete(context) {
  const { state, pos, explicit } = context;
  const typed = context.matchBefore(/"?[\w-]*/);
  const line = state.sliceDoc(state.doc.lineAt(pos).from, typed?.from);
  const isInText = /["']|\/\//.test(line.replace(/"(?:[^"\\]|\\.)*"/g, ''));
  if (!typed || isInText || (typed.text === '' && !explicit)) return null;
  const { isName, suggestions } = suggestionsAfter(state.sliceDoc(0, typed.from), project.isPreset);
  const isQuoted = typed.text.startsWith('"');
  const options = suggestions.map(({ label, json, info }) => {
    /** @type {Completion['apply']} */
    const apply = (view, _completion, _from, end) => {
      const rest = view.state.sliceDoc(end, view.state.doc.lineAt(end).to);
      const tail = (isQuoted ? /^[\w-]*"/ : /^[\w-]*/).exec(rest)?.[0].length ?? 0;
      const leadsOn = isName && !/^\s*:/.test(rest.slice(tail));
      const insert = leadsOn ? `${json}: ` : json;
      view.dispatch({
        changes: { from: typed.from, to: end + tail, insert },
        selection: { anchor: typed.from + insert.length },
      });
      if (leadsOn) cm.startCompletion(view);
    };
    return { label, info, apply };
  });
  return { from: typed.from + Number(isQuoted), options, validFor: /^[\w-]*$/ };
}

/**
 * The one change that turns `old` into `text`, so that the caret and the scrolling stay.
 * @param {string} old
 * @param {string} text
 */
function changeBetween(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [from, same] = [0, 0];
  while (from < shorter && old[from] === text[from]) from += 1;
  while (from + same < shorter && old.at(-1 - same) === text.at(-1 - same)) same += 1;
  return { from, to: old.length - same, insert: text.slice(from, text.length - same) };
}

/** Typing over coloured text, Chromium tries to keep the colour in a `style`, which breaks the content security policy. */
const overtyping = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    if (inputType !== 'insertText' || data === null || isComposing || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

/** @param {HTMLElement} host Undo and redo are the project's, so the editor has no history. */
export async function codeEditor(host) {
  // In a shadow root CodeMirror's styles are constructed sheets, which the content security policy allows.
  const root = host.attachShadow({ mode: 'open' });
  const sheet = root.appendChild(h('link', { rel: 'stylesheet', href: 'css/code-editor.css' }));
  await new Promise((resolve) => ['load', 'error'].forEach((type) => sheet.addEventListener(type, resolve)));

  let shown = project.source.text;
  const leave = { key: 'Escape', run: () => (view.contentDOM.blur(), true) };
  const view = new cm.EditorView({
    root,
    parent: root,
    doc: shown,
    extensions: [
      [language, indentation, cm.syntaxHighlighting(cm.classHighlighter), cm.bracketMatching(), cm.indentOnInput()],
      [cm.lineNumbers(), cm.drawSelection(), cm.EditorView.lineWrapping, cm.EditorView.darkTheme.of(true)],
      [cm.closeBrackets(), cm.autocompletion({ override: [complete], icons: false }), cm.search({ top: true })],
      cm.keymap.of([...cm.closeBracketsKeymap, ...cm.searchKeymap, leave, ...cm.defaultKeymap]),
      cm.keymap.of([{ key: 'Tab', run: cm.acceptCompletion }, cm.indentWithTab]),
      cm.EditorView.contentAttributes.of({ 'aria-label': 'JSON', 'aria-description': 'Escape leaves the editor.' }),
      overtyping,
      faultMark,
      cm.EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((each) => each.annotation(fromProject))) return;
        shown = state.doc.toString();
        replace({ text: shown });
      }),
    ],
  });

  /** @param {[number, number]} span It may be that of an older text. */
  const within = (span) => span.map((offset) => Math.min(offset, view.state.doc.length));
  return {
    /** @param {string} text */
    show(text) {
      if (text === shown) return;
      shown = text;
      const changes = changeBetween(view.state.doc.toString(), text.replace(/\r\n?/g, '\n'));
      // After an undo, the caret is where the text differs.
      const caret = view.hasFocus && {
        selection: { anchor: changes.from + changes.insert.length },
        scrollIntoView: true,
      };
      view.dispatch({ changes, annotations: fromProject.of(true), ...caret });
    },
    /** @param {[number, number] | null | undefined} span */
    mark(span) {
      const [start, end] = within(span ?? [0, 0]);
      const from = Math.min(start, end - 1);
      const marks = span && from >= 0 ? [cm.Decoration.mark({ tagName: 'mark' }).range(from, end)] : [];
      view.dispatch({ effects: setMark.of(cm.Decoration.set(marks)) });
    },
    /** @param {[number, number]} span */
    select(span) {
      const [anchor, head] = within(span);
      view.dispatch({ selection: { anchor, head }, effects: cm.EditorView.scrollIntoView(anchor, { y: 'center' }) });
      view.focus();
    },
  };
}
