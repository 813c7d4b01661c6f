import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { parseSource } from '../../../../../tools/qa/languages/javascript/syntax/parse.ts';
import { repositoryRoot } from '../../../../support/sandbox.ts';
import { compareBindings } from '../../../support/compiler-bindings.ts';

const NO_FAULTS = { missed: [], extra: [], problemLine: undefined };

test("binds every name in this project's own source as the TypeScript compiler does", () => {
  const tools = path.join(repositoryRoot, 'tools');
  const files = fs.readdirSync(tools, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const read = (file: string) => [file.replaceAll('\\', '/'), fs.readFileSync(path.join(tools, file), 'utf8')];
  const results = compareBindings(Object.fromEntries(files.map(read)));
  for (const { file, faults } of results) assert.deepEqual({ file, ...faults }, { file, ...NO_FAULTS });
  const total = results.reduce((sum, { compared }) => sum + compared, 0);
  assert.ok(total > 10_000, `only ${total} uses were compared`);
});

// `¶` stands for a line break, since uses are compared by line.
const HARD_CASES = {
  'regex or division': [
    'ts',
    'if (a) /b/.test(c) ¶ x = a / b / c ¶ x = a! / b / 2 ¶ x = a++ / b / 2 ¶ x = [/[/`]b/, c]',
  ],
  'templates in templates': ['ts', 'x = `a ${b} \\${c} ${`${a} }`} ${{ c }.c}` ¶ a`b` ¶ c'],
  'comparison or type arguments': [
    'ts',
    'x = a < b || c > a ¶ x = a<T, U[]>(b) ¶ x = a(b < c, a > b) ¶ x = a >> b >= c',
  ],
  'a generic function type as a type argument': ['ts', 'x = a<<V extends T = U>( ¶ b: V) => void>( ¶ b) ¶ x = a << b'],
  'type assertions': ['ts', 'x = <T>a ¶ x = <T>(b) ¶ x = <T,>( ¶ a: T) => ¶ a ¶ x = b as T satisfies U'],
  'arrows in conditionals': ['ts', 'x = a ? (b) : ( ¶ c) => ¶ c ¶ x = a ? ( ¶ b): T => ¶ b : ¶ b ¶ x = a ? (b) : c'],
  'an arrow that ends a conditional, and a colon in the next statement': [
    'ts',
    'x = a ? (b as T) : ( ¶ c) => { try { c } catch {} } ¶ let d: T = c ¶ x = a ? (b) : ( ¶ c) => c ¶ let e: T = c',
  ],
  'hoisting and blocks': ['ts', 'function f() { ¶ a ¶ { var a ¶ let b ¶ b } ¶ b ¶ c() ¶ function c() {} } ¶ a'],
  'loops and catch': ['ts', 'for (const a of b) ¶ a ¶ a ¶ for (b of c); ¶ try {} catch ({ c }) { ¶ c } ¶ c'],
  patterns: ['ts', 'function f({ a: b, [c]: d = a, ...e }, ¶ [, g = b]) { ¶ return { a, b, c: d, [e]: g } }'],
  'keys and labels': ['ts', 'x = { a: 1, b() {}, get c() { return x.a } } ¶ a: for (;;) { break a } ¶ b'],
  'a value does not hide a type': [
    'ts',
    'function f( ¶ T) { ¶ let v: T = ¶ T } ¶ function g< ¶ a>(v: a) { ¶ return a }',
  ],
  'mapped and conditional types': [
    'ts',
    'type V = { [ ¶ T in U as `a${T}`]?: T } ¶ type W = T extends Array<infer ¶ U> ? U : ¶ U',
  ],
  signatures: ['ts', 'interface I { a(b: T): b is U; new (c: T): typeof c; [a: string]: [b: T, c?: U] } ¶ b'],
  decorators: [
    'ts',
    '@a(b) export class K extends c<T> implements U { @a.b() m(@b ¶ c: T) { ¶ c } static { a } #b = b }',
  ],
  'class and function expressions': [
    'ts',
    'x = class ¶ a { m() { a } } ¶ x = function ¶ b() { b } ¶ a(b) ¶ x = @c class {}',
  ],
  'enums and namespaces': ['ts', 'enum E { ¶ a, d = a } ¶ namespace N { export const ¶ b = c ¶ b } ¶ a(b)'],
  'no semicolons': ['ts', 'x = a ¶ ++b ¶ let y = c ¶ type ¶ a ¶ function f() { return ¶ b }'],
  elements: ['tsx', "x = <T a={b} {...c} d='}'>don't // {a} ¶ <a.b /> ¶ <a></a> <>{/* b */}</> ¶ </T>"],
  'generics beside elements': [
    'tsx',
    'x = <V,>(v: V) => <T<U> v={v} /> ¶ let f: < ¶ U>(u: U) => T ¶ x = <b>(a) {c}</b>',
  ],
};

for (const [name, [extension, code]] of Object.entries(HARD_CASES)) {
  test(`agrees with the compiler on ${name}`, () => {
    const source = `import { T, type U } from 'm';\nlet a,\nb,\nc,\nx;\n${code.replaceAll(' ¶ ', '\n')}\n`;
    const [{ compared, faults }] = compareBindings({ [`case.${extension}`]: source });
    assert.deepEqual(faults, NO_FAULTS);
    assert.ok(compared > 0);
  });
}

test('a syntax error is reported, and stays inside its block', () => {
  const { problemLine, declarations } = parseSource('a.js', 'function a() {\n  b(1, ;\n}\nfunction c() {}\n');
  assert.equal(problemLine, 3);
  assert.deepEqual(
    declarations.map(({ name }) => name),
    ['a', 'c'],
  );
});
