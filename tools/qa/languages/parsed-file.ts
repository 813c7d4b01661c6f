import { redact } from '../../lib/redaction/redact.ts';
import type { LineRange } from '../evidence/line-numbers.ts';
import type { SourceText } from '../source/source-text.ts';
import { lineOf, type Span, spanHolding, type Tokens } from './tokens.ts';

export type DeclarationKind =
  | 'function'
  | 'class'
  | 'variable'
  | 'interface'
  | 'type'
  | 'enum'
  | 'namespace'
  | 'value'
  | 'method'
  | 'struct'
  | 'constant';

/** At the top level of its file. */
export interface Declaration extends Span {
  readonly name: string;
  readonly kind: DeclarationKind;
  readonly nameToken: number;
}

/** A top-level declaration, or one member of it: the piece of code that a change or a use is said to be in. */
export interface Unit extends Span {
  readonly declaration: Declaration;
  readonly member?: { readonly name: string; readonly isMethod: boolean };
  /** `total`, or `Cart.total`. */
  readonly name: string;
  readonly nameToken: number;
}

/** Gives the same object for the same unit every time. */
export interface Outline {
  /** Those at the top level, in source order. A member that is declared outside its owner is among them. */
  readonly units: readonly Unit[];
  membersOf(declaration: Declaration): readonly Unit[];
  /** The smallest unit that holds the token. */
  unitAt(token: number): Unit | undefined;
}

/** The member that holds the token, or else the top-level unit that does. */
export function smallestUnitAt<Own extends Unit>(
  units: readonly Own[],
  membersOf: (unit: Own) => readonly Own[],
  token: number,
): Own | undefined {
  const unit = spanHolding(units, token);
  return unit && (spanHolding(membersOf(unit), token) ?? unit);
}

export interface TestCase extends Span {
  /** `undefined` where it is computed. */
  readonly title: string | undefined;
  readonly isSkipped: boolean;
  /** A script that asserts at its top level is one test. */
  readonly isWholeFile?: boolean;
}

export interface Tests {
  /** In the order in which they end. */
  readonly cases: readonly TestCase[];
  /** In source order. */
  readonly assertions: readonly Span[];
}

/** One version of a file, as its language reads it. */
export abstract class ParsedFile {
  readonly file: string;
  readonly source: SourceText;
  abstract readonly tokens: Tokens;
  /** At every depth, in the order in which they end. */
  abstract readonly statements: readonly Span[];
  /** The first line that was not understood. The rest of the file is still read. */
  abstract readonly problemLine: number | undefined;
  abstract readonly outline: Outline;
  abstract readonly tests: Tests;

  constructor(file: string, source: SourceText) {
    this.file = file;
    this.source = source;
  }

  /** Whether the statement only imports or exports something. */
  abstract isImportStatement(statement: Span): boolean;

  /** Whether the name at this token stands in a type, so that nothing runs there. */
  abstract isTypeUse(token: number): boolean;

  /** The lines without which this token cannot be judged: all of its condition, or of its statement if that is short. */
  abstract statementLines(token: number): number[];

  /** For a changed line: those lines, and the head of the branch that it stands in. */
  abstract contextOfLine(line: number): number[];

  /** The later uses, in this test, of the variables that get the value which is used here. */
  abstract flowsTo(test: TestCase, use: number): readonly number[];

  /** Whether the use lies in a function inside the test, which may never run. */
  abstract isInHelper(test: TestCase, use: number): boolean;

  /** Whether this is an import, though it declares a name: `const { a } = require('./a')`. */
  isImported?(declaration: Declaration): boolean;

  /** The tests that read what this use, outside any test, sets up for them; each with the tokens that do. */
  testsAfterSetup?(token: number): [TestCase, number[]][];

  /** Where a member's users are sought among its owner's: the other members that use it, with the tokens that do. */
  siblingUses?(unit: Unit): [Unit, number[]][];

  /** Likewise: the names through which outside code can reach it. `undefined` where any use of its owner does. */
  entryNames?(unit: Unit): ReadonlySet<string> | undefined;

  /** Where the innermost function around this line begins, for code that lies in no declaration. */
  functionLineAround?(line: number): number | undefined;

  /** False for a type, which has users, but nothing that a test could run. */
  isRunnable({ declaration, member }: Unit): boolean {
    return declaration.kind !== 'interface' && (declaration.kind !== 'type' || member?.isMethod === true);
  }

  isCalled(token: number): boolean {
    return this.tokens.texts[token + 1] === '(' || this.tokens.texts[token - 1] === '@';
  }

  titleOf({ title, isWholeFile }: TestCase): string {
    return isWholeFile ? '(top level)' : redact(title ?? '(computed)');
  }

  lineOf(token: number): number {
    return lineOf(this.tokens, token);
  }

  linesOf({ start, end }: Span): LineRange {
    const lastToken = Math.max(start, end - 1);
    const innerNewlines = (this.tokens.texts[lastToken] ?? '').split('\n').length - 1;
    return { first: this.lineOf(start), last: this.lineOf(lastToken) + innerNewlines };
  }
}
