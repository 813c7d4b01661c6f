import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, EDIT, lines, placeOf, TOTAL } from '../support/change.ts';

const IMPORT = "import { total } from '../src/total.js';";
const changeTotal = (t, files, file = 'src/total.js') =>
  createChange(t, { [file]: TOTAL, ...files }, { [file]: EDIT }).analyse();

test('a value reaches an assertion directly or through const variables of that one test, and in no other way', (t) => {
  const linked = {
    direct: 'assert.equal(total(1), 2);',
    constants: 'const a = total(1); const { b } = wrap(a); expect(b).toBe(2);',
    'a thrown error': 'expect(() => total()).toThrow();',
    'a loop': 'for (const a of total(1)) t.assert.ok(a);',
    'the test context': 't.is(total(1), 2);',
    fluent: 'total(1).should.equal(2);',
    'a renamed assertion': 'same(total(1), 2);',
  };
  const unlinked = {
    mutable: 'let a = total(1); a = 2; assert.equal(a, 2);',
    shadowed: 'const a = total(1); { const a = 2; assert.equal(a, 2); }',
    'an arrow helper': 'const helper = () => total(1); assert.equal(helper(), 2);',
    'a function helper': 'function check() { assert.equal(total(1), 2); }',
    'another value': 'total(1); assert.equal(1, 1);',
    'a fake assertion': 'const expect = () => {}; expect(total(1));',
  };
  const cases = Object.entries({ ...linked, ...unlinked }).map(
    ([title, body]) => `test('${title}', (t) => { ${body} });`,
  );
  const { linkedTests, gaps } = changeTotal(t, {
    'test/a.test.js': lines(
      IMPORT,
      "import { deepEqual as same } from 'node:assert';",
      cases,
      "test.skip('skipped', () => { assert.ok(total(1)); });",
      "describe('suite', () => { const outer = total(1); it('outer', () => assert.ok(outer)); });",
    ),
  });
  assert.deepEqual(linkedTests, Object.keys(linked).sort());
  assert.equal(gaps('test-expectation-not-linked').length, Object.keys(unlinked).length + 1);
});

test('knows a test in a wrapper, with a setting, by an extended name or with a computed title', (t) => {
  const body = '() => { expect(total(1)).toBe(2); }';
  const { linkedTests } = changeTotal(t, {
    'test/a.test.js': lines(
      IMPORT,
      'const withUser = test.extend({});',
      `withUser('extended', ${body});`,
      `it('wrapped', fakeAsync(${body}));`,
      `it('wrapped twice', fakeAsync(inject([Shop], ${body})));`,
      `it('set', ${body}).timeout(50).retries(2);`,
      `it('takes ' + kinds[0], ${body});`,
      `it('sometimes', { skip: isWindows }, ${body});`,
    ),
  });
  assert.deepEqual(linkedTests, ["'takes ' + kinds[0]", 'extended', 'set', 'sometimes', 'wrapped', 'wrapped twice']);
});

test('a test that is skipped, itself or with its suite, is no evidence', (t) => {
  const body = '(t) => { assert.ok(total(1)); }';
  const skipped = [
    `test('a', { timeout: 5, skip: true }, ${body});`,
    `test('b', { skip: 'too slow' }, ${body});`,
    `describe('suite', { skip: true }, () => { it('c', ${body}); });`,
    `describe.concurrent.skip('suite', () => { it('d', ${body}); });`,
    `test.describe.fixme('suite', () => { test('e', ${body}); });`,
    `test.skip('outer', (t) => { t.test('f', ${body}); });`,
  ];
  const { paths } = changeTotal(t, { 'test/a.test.js': lines(IMPORT, skipped) });
  assert.deepEqual(
    paths.map(({ via: [step] }) => `${step?.title} ${step?.doubt}`),
    [...'abcdef'].map((title) => `${title} skipped`),
  );
});

