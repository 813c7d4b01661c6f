// The imports that open a file. Only plain forms count: one with a comment, or made for its side effect, is other code.
import { type LineRange, linesIn } from '../../evidence/line-numbers.ts';
import type { SourceText } from '../../source/source-text.ts';

export interface Imports {
  /** By the name that the file uses. */
  readonly bindings: ReadonlyMap<string, Binding>;
  /** The lines that hold nothing else. */
  readonly lines: ReadonlySet<number>;
}

export interface Binding {
  /** As the import writes it, such as `a as b`. */
  readonly written: string;
  readonly from: string;
}

interface Syntax {
  readonly files: RegExp;
  /** What may stand before and between the imports. */
  readonly passed: RegExp;
  /** Each has the group `from`, and most have `names`. */
  readonly forms: readonly RegExp[];
  /** Matches a line that is left open, and the first one that closes it. */
  readonly block: readonly [RegExp, RegExp];
}

const SYNTAXES: readonly Syntax[] = [
  {
    files: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte)$/,
    passed: /^(?:$|\/\/|\/\*|#!|<script\b|['"]use \w+['"]|import\b)/,
    forms: [
      /^import (?<names>[\w$*\s,{}]+) from (?<from>['"][^'"]+['"]);?$/,
      /^const (?<names>[\w$:\s,{}]+) = require\((?<from>['"][^'"]+['"])\);?$/,
    ],
    block: [/^(?:import|const) [\w$, ]*\{[^}]*$|^\/\*(?!.*\*\/)/, /^\}|\*\/$/],
  },
  {
    files: /\.pyi?$/,
    passed: /^(?:$|#|r?"""|import |from )/,
    forms: [
      /^from (?<from>[\w.]+) import (?<names>[\w ,]+|\([\w\s,]+\))$/,
      /^import (?<from>[\w.]+)(?: as (?<names>\w+))?$/,
    ],
    block: [/^from .*\($|^r?"""(?!.*""")/, /^\)|"""$/],
  },
  {
    files: /\.go$/,
    passed: /^(?:$|\/\/|\/\*|package |import |\)$|\t(?:[\w.]+ )?"|\t\/\/)/,
    forms: [/^(?:import |\t)(?:(?<names>[A-Za-z]\w*) )?(?<from>"[^"]+")$/],
    block: [/^\/\*(?!.*\*\/)/, /\*\/$/],
  },
];

/** Far more than any real import, so that a hostile one costs nothing. */
const MAX_STATEMENT_CHARS = 8_000;

export function importsOf(file: string, source: SourceText | undefined): Imports {
  const found = { bindings: new Map<string, Binding>(), lines: new Set<number>() };
  const syntax = SYNTAXES.find(({ files }) => files.test(file));
  if (!syntax || !source) return found;
  for (const { text, first, last } of statementsOf(source.lines, syntax)) {
    const forms = text.length <= MAX_STATEMENT_CHARS ? syntax.forms : [];
    const groups = forms.map((form) => form.exec(text)?.groups).find(Boolean);
    if (!groups && !syntax.passed.test(text)) break;
    const bindings = groups ? bindingsOf(groups.names, groups.from ?? '') : [];
    // The summary lists names. So it leaves out an import that binds none, or one whose name is taken, as by `a/v2` and
    // `b/v2`.
    if (bindings.length === 0 || bindings.some(([name]) => found.bindings.has(name))) continue;
    for (const [name, binding] of bindings) found.bindings.set(name, binding);
    for (const line of linesIn({ first, last })) found.lines.add(line);
  }
  return found;
}

function* statementsOf(
  lines: readonly string[],
  { block: [opening, closing] }: Syntax,
): Generator<LineRange & { text: string }> {
  for (let first = 1, last = 1; first <= lines.length; first = ++last) {
    if (opening.test(lines[first - 1] ?? '')) {
      do last++;
      while (last < lines.length && !closing.test(lines[last - 1] ?? ''));
    }
    yield {
      first,
      last,
      text: lines
        .slice(first - 1, last)
        .join('\n')
        .trimEnd(),
    };
  }
}

function bindingsOf(names: string | undefined, source: string): [string, Binding][] {
  const from = source.replace(/['"]/g, '');
  if (names === undefined) return [[from.slice(from.lastIndexOf('/') + 1), { written: '', from }]];
  const type = /^type\s+[^\s,]/.test(names) ? 'type ' : '';
  const [outside = '', braced] = names.slice(type.length).split('{');
  const listOf = (list = ''): string[] =>
    list.split(',').flatMap((name) => name.replace(/[\s(){}]+/g, ' ').trim() || []);
  // In braces or not makes the difference between a named import and the default one.
  const written = [...listOf(outside), ...listOf(braced).map((name) => `{${name}}`)];
  return written.map((one) => [/([\w$]*)\}?$/.exec(one)?.[1] ?? one, { written: type + one, from }]);
}
