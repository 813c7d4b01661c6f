// The names that a piece of code declares, in the usual languages. It is a fragment, so it is searched and not parsed.
import type { EditText } from './edit-text.ts';

const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final|abstract|async|override|open|sealed|data|unsafe) )*`;
const DECLARATIONS = [
  // `func (r *Repo) Save(`, `export class Cart`, `def total(`, `pub fn parse(`
  String.raw`^\s*${MODIFIERS}(?:func(?: \([^)\n]*\))?|function\*?|fn|fun|defp?|class|interface|trait|struct|enum|record|defmodule|type) (?:self\.)?([A-Za-z_][\w$-]*)`,
  // At the top of a file only: `export const LIMIT =`, `var registry =`, `MAX_ROWS = 5`
  String.raw`^${MODIFIERS}(?:const(?: enum)?|let|var|val|static) ([A-Za-z_][\w$]*)`,
  '^([A-Z][A-Z0-9_]{2,})(?::[^=\\n]+)? = ',
  // A method: `public Order find(`, `  async total(items) {`
  String.raw`^\s+(?:public|private|protected|internal) [\w<>[\],.? ]{0,80}?(\w+)\(`,
  String.raw`^(?: {2}| {4}|\t)(?:async |static |get )*(?!(?:if|for|while|switch|catch|function|func|return)\b)(#?\w+)\([^()\n]*\)(?:: [^{\n]+)? \{$`,
].map((source) => new RegExp(source, 'gm'));
/** Go lists constants and variables in a block. */
const GROUP = /^(?:const|var) \(\n((?:[ \t].*\n|\n)*)/gm;
const MAX_LINE_LENGTH = 300;

export interface Declarations {
  readonly added: string[];
  readonly edited: string[];
  readonly removed: string[];
}

/** Over the edits of one file, the earliest first. */
export function declarationsChangedBy(edits: readonly EditText[]): Declarations {
  const fates = new Map<string, keyof Declarations>();
  for (const edit of edits) {
    const [before, after] = [namesIn(edit.before), namesIn(edit.after)];
    for (const name of new Set([...before, ...after])) {
      const earlier = fates.get(name);
      fates.delete(name);
      if (after.has(name)) fates.set(name, earlier === 'added' || (!earlier && !before.has(name)) ? 'added' : 'edited');
      else if (earlier !== 'added') fates.set(name, 'removed');
    }
  }
  const named = (fate: keyof Declarations): string[] => [...fates].flatMap(([name, its]) => (its === fate ? name : []));
  return { added: named('added'), edited: named('edited'), removed: named('removed') };
}

function namesIn(text: string): Set<string> {
  const lines = text.split('\n').filter((line) => line.length <= MAX_LINE_LENGTH);
  const code = `${lines.join('\n').replace(/^\s*\n/gm, '')}\n`;
  const grouped = [...code.matchAll(GROUP)].flatMap(([, body = '']) => [...body.matchAll(/^\t(\w+)/gm)]);
  const found = DECLARATIONS.flatMap((declaration) => [...code.matchAll(declaration)]).sort(
    (one, other) => one.index - other.index,
  );
  return new Set([...found, ...grouped].map(([, name = '']) => name).filter((name) => name.length > 1));
}