const chain = (length: number) => {
  const name = (n: number) => (n === 0 ? 'total' : `hop${n}`);
  const files = {
    'test/a.test.js': `import { hop${length} } from '../src/hop${length}.js';\ntest('far', () => assert.ok(hop${length}()));\n`,
  };
  for (let n = 1; n <= length; n++) {
    files[`src/hop${n}.js`] =
      `import { ${name(n - 1)} } from './${name(n - 1)}.js';\nexport const hop${n} = () => ${name(n - 1)}(1);\n`;
  }
  return files;
};

test('goes through three calls, and says so when that finds nothing', (t) => {
  const [{ via, test: found }] = changeTotal(t, chain(3)).paths;
  assert.deepEqual(
    via.map(({ symbol, sourceKind }) => `${symbol} ${sourceKind}`),
    ['hop1 production', 'hop2 production', 'hop3 production'],
  );
  assert.equal(found.sourceKind, 'test');

  const { linkedTests, gaps, brief } = changeTotal(t, chain(4));
  assert.deepEqual(linkedTests, []);
  assert.equal(gaps('no-test-within-hops').length, 1);
  assert.match(brief(), /none within 3 hops/);
});

test('a test that mocks the changed module is no evidence', (t) => {
  const { linkedTests, gaps, brief } = changeTotal(t, {
    'test/a.test.js': lines(IMPORT, "vi.mock('../src/total.js');", "it('mocked', () => expect(total(1)).toBe(2));"),
  });
  assert.deepEqual(linkedTests, []);
  assert.deepEqual(gaps('mocked-module').map(placeOf), ['test/a.test.js:2']);
  assert.match(brief(), /mocks the module/);
});

test('a script that asserts at its top level is a test', (t) => {
  const { linkedTests } = changeTotal(t, { 'test/a.js': lines(IMPORT, 'const a = total(1);', 'assert.equal(a, 2);') });
  assert.deepEqual(linkedTests, ['(top level)']);
});

test('a changed method reaches only the tests that name it, or a method that calls it', (t) => {
  const cart = lines(
    'export class Cart {',
    '  sum() {',
    '    return 0 + 1;',
    '  }',
    '  pay() {',
    '    return this.sum();',
    '  }',
    '  clear() {}',
    '}',
  );
  const tests = ['sum', 'pay', 'clear'].map(
    (name) => `test('${name}', () => { const cart = new Cart(); assert.ok(cart.${name}()); });`,
  );
  const before = { 'cart.js': cart, 'cart.test.js': lines("import { Cart } from './cart.js';", tests) };
  const { linkedTests, evidence, references, brief } = createChange(t, before, { 'cart.js': EDIT }).analyse();
  assert.deepEqual(linkedTests, ['pay', 'sum']);
  assert.deepEqual(
    evidence.changes.map(({ source }) => [source.symbol, source.line]),
    [['Cart.sum', 2]],
  );
  assert.deepEqual(references('Cart'), ['cart.test.js:2', 'cart.test.js:3', 'cart.test.js:4']);
  assert.match(brief(), /caller cart\.js:6 in Cart\.pay/);
});

const CART = lines(
  'export class Cart {',
  '  sum() {',
  '    return 0 + 1;',
  '  }',
  '  pay() {',
  '    this.sum();',
  '  }',
  '}',
);

