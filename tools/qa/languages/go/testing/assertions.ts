// Go has no statement that asserts. A test fails under a condition, or hands its `t` to code that does.
import { innermost, type Span } from '../../tokens.ts';
import type { GoFile } from '../go-file.ts';
import { isExample } from './cases.ts';
import { isReceiver, isTester, lastCallOf } from './testers.ts';

const FAILURE = /^(?:Errorf?|Fatalf?|Fail|FailNow)$/;
const ASSERTING_NAME = /^(?:[aA]ssert|[rR]equire|Expect$)/;
/** What a testify suite has from `assert`, and what quicktest and gocheck call it. */
const ASSERTING_METHOD =
  /^(?:(?:Not?)?(?:Equal|Error|Nil|Empty|Zero|Contains|Same|Panics|Regexp|Subset|FileExists|DirExists|ElementsMatch)|(?:True|False|Len|Exactly|Positive|Negative|Implements|IsType|Never|Condition|Check)f?$|Greater|Less|InDelta|InEpsilon|Within|Eventually|JSONEq|YAMLEq)/;

/** In source order. */
export function findAssertions(module: GoFile): Span[] {
  const { facts, tokens } = module;
  const inConditions = facts.heads.filter(({ start }) => {
    const first = tokens.texts[start + 1] === '!' ? start + 2 : start + 1;
    return isAssertingName(module, first) || (isAsserter(module, first) && hasAssertingMethod(module, first + 2));
  });
  const found = [...inConditions, ...facts.callStatements.flatMap((call) => assertionsOf(module, call))];
  return [...new Set(found)].sort((a, b) => a.start - b.start);
}

function assertionsOf(module: GoFile, call: Span): Span[] {
  const { nameToken, name, items } = lastCallOf(module, call);
  const isOnAsserter = isAsserter(module, call.start) && module.tokens.texts[call.start + 1] === '.';
  const canFail = isTester(module, nameToken - 2) || (isOnAsserter && nameToken === call.start + 2);
  if (FAILURE.test(name) && (canFail || isAssertingName(module, call.start))) return withConditions(module, call);
  if ([call.start, call.start + 2, nameToken].some((token) => isAssertingName(module, token))) return [call];
  if (isOnAsserter && hasAssertingMethod(module, call.start + 2)) return [call];
  const unit = module.outline.unitAt(call.start);
  if (unit && isExample(unit.declaration)) return [call];
  if (!items.some(({ end }) => isTester(module, end - 1))) return [];
  // What a helper does with a function is not known, and the function may hold assertions of its own.
  const callback = items.find(({ start }) => module.tokens.texts[start] === 'func');
  return [{ start: call.start, end: callback?.start ?? call.end }];
}

/** `if got != want { t.Errorf(…) }` is one assertion. A condition that stands further off is a second. */
function withConditions({ facts }: GoFile, failure: Span): Span[] {
  const heads = innermost(facts.blocks, failure.start)?.heads ?? [];
  const nearest = heads.at(-1);
  if (!nearest || failure.start > nearest.end + 1) return [...heads, failure];
  return [...heads.slice(0, -1), { start: nearest.start, end: failure.end }];
}

/** `assert.Equal`, `s.Require()`, `assertSorted(…)`; not a variable such as `required`. */
function isAssertingName({ tokens: { texts } }: GoFile, token: number): boolean {
  const name = texts[token] ?? '';
  if (texts[token + 1] === '.') return name === 'assert' || name === 'require';
  return texts[token + 1] === '(' && ASSERTING_NAME.test(name);
}

function hasAssertingMethod({ tokens: { texts } }: GoFile, token: number): boolean {
  return texts[token + 1] === '(' && ASSERTING_METHOD.test(texts[token] ?? '');
}

/** A `t`, a suite, or a variable such as `is := assert.New(t)`. */
export function isAsserter(module: GoFile, token: number): boolean {
  if (isTester(module, token) || isReceiver(module, token)) return true;
  const value = module.facts.locals.get(token)?.value;
  if (!value) return false;
  const { name, items } = lastCallOf(module, value);
  const isOfTester = name === 'New' && items.length === 1 && isTester(module, value.end - 2);
  return isOfTester || name === 'Require' || name === 'Assert';
}
