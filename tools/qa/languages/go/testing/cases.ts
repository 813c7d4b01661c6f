// The tests of a `_test.go` file: functions, the methods of suites, and the subtests that have a written name.
import { groupBy } from '../../../../lib/collections/group-by.ts';
import type { TestCase } from '../../parsed-file.ts';
import { innermost, partnerOf, type Span, stringAt } from '../../tokens.ts';
import type { GoFile } from '../go-file.ts';
import type { Declaration } from '../syntax/facts.ts';
import { isReceiver, isTester, lastCallOf } from './testers.ts';

const TEST_FUNCTION = /^(?!TestMain$)(?:Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;
const TEST_METHOD = /\.Test(?!\p{Ll})/u;
const EXPECTED_OUTPUT = /^\s*\/\/\s*(?:unordered )?output:/i;
const SKIP = /^Skip(?:f|Now)?$/;

export function findCases(module: GoFile): TestCase[] {
  const skipped = skippedBodies(module);
  const functions = module.facts.declarations.filter(isTest).map((declaration): TestCase => {
    const { name, start, end } = declaration;
    const isNeverRun = isExample(declaration) && !hasExpectedOutput(module, declaration);
    return { start, end, title: name, isSkipped: isNeverRun || skipped.has(end) };
  });
  const subtests = module.facts.callStatements.flatMap((call) => asSubtest(module, call, skipped) ?? []);
  const cases: TestCase[] = [];
  const open: TestCase[] = [];
  for (const one of [...functions, ...subtests].sort((a, b) => a.start - b.start)) {
    while ((open.at(-1)?.end ?? Infinity) <= one.start) open.pop();
    const outer = open.at(-1);
    // A subtest in a helper has no name of its own, and belongs to each test that calls the helper.
    if (!outer && module.tokens.texts[one.start] !== 'func') continue;
    const title = outer ? `${outer.title}/${one.title}` : one.title;
    const test = { ...one, title, isSkipped: one.isSkipped || outer?.isSkipped === true };
    open.push(test);
    cases.push(test);
  }
  return cases.sort((a, b) => a.end - b.end);
}

export function isExample({ kind, name }: Pick<Declaration, 'kind' | 'name'>): boolean {
  return kind === 'function' && name.startsWith('Example');
}

/** `s.cart = New()` in a suite's `SetupTest` prepares the tests of that suite that read `s.cart`. */
export function testsAfterSetup(module: GoFile, token: number): [TestCase, number[]][] {
  const { facts, tokens, outline, tests } = module;
  const suiteAt = (at: number): string | undefined => outline.unitAt(at)?.name.split('.')[0];
  const targets = innermost(facts.assignments, token)?.targets ?? [];
  const fields = targets.filter((target) => isReceiver(module, target.token) && tokens.texts[target.token + 1] === '.');
  const reads = fields
    .flatMap((field) => facts.selectors.get(tokens.texts[field.token + 2] ?? '') ?? [])
    .filter((read) => isReceiver(module, read - 2) && suiteAt(read) === suiteAt(token));
  const byTest = groupBy(reads, (read) => innermost(tests.cases, read));
  return [...byTest].flatMap(([test, inTest]) => (test ? [[test, inTest]] : []));
}

function isTest({ kind, name }: Declaration): boolean {
  return kind === 'method' ? TEST_METHOD.test(name) : kind === 'function' && TEST_FUNCTION.test(name);
}

function hasExpectedOutput(module: GoFile, example: Span): boolean {
  const { first, last } = module.linesOf(example);
  return module.source.lines.slice(first, last).some((line) => EXPECTED_OUTPUT.test(line));
}

/** `t.Run("name", func(t *testing.T) { … })`. One that is named from a table stays a part of its test. */
function asSubtest(module: GoFile, call: Span, skipped: ReadonlySet<number>): TestCase | undefined {
  const { name, items } = lastCallOf(module, call);
  const [label, body] = items;
  if (name !== 'Run' || !label || !body || module.tokens.texts[body.start] !== 'func') return undefined;
  const title = label.end === label.start + 1 ? stringAt(module.tokens, label.start) : undefined;
  return title === undefined ? undefined : { ...call, title, isSkipped: skipped.has(body.end) };
}

/** The ends of the functions that call `t.Skip` under no condition. */
function skippedBodies(module: GoFile): Set<number> {
  const { facts, tokens } = module;
  const skips = facts.callStatements.filter(({ end }) => {
    const nameToken = partnerOf(tokens, end - 1) - 1;
    return SKIP.test(tokens.texts[nameToken] ?? '') && isTester(module, nameToken - 2);
  });
  return new Set(
    skips.flatMap((skip) => {
      const block = innermost(facts.blocks, skip.start);
      return block?.heads.length === 0 ? block.end : [];
    }),
  );
}
