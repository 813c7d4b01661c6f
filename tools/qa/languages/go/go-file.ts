import { type LineRange, linesIfShort } from '../../evidence/line-numbers.ts';
import type { SourceText } from '../../source/source-text.ts';
import { ParsedFile, type TestCase, type Tests } from '../parsed-file.ts';
import { contains, countBelow, innermost, type Span, type Tokens } from '../tokens.ts';
import { Outline } from './outline.ts';
import { SourceFile } from './packages/source-file.ts';
import { parseTopLevel } from './syntax/declarations.ts';
import type { Facts } from './syntax/facts.ts';
import { parseHeader } from './syntax/header.ts';
import { Parser } from './syntax/parser.ts';
import { tokenize } from './syntax/tokenizer.ts';
import { findAssertions } from './testing/assertions.ts';
import { findCases, testsAfterSetup } from './testing/cases.ts';
import { flowsTo } from './testing/flow.ts';

const HAS_A_HEAD = /^(?:if|for|switch|select)$/;

export class GoFile extends ParsedFile {
  readonly about: SourceFile;
  readonly tokens: Tokens;
  readonly facts: Facts;
  readonly statements: readonly Span[];
  readonly problemLine: number | undefined;
  readonly outline: Outline;
  private knownTests: Tests | undefined;

  constructor(file: string, source: SourceText) {
    super(file, source);
    const { tokens, firstProblem } = tokenize(source.text);
    const parser = new Parser(tokens);
    parseHeader(parser);
    parser.repeat(parseTopLevel);
    const problem = firstProblem ?? parser.firstProblem;
    this.about = new SourceFile(file, source.text);
    this.tokens = tokens;
    this.facts = parser.facts;
    this.statements = parser.facts.statements;
    this.problemLine = problem === undefined ? undefined : this.lineOf(problem);
    this.outline = new Outline(parser.facts);
  }

  get tests(): Tests {
    if (!this.knownTests) {
      const cases = this.about.isTest ? findCases(this) : [];
      this.knownTests = { cases, assertions: cases.length > 0 ? findAssertions(this) : [] };
    }
    return this.knownTests;
  }

  /** Imports are not among the statements. */
  isImportStatement(): boolean {
    return false;
  }

  isTypeUse(token: number): boolean {
    return this.facts.typeUses.has(token);
  }

  statementLines(token: number): number[] {
    const statement = innermost(this.statements, token);
    if (!statement || statement.start === this.outline.unitAt(token)?.start) return [];
    if (!HAS_A_HEAD.test(this.tokens.texts[statement.start] ?? '')) return linesIfShort(this.linesOf(statement));
    const head = innermost(this.facts.heads, token, statement.end);
    return head && contains(statement, head.start) ? linesIfShort(this.linesOf(head)) : [];
  }

  contextOfLine(line: number): number[] {
    const token = countBelow(this.tokens.lines, line);
    if (this.tokens.lines[token] !== line) return [];
    const head = innermost(this.facts.blocks, token)?.heads.at(-1);
    return [...(head ? linesIfShort(this.linesOf(head)) : []), ...this.statementLines(token)];
  }

  flowsTo(test: TestCase, use: number): number[] {
    return flowsTo(this, test, use);
  }

  /** Never, since Go does not compile a function literal that nothing uses. */
  isInHelper(): boolean {
    return false;
  }

  override testsAfterSetup(token: number): [TestCase, number[]][] {
    return testsAfterSetup(this, token);
  }

  /** A member begins with its comment and the gap above that, or a new field with one would count as a change to the whole struct. */
  override linesOf(span: Span): LineRange {
    let { first, last } = super.linesOf(span);
    while ('member' in span && first > 1 && /^\s*(?:\/\/|$)/.test(this.source.lines[first - 2] ?? '')) first--;
    return { first, last };
  }
}