test('a test whose suite sets up its subject is shown with its assertion, and is not linked', (t) => {
  const suite = lines(
    "import { Cart } from './cart.js';",
    "describe('cart', () => {",
    '  let cart;',
    '  beforeEach(() => { cart = new Cart(); });',
    '  const shared = new Cart();',
    '  function make() { const made = new Cart(); return made; }',
    "  it('hook', () => { expect(cart.sum()).toBe(1); });",
    "  it('constant', () => { expect(shared.sum()).toBe(1); });",
    "  it('helper', () => { expect(make().sum()).toBe(1); });",
    "  it('another method', () => { expect(cart.size()).toBe(0); });",
    "  it('another cart', () => { const cart = fake(); expect(cart.sum()).toBe(0); });",
    '});',
  );
  const before = { 'cart.js': CART, 'cart.test.js': suite };
  const { linkedTests, gaps, brief } = createChange(t, before, { 'cart.js': EDIT }).analyse();
  assert.deepEqual(linkedTests, []);
  assert.deepEqual(
    gaps('test-expectation-not-linked').map(({ line }) => line),
    [7, 8, 9],
  );
  assert.match(brief(), /"hook" \(not traced: set up outside the test, at line 4\)\n {2}7 .*expect\(cart\.sum\(\)\)/);
});

test("a method's own callers come before the code that only uses its class", (t) => {
  const use = (code: string) => lines("import { Cart } from './cart.js';", code);
  const before = {
    'cart.js': CART,
    'a.js': use('export const make = () => new Cart();'),
    'b.js': use('export const bill = () => new Cart().sum();'),
  };
  const { brief } = createChange(t, before, { 'cart.js': EDIT }).analyse();
  assert.deepEqual(brief().match(/^(?:caller|owner).*/gm), [
    'caller cart.js:6 in Cart.pay',
    'caller b.js:2 in bill',
    "owner's user a.js:2 in make",
  ]);
});

