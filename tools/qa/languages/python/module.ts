import { addToGroup } from '../../../lib/collections/group-by.ts';
import type { SourceText } from '../../source/source-text.ts';
import { type Declaration, type Outline, ParsedFile, type TestCase, type Unit } from '../parsed-file.ts';
import { Kind, type Span, spanHolding, stringAt, type Tokens } from '../tokens.ts';
import { chainEnd, isName } from './syntax/chains.ts';
import { contextOfLine, statementLines } from './syntax/context-lines.ts';
import type { Assignment, Definition, Syntax } from './syntax/facts.ts';
import { readOutline } from './syntax/outline.ts';
import { parse } from './syntax/parse.ts';
import type { Scope } from './syntax/scopes.ts';
import { flowsTo, isInHelper } from './testing/flow.ts';
import { testsAfterSetup } from './testing/setup.ts';
import { findTests, type TestFile } from './testing/test-cases.ts';
import { isCalledByPython } from './values/special-methods.ts';
import type { Defined } from './values/value.ts';

const NAMES_SOMETHING = /^[\w.:]{1,200}$/;

/** One version of a Python file. What only some files are asked about is worked out at the first question. */
export class Module extends ParsedFile {
  readonly syntax: Syntax;
  readonly tokens: Tokens;
  readonly statements: readonly Span[];
  readonly problemLine: number | undefined;
  private knownOutline: Outline | undefined;
  private knownTests: TestFile | undefined;
  private assignmentsByName: Map<number, Assignment> | undefined;
  private stringsByName: Map<string, number[]> | undefined;

  constructor(file: string, source: SourceText) {
    super(file, source);
    this.syntax = parse(source.text);
    const { tokens, statements, firstProblem } = this.syntax;
    this.tokens = tokens;
    this.statements = statements;
    this.problemLine = firstProblem === undefined ? undefined : this.lineOf(firstProblem);
  }

  get outline(): Outline {
    this.knownOutline ??= readOutline(this.syntax);
    return this.knownOutline;
  }

  get tests(): TestFile {
    this.knownTests ??= findTests(this.file, this.syntax);
    return this.knownTests;
  }

  statementAt(token: number): Span | undefined {
    return spanHolding(this.statements, token);
  }

  /** The innermost function or class whose body holds this name or string. */
  definitionAround(token: number): Definition | undefined {
    let scope: Scope | undefined = this.syntax.scopes.scopeAt(token);
    while (scope && !scope.definition) scope = scope.parent;
    return scope?.definition;
  }

  /** The function or class of this name in the scope. Of several, as with `@overload`, the last. */
  definedIn(scope: Scope, name: string): Defined | undefined {
    const sites = scope.bindings.get(name)?.sites ?? [];
    const definition = sites.map((site) => this.syntax.definitions.get(site)).findLast(Boolean);
    return definition && { module: this, definition };
  }

  /** The one that gives its whole value to the variable or attribute whose name is this token. */
  assignmentTo(token: number): Assignment | undefined {
    const isWhole = ({ start, end }: Span): boolean =>
      isName(this.tokens, start) && chainEnd(this.tokens, start) === end;
    this.assignmentsByName ??= new Map(
      this.syntax.assignments.flatMap((one) => one.targets.filter(isWhole).map(({ end }) => [end - 1, one])),
    );
    return this.assignmentsByName.get(token);
  }

  /** The strings that are this name, or a dotted path that ends with it. */
  stringsNaming(name: string): readonly number[] {
    if (!this.stringsByName) {
      const { kinds } = this.tokens;
      this.stringsByName = new Map();
      for (let token = kinds.indexOf(Kind.string); token >= 0; token = kinds.indexOf(Kind.string, token + 1)) {
        const text = stringAt(this.tokens, token) ?? '';
        if (NAMES_SOMETHING.test(text)) addToGroup(this.stringsByName, text.split(/[.:]/).at(-1) ?? '', token);
      }
    }
    return this.stringsByName.get(name) ?? [];
  }

  isImportStatement({ start }: Span): boolean {
    return /^(?:import|from|__all__)$/.test(this.tokens.texts[start] ?? '');
  }

  override isImported({ name }: Declaration): boolean {
    return name === '__all__';
  }

  override isRunnable(unit: Unit): boolean {
    return super.isRunnable(unit) && !this.file.endsWith('.pyi');
  }

  isTypeUse(token: number): boolean {
    return this.syntax.typeTokens.has(token);
  }

  statementLines(token: number): number[] {
    return statementLines(this, token);
  }

  contextOfLine(line: number): number[] {
    return contextOfLine(this, line);
  }

  flowsTo(test: TestCase, use: number): readonly number[] {
    return flowsTo(this, test, use);
  }

  isInHelper(test: TestCase, use: number): boolean {
    return isInHelper(this, test, use);
  }

  override testsAfterSetup(token: number): [TestCase, number[]][] {
    return testsAfterSetup(this, token);
  }

  /** No code calls `__eq__` by name, so the users of its class stand in for its own, and are marked as such. */
  override entryNames({ member }: Unit): ReadonlySet<string> | undefined {
    return member?.isMethod && isCalledByPython(member.name) ? new Set([member.name]) : undefined;
  }
}
