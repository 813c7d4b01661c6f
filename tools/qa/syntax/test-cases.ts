// The tests and assertions of a file, as node:test, Jest, Vitest, Mocha, AVA, tap, Playwright and Deno write them.
import type { FunctionFact } from './facts.ts';
import type { Syntax } from './parse.ts';
import type { Scope } from './scopes.ts';
import { innermost, isMemberAccess, itemsOf, Kind, partnerOf, type Span, stringAt, TEMPLATE } from './tokens.ts';

const TEST_NAMES = new Set(['it', 'test', 'specify', 'fit', 'xit', 'xtest']);
const TEST_OWNERS = ['t', 'tap', 'Deno', 'QUnit'];
const TEST_MODIFIER = /^(?:only|skip|todo|fixme|each|for|concurrent|sequential|serial|fail(?:s|ing)|\w+If)$/;
const NOT_RUN = /^(?:skip|todo|fixme|xit|xtest|xdescribe)$/;
const ASSERTION_NAME = /^(?:expect|assert)(?:$|[A-Z_])/;
const ASSERTION_MODULE = /^(?:node:)?assert(?:\/strict)?$|^(?:uvu\/assert|@std\/assert|power-assert)$/;
const CONTEXT_ASSERTION =
  /^(?:assert|expect|is|not|ok|notOk|true|truthy|false|falsy|like|regex|snapshot|error|has|type|rejects|resolves|(?:not|strict|deep|doesNot)*(?:equals?|same|match|throws?(?:Async)?))$/i;
