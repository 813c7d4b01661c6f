// The names that a piece of code declares, in the usual languages. It is a fragment, so it is searched and not parsed.
import type { EditText } from './edit-text.ts';

const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final|abstract|async|override|open|sealed|data|unsafe) )*`;
const DECLARATIONS = [
  // `func (r *Repo) Save(`, `export class Cart`, `def total(`, `pub fn parse(`
  String.raw`^\s*${MODIFIERS}(?:func(?: \([^)\n]*\))?|function\*?|fn|fun|defp?|class|interface|trait|struct|enum|record|defmodule) (?:self\.)?([A-Za-z_][\w$-]*)`,
  // `type Tally struct` and `type Id = string`, but not `type Cart,` in a list of imports
  String.raw`^\s*${MODIFIERS}type ([A-Za-z_][\w$]*)(?=[<[]| (?!as |\}))`,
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
/** A comment or an attribute, which belongs to the declaration after it. */
const ABOVE_A_DECLARATION = /^(?:\/\/|\/\*|\*|#|@)/;

export interface Declarations {
  readonly added: string[];
  readonly edited: string[];
  readonly removed: string[];
}

/** Over the edits of one file, the earliest first. */
export function declarationsChangedBy(edits: readonly EditText[]): Declarations {
  const fates = new Map<string, keyof Declarations>();
  for (const edit of edits) {
    const [before, after] = [declaredIn(edit.before), declaredIn(edit.after)];
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      // An edit often quotes a neighbour only to say where the new code goes.
      if (before.get(name) === after.get(name)) continue;
      const earlier = fates.get(name);
      fates.delete(name);
      if (after.has(name)) fates.set(name, earlier === 'added' || (!earlier && !before.has(name)) ? 'added' : 'edited');
      else if (earlier !== 'added') fates.set(name, 'removed');
    }
  }
  const named = (fate: keyof Declarations): string[] => [...fates].flatMap(([name, its]) => (its === fate ? name : []));
  return { added: named('added'), edited: named('edited'), removed: named('removed') };
}

/** Each name with its code, which runs up to the next declaration. */
function declaredIn(text: string): Map<string, string> {
  const lines = text.split(/\r?\n/).filter((line) => line.length <= MAX_LINE_LENGTH && line.trim() !== '');
  const code = `${lines.join('\n')}\n`;
  const found = DECLARATIONS.flatMap((declaration) => [...code.matchAll(declaration)]).sort(
    (one, other) => one.index - other.index,
  );
  const declared = new Map<string, string>();
  for (const [place, { index, 1: name = '' }] of found.entries()) {
    declared.set(name, (declared.get(name) ?? '') + ownLines(code.slice(index, found[place + 1]?.index)));
  }
  for (const [, group = ''] of code.matchAll(GROUP)) {
    for (const [line, name = ''] of group.matchAll(/^\t(\w+).*/gm)) declared.set(name, line);
  }
  return new Map([...declared].filter(([name]) => name.length > 1 && !name.includes('REDACTED')));
}

function ownLines(code: string): string {
  const lines = code.trimEnd().split('\n');
  const last = lines.findLastIndex((line) => !ABOVE_A_DECLARATION.test(line.trim()));
  return lines.slice(0, last + 1).join('\n');
}