test('a change to type declarations is not said to be run by a test', (t) => {
  const before = {
    'a.js': TOTAL,
    'a.d.ts': 'export declare function total(a: "+ 1"): number;\n',
    'a.test.js': "import { total } from './a.js';\ntest('runs', () => assert.ok(total(1)));\n",
  };
  assert.match(createChange(t, before, { 'a.d.ts': EDIT }).analyse().brief(), /### total .*; used in 1 test\n/);
});

test('a change in no declaration is shown with the first line of its function', (t) => {
  const route = lines(
    "app.get('/total', (request) => {",
    Array(20).fill('  step();'),
    '  return request.a + 1;',
    '});',
  );
  assert.match(createChange(t, { 'a.js': route }, { 'a.js': EDIT }).analyse().brief(), /^1 {2}app\.get\('\/total'/m);
});

test('follows a member that is taken out of an exported object', (t) => {
  const before = {
    'api.js': 'function sum() {\n  return 0 + 1;\n}\nconst api = { sum, other() {} };\nmodule.exports = api;\n',
    'api.test.js': lines(
      "const { sum, other } = require('./api');",
      "test('sum', () => assert.ok(sum()));",
      "test('other', () => assert.ok(other()));",
    ),
  };
  assert.deepEqual(createChange(t, before, { 'api.js': EDIT }).analyse().linkedTests, ['sum']);
});

const BUILT_TEST = {
  'test/a.test.js': "import { total } from '../dist/total.js';\ntest('built', () => assert.ok(total(1)));\n",
};
const building = (rootDir?: string) => JSON.stringify({ compilerOptions: { outDir: 'dist', rootDir } });

test('built output links to its source through explicit compiler settings', (t) => {
  const { paths, gaps } = changeTotal(t, { ...BUILT_TEST, 'tsconfig.json': building('src') }, 'src/total.ts');
  assert.deepEqual(
    paths[0].via.map(({ kind, config, output }) => [kind, config, output]),
    [['compiler-mapping', 'tsconfig.json', 'dist/total.js']],
  );
  assert.equal(paths[0].test.title, 'built');
  assert.deepEqual(gaps('compiled-output-not-verified').map(placeOf), ['test/a.test.js:1']);
});

test('conflicting or missing compiler settings stop that link', (t) => {
  const conflicting = { ...BUILT_TEST, 'tsconfig.json': building('src'), 'tsconfig.other.json': building('lib') };
  const conflict = changeTotal(t, conflicting, 'src/total.ts');
  assert.deepEqual(conflict.linkedTests, []);
  assert.equal(conflict.gaps('conflicting-compiler-settings').length, 1);

  const missing = changeTotal(t, { ...BUILT_TEST, 'tsconfig.json': building() }, 'src/total.ts');
  assert.deepEqual(missing.linkedTests, []);
  assert.equal(missing.gaps('unresolved-module')[0].specifier, '../dist/total.js');
});

test("an inner project's alias for its own package's built output is a compiler mapping", (t) => {
  const { references, indirect } = changeTotal(t, {
    'package.json': '{"name":"shop","exports":{"./total":"./dist/total.js"}}',
    'src/cli/tsconfig.json': '{"compilerOptions":{"paths":{"shop/total":["../total"]}}}',
    'src/cli/a.ts': "import { total } from 'shop/total';\ntotal();\n",
  });
  assert.deepEqual([references('total'), indirect('total')], [[], ['src/cli/a.ts:2']]);
});

test("a literal name counts as a module only if it reaches import() unchanged through a loader's parameter", (t) => {
  const using = (loader: string, name = '../src/total.js') =>
    `test('${loader}', async () => { const { total } = await ${loader}('${name}'); assert.ok(total(1)); });`;
  const { linkedTests, paths, gaps } = changeTotal(t, {
    'test/support/load.js': 'export async function shared(name) {\n  return import(name);\n}\n',
    'test/a.test.js': lines(
      "import { shared } from './support/load.js';",
      'const local = (name) => import(name);',
      "function altered(name) { name = './other.js'; return import(name); }",
      "const joined = (name) => import(name + '.bak');",
      [using('local'), using('altered'), using('joined'), using('shared', '../../src/total.js')],
    ),
  });
  assert.deepEqual(linkedTests, ['local', 'shared']);
  assert.deepEqual(
    paths.map(({ via }) => via[0].kind),
    ['runtime-module-candidate', 'runtime-module-candidate'],
  );
  assert.equal(gaps('runtime-module-candidate').length, 2);
});

test('another language gets its diff and uses by name, labelled so', (t) => {
  const before = {
    'shop.rb': 'def total(a)\n    return a + 1\nend\n\ndef pay()\n    return total(1)\nend\n',
    'test_shop.rb': 'def test_total()\n    result = total(1)\n    assert result == 2\nend\n',
    'notes.go': 'var total = 1\n',
  };
  const { paths, gaps, brief } = createChange(t, before, { 'shop.rb': EDIT }).analyse();
  assert.deepEqual(
    paths.map(({ via: [step] }) => [step.kind, step.symbol, step.sourceKind]),
    [
      ['name-match', 'pay', 'production'],
      ['name-match', 'test_total', 'test'],
    ],
  );
  assert.equal(gaps('name-match-only').length, 1);
  assert.match(brief(), /2\+ {5}return a \+ 2\n[\s\S]*matched by name only[\s\S]*assert result == 2/);
});

test("finds uses of another language's top-level constants, and of a C function with its type on a line above", (t) => {
  const before = {
    'a.rb': 'LIMIT = 0 + 1\nrun(0 + 1)\n\ndef cap()\n    return run(LIMIT)\nend\n',
    'a.go': 'const Most = 0 + 1\n\nfunc Cap() int {\n\treturn Most\n}\n',
    'a.c':
      '#define STEP (0 + 1)\nstatic int\nadd(int a)\n{\n  return a + 1;\n}\nint b(void) {\n  return add(STEP);\n}\n',
  };
  const { paths } = createChange(t, before, { 'a.rb': EDIT, 'a.go': EDIT, 'a.c': EDIT }).analyse();
  assert.deepEqual(
    paths.flatMap(({ source, via }) => via.map(({ file, useLines }) => `${source.symbol} ${file}:${useLines}`)),
    ['STEP a.c:8', 'add a.c:8', 'Most a.go:4', 'LIMIT a.rb:5'],
  );
});