const MOCK_CALL = /^(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)\($|^mock\.module\($/;

export interface TestCase extends Span {
  /** `undefined` where it is not a plain string. */
  readonly title: string | undefined;
  /** The module's own, for a script that asserts at its top level. */
  readonly scope: Scope;
  readonly isSkipped: boolean;
}

export interface TestFile {
  /** In the order in which they end. */
  readonly cases: readonly TestCase[];
  /** In source order. */
  readonly assertions: readonly Span[];
  readonly mocks: readonly { readonly specifier: string; readonly token: number }[];
}

export function findTests(syntax: Syntax, isTestFile: boolean): TestFile {
  const skippedSuites = findSkippedSuites(syntax);
  const calls = testRoots(syntax).flatMap((root) => readTestCall(syntax, root, skippedSuites) ?? []);
  const cases = calls.map(({ testCase }) => testCase).sort((a, b) => a.end - b.end);
  if (cases.length === 0 && !isTestFile) return { cases, assertions: [], mocks: [] };
  if (cases.length === 0) {
    const end = syntax.tokens.kinds.length - 1;
    cases.push({ title: undefined, scope: syntax.scopes.module, isSkipped: false, start: 0, end });
  }
  const roots = new Set([...assertionRoots(syntax), ...calls.flatMap(({ body }) => contextAssertions(syntax, body))]);
  const assertions = [...roots].map((start) => ({ start, end: chainEnd(syntax, start + 1) }));
  const sorted = [...assertions, ...fluentAssertions(syntax, roots)].sort((a, b) => a.start - b.start);
  return { cases, assertions: sorted, mocks: findMocks(syntax) };
}

/** The `it` or `test` of everything that may be a test. */
function testRoots({ scopes, tokens, loads }: Syntax): number[] {
  const renamed = loads.flatMap(({ targets, specifier }) =>
    targets.filter(({ path: [name = ''] = [] }) => TEST_NAMES.has(name === 'default' ? specifier.slice(-4) : name)),
  );
  const names = new Set([...TEST_NAMES, ...renamed.map(({ binding }) => binding.name)]);
  const owned = TEST_OWNERS.flatMap((name) => scopes.usesOfName(name)).filter(
    (use) => tokens.texts[use + 2] === 'test',
  );
  return [...[...names].flatMap((name) => scopes.usesOfName(name)), ...owned.map((use) => use + 2)];
}

function readTestCall(
  syntax: Syntax,
  root: number,
  skippedSuites: readonly Span[],
): { testCase: TestCase; body: FunctionFact } | undefined {
  const { tokens, functions } = syntax;
  const end = chainEnd(syntax, root + 1);
  const opener = partnerOf(tokens, end - 1);
  const words = wordsOfChain(syntax, { start: root, end });
  if (tokens.texts[opener] !== '(' || !words.slice(1).every((word) => TEST_MODIFIER.test(word))) return undefined;
  const items = itemsOf(tokens, opener);
  const body = items.map(({ start }) => functions.get(start)).findLast(Boolean);
  const [first] = items;
  if (!body || !first) return undefined;
  const isSkipped =
    words.some((word) => NOT_RUN.test(word)) ||
    items.some(({ start }) => /^\{(?:skip|todo):true/.test(tokens.texts.slice(start, start + 4).join(''))) ||
    skippedSuites.some((suite) => suite.start < root && root < suite.end);
  const title = first.end === first.start + 1 ? stringAt(tokens, first.start) : undefined;
  return { testCase: { title, scope: body.scope, isSkipped, start: root, end }, body };
}

function findSkippedSuites(syntax: Syntax): Span[] {
  const { scopes, tokens } = syntax;
  const roots = ['describe', 'suite', 'context', 'xdescribe'].flatMap((name) => scopes.usesOfName(name));
  const skipped = roots.filter((root) => [root, root + 2].some((token) => NOT_RUN.test(tokens.texts[token] ?? '')));
  return skipped.map((start) => ({ start, end: chainEnd(syntax, start + 1) }));
}

/** A function that the test itself declares is a helper, whatever its name. */
function assertionRoots({ scopes, loads, tokens }: Syntax): number[] {
  const imported = loads.filter(({ specifier }) => ASSERTION_MODULE.test(specifier)).flatMap(({ targets }) => targets);
  const named = scopes.usedNames().filter((name) => ASSERTION_NAME.test(name));
  const uses = named.flatMap((name) =>
    scopes
      .usesOfName(name)
      .filter((use) => /^(?:module|function)$/.test(scopes.bindingOf(name, use)?.scope.kind ?? 'module')),
  );
  const all = [...uses, ...imported.flatMap(({ binding }) => scopes.usesOf(binding))];
  return all.filter((use) => /^[(.<]$/.test(tokens.texts[use + 1] ?? ''));
}

/** `t.is(…)` and `t.assert.equal(…)`, on the test's own parameter. */
function contextAssertions({ scopes, tokens }: Syntax, body: FunctionFact): number[] {
  const [context] = body.parameters[0] ?? [];
  const uses = context ? scopes.usesOf(context.binding) : [];
  return uses.filter((use) => {
    const [dot, method = '', next] = tokens.texts.slice(use + 1, use + 4);
    return dot === '.' && CONTEXT_ASSERTION.test(method) && (next === '(' || method === 'assert');
  });
}

/** `request(app).get('/').expect(200)` and `value.should.equal(1)`: the whole statement asserts. */
function fluentAssertions({ tokens: { texts }, statements }: Syntax, roots: ReadonlySet<number>): Span[] {
  const found = new Set<Span>();
  for (const word of ['expect', 'should']) {
    for (let token = texts.indexOf(word); token >= 0; token = texts.indexOf(word, token + 1)) {
      const statement = texts[token - 1] === '.' && !roots.has(token - 2) ? innermost(statements, token) : undefined;
      if (statement) found.add(statement);
    }
  }
  return [...found];
}

function findMocks({ scopes, tokens }: Syntax): TestFile['mocks'] {
  const uses = ['vi', 'jest', 'mock'].flatMap((name) => scopes.usesOfName(name));
  const roots = [...uses, ...scopes.usesOfName('t').map((use) => use + 2)];
  return roots.flatMap((token) => {
    const specifier = stringAt(tokens, tokens.texts[token + 4] === 'import' ? token + 6 : token + 4);
    const isMock = specifier !== undefined && MOCK_CALL.test(tokens.texts.slice(token, token + 4).join(''));
    return isMock ? [{ specifier, token }] : [];
  });
}

/** The token after the member accesses and calls that begin at `from`. */
function chainEnd({ tokens }: Syntax, from: number): number {
  for (let token = from; ; ) {
    const text = tokens.texts[token] ?? '';
    if (isMemberAccess(text)) token += tokens.kinds[token + 1] === Kind.name ? 2 : 1;
    else if (['(', '[', '<', TEMPLATE].includes(text) && partnerOf(tokens, token) > 0) {
      token = partnerOf(tokens, token) + 1;
    } else if (text.startsWith('`')) token++;
    else return token;
  }
}

function wordsOfChain({ tokens }: Syntax, { start, end }: Span): string[] {
  const words: string[] = [];
  for (let token = start; token < end; token = Math.max(token, partnerOf(tokens, token)) + 1) {
    if (tokens.kinds[token] === Kind.name) words.push(tokens.texts[token] ?? '');
  }
  return words;
}
