import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, EDIT, lines, placeOf, TOTAL, times } from '../../support/change.ts';

const changeTotal = (t, files, file = 'src/total.js') =>
  createChange(t, { [file]: TOTAL, ...files }, { [file]: EDIT }).analyse();

test('follows renames, namespaces, defaults and barrels, and leaves import and export lines out', (t) => {
  const { references } = changeTotal(t, {
    'src/index.js': lines(
      "export * from './total.js';",
      "export { total as sum, total as default } from './total.js';",
      "export * as maths from './total.js';",
    ),
    'src/again.js': "import * as all from './index.js';\nexport { all };\n",
    'a.js': "import { total as t } from './src/total.js';\nt(1);\n",
    'b.js': "import * as ns from './src/total';\nns.other();\nns.total(1);\nns['total'](1);\n",
    'c.js': "import first, { sum, maths, total } from './src';\nfirst();\nsum();\nmaths.total();\nf({ total });\n",
    'd.js': "import { all } from './src/again.js';\nall.maths\n  .total();\n",
    'e.js': "const ns = await import('./src/total.js');\nns.total();\nimport('./src/total.js').then((m) => m.total);\n",
  });
  const expected = 'a.js:2 b.js:3 b.js:4 c.js:2 c.js:3 c.js:4 c.js:5 d.js:3 e.js:2 e.js:3';
  assert.deepEqual(references('total'), expected.split(' '));
});

test('a shadowed or merely same-named identifier is no reference', (t) => {
  const { references } = changeTotal(t, {
    'src/other.js': TOTAL,
    'src/index.js': "export * from './total.js';\nexport const total = 0;\n",
    'a.js': "import { total } from './src/other.js';\ntotal();\n",
    'b.js': "import { total } from './src/index.js';\ntotal();\n",
    'c.js': lines(
      "import { total } from './src/total.js';",
      'const f = (total) => total();',
      'cart.total({ total: 1 }); // total()',
      "log('total()', /total/, `total`);",
      'log(`${total()}`);',
    ),
    'd.js': "// import { total } from './src/total.js';\ntotal();\n",
  });
  assert.deepEqual(references('total'), ['c.js:5']);
});

test('follows CommonJS in each of its forms', (t) => {
  const before = {
    'named.js': 'function a() {\n  return 0 + 1;\n}\nmodule.exports = { a, b() {\n  return 0 + 1;\n} };\n',
    'assigned.js':
      'exports.c = function () {\n  return 0 + 1;\n};\nexports.d = () => exports.c();\nexports.all = { c: exports.c };\n',
    'whole.js': 'module.exports = function e() {\n  return 0 + 1;\n};\n',
    'barrel.js': "module.exports = { ...require('./named'), e: require('./whole') };\n",
    'use.js': lines(
      "const { a, b: renamed } = require('./named');",
      "var c = require('./assigned').c, barrel = require('./barrel');",
      'a();',
      'renamed();',
      'c();',
      'barrel.a(barrel.e());',
      "require('./whole')();",
      "require('./assigned').all.c();",
    ),
    'use.mjs': "import named from './named.js';\nimport e from './whole.js';\nnamed.b(e());\n",
  };
  const { references } = createChange(t, before, { 'named.js': EDIT, 'assigned.js': EDIT, 'whole.js': EDIT }).analyse();
  assert.deepEqual(references('a'), ['use.js:3', 'use.js:6']);
  assert.deepEqual(references('b'), ['use.js:4', 'use.mjs:3']);
  assert.deepEqual(references('c'), ['assigned.js:4', 'use.js:5', 'use.js:8']);
  assert.deepEqual(references('e'), ['use.js:6', 'use.js:7', 'use.mjs:3']);
});

test('finds the callers of a copy under its new name, apart from the bound uses', (t) => {
  const { references, indirect, brief } = changeTotal(t, {
    'alias.js': "import { total } from './src/total.js';\nexport const sum = total;\n",
    'a.js': "import { sum } from './alias.js';\nexport const pay = () => sum(1);\n",
    'b.js': "const { total } = await import('./src/total.js');\ntotal(2);\n",
  });
  assert.deepEqual(references('total'), ['alias.js:2']);
  assert.deepEqual(indirect('total'), ['a.js:2', 'b.js:2']);
  assert.match(brief(), /caller a\.js:2 in pay\n {2}through alias alias\.js:2: export const sum = total;/);
});

test('finds the users of a default export that wraps it', (t) => {
  const wrapping = (value: string) => `import { total } from './src/total.js';\nexport default ${value};\n`;
  const { references, indirect, brief } = changeTotal(t, {
    'wrapped.js': wrapping('connect(props)(memo(total, same))'),
    'unused.js': wrapping('memo(total)'),
    'config.js': wrapping('define({ plugins: [use(total)] })'),
    'page.jsx': "import Total from './wrapped.js';\nimport config from './config.js';\n<Total />;\nstart(config);\n",
  });
  assert.deepEqual(references('total'), ['config.js:2', 'unused.js:2', 'wrapped.js:2']);
  assert.deepEqual(indirect('total'), ['page.jsx:3']);
  assert.match(brief(), /caller page\.jsx:3\n {2}through alias wrapped\.js:2/);
  assert.match(brief(), /user unused\.js:2/);
});

test('finds the users of a type, a component and a default export', (t) => {
  const before = {
    'order.ts': 'export interface Order {\n  size: 1;\n}\n',
    'Row.tsx': 'export default function Row() {\n  return <p>1</p>;\n}\n',
    'App.tsx': lines(
      "import type { Order } from './order.js';",
      "import Line from './Row';",
      'export const App = (Order: Order) => (',
      '  <Line a={Order}>',
      "    Line isn't used here",
      '  </Line>',
      ');',
      "let other: import('./order').Order;",
      "const Lazy = lazy(() => import('./Row'));",
    ),
  };
  const { references, indirect } = createChange(t, before, { 'order.ts': ['1', '2'], 'Row.tsx': ['1', '2'] }).analyse();
  assert.deepEqual(references('Order'), ['App.tsx:3', 'App.tsx:8']);
  assert.deepEqual(references('Row'), ['App.tsx:4', 'App.tsx:6']);
  assert.deepEqual(indirect('Row'), ['App.tsx:9']);
});

const ALIASES = {
  'paths with comments, inherited': [
    '@/total',
    {
      'config/base.json': '{ // shared\n "compilerOptions": { "paths": { "@/*": ["../src/*"], }, /* x */ } }',
      'tsconfig.json': '\ufeff{ "extends": "./config/base" }',
    },
  ],
  'baseUrl with paths': ['~total', { 'jsconfig.json': '{"compilerOptions":{"baseUrl":"./src","paths":{"~*":["*"]}}}' }],
  'baseUrl alone': ['total', { 'jsconfig.json': '{"compilerOptions":{"baseUrl":"./src"}}' }],
  'a referenced config': [
    '@/total',
    {
      'tsconfig.json': '{"references":[{"path":"./tsconfig.app.json"}]}',
      'tsconfig.app.json': '{"extends":"./tsconfig.app.json","compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
    },
  ],
  'package imports': ['#lib/total', { 'package.json': '{"imports":{"#lib/*":{"node":"./src/*.js"}}}' }],
  "the package's own name": ['shop/total', { 'package.json': '{"name":"shop","exports":{"./*":"./src/*.js"}}' }],
  'an npm workspace': [
    '@shop/core',
    { 'package.json': '{"workspaces":["s*"]}', 'src/package.json': '{"name":"@shop/core","main":"total"}' },
  ],
  'a pnpm workspace': [
    'core',
    {
      'pnpm-workspace.yaml': "packages:\n  # all\n  - '**'\n",
      'src/package.json': '{"name":"core","exports":{"types":"./gone.d.ts","import":"./total.js"}}',
    },
  ],
  'a linked dependency': [
    'other',
    {
      'package.json': '{"dependencies":{"other":"file:src"}}',
      'src/package.json': '{"name":"core","main":"total.js"}',
    },
  ],
  "a folder's package.json": ['../src', { 'src/package.json': '{"main":"total.js"}' }],
};

for (const [name, [specifier, files]] of Object.entries(ALIASES)) {
  test(`resolves ${name}`, (t) => {
    const { references } = changeTotal(t, {
      ...files,
      'app/a.js': `import { total } from '${specifier}';\ntotal();\n`,
    });
    assert.deepEqual(references('total'), ['app/a.js:2']);
  });
}

test('an import that leads nowhere is a gap, so that "no caller" can be trusted', (t) => {
  const { references, gaps } = changeTotal(t, {
    'package.json': '{"dependencies":{"lodash":"4"}}',
    'src/package.json': '{"name":"lodash","main":"total.js"}',
    'a.js': "import { total } from 'lodash';\ntotal();\n",
    'b.js': "\nimport { total } from '@/total';\ntotal();\n",
    'c.js': "const shop = require('@/total');\nshop.total();\n",
  });
  assert.deepEqual(references('total'), []);
  assert.deepEqual(
    gaps('unresolved-module').map(({ file, line, specifier, symbol }) => [file, line, specifier, symbol]),
    [
      ['b.js', 2, '@/total', 'total'],
      ['c.js', 1, '@/total', 'total'],
    ],
  );
});

test("a default import through a bundler's alias is a gap, if it ends like the changed file's path", (t) => {
  const before = {
    'src/ui/Button/index.jsx': TOTAL.replace('export', 'export default'),
    'a.jsx': "import Button from '@/ui/Button';\n",
    'b.jsx': "\nconst Button = lazy(() => import('~ui/Button/index.jsx'));\n",
    'c.jsx': "import Button from '@/forms/Button';\nimport styles from '@/ui/Button.css';\n",
    'd.jsx': "import { SIZES } from '@/ui/Button';\nimport '@/ui/Button';\n",
  };
  const { gaps, brief } = createChange(t, before, { 'src/ui/Button/index.jsx': EDIT }).analyse();
  assert.deepEqual(gaps('unresolved-module').map(placeOf), ['a.jsx:1', 'b.jsx:2']);
  assert.match(brief(), /### total .*may also be used in a\.jsx and 1 other file/);
});

test('names what still uses a deleted declaration, and not one that only moved', (t) => {
  const before = {
    'a.js': `${TOTAL}export function moved() {}\nexport const kept = () => total(1);\n`,
    'use.js': "import { total, moved } from './a.js';\nexport const pay = () => total(moved());\n",
  };
  const after = {
    'a.js': "export { moved } from './b.js';\nexport const kept = () => total(1);\n",
    'b.js': 'export function moved() {}\n',
  };
  const { brief, gaps } = createChange(t, before, after).analyse();
  assert.match(brief(), /total \(deleted function, line \d\): still used in 2 places/);
  assert.match(brief(), /moved \(deleted function, line \d\): no use found/);
  assert.ok(gaps('deleted-declaration').some(({ symbol }) => symbol === 'total'));
});

test('cyclic barrels end', (t) => {
  const { references } = changeTotal(t, {
    'a.js': "export * from './src/total.js';\nexport * from './b.js';\nexport * as b from './b.js';\n",
    'b.js': "export * from './a.js';\nexport * as a from './a.js';\n",
    'c.js': "import { a } from './b.js';\na.total();\n",
  });
  assert.deepEqual(references('total'), ['c.js:2']);
});

test('an import of a file that was renamed away is a gap', (t) => {
  const before = { 'a.js': TOTAL, 'use.js': "import { total } from './a.js';\n" };
  const { gaps } = createChange(t, before, { 'a.js': null, 'b.js': TOTAL }).analyse();
  assert.deepEqual(
    gaps('unresolved-module').map(({ file, detail }) => [file, detail]),
    [['use.js', 'removed by this change']],
  );
});

test("reads a component's scripts, wherever they stand", (t) => {
  const use = "import { total } from './src/total.js';\ntotal();\n";
  const { references } = changeTotal(t, {
    'A.vue': `<template>\n  <p>don't</p>\n</template>\n<script setup generic="T extends A<B>">\n${use}</script>\n`,
    'B.astro': `---\n${use}---\n<p>total()</p>\n`,
  });
  assert.deepEqual(references('total'), ['A.vue:6', 'B.astro:3']);
});

test('removed lines go to the declaration that held them, also at its edges', (t) => {
  const before = lines(
    'function a() {',
    '  one();',
    '}',
    'function gone() {',
    '  two();',
    '}',
    'const b = 1;',
    'function c(x) {',
    '  three();',
    '}',
    'const old = 1;',
  );
  const after = lines(
    'function a() {',
    '  one();',
    '  two();',
    '}',
    'const b = 2;',
    'function c(x, y) {',
    '  three();',
    '}',
    'const fresh = 1;',
  );
  const { evidence } = createChange(t, { 'a.js': before }, { 'a.js': after }).analyse();
  assert.deepEqual(evidence.changes.map(({ source, status }) => `${source.symbol} ${status}`).sort(), [
    'a modified',
    'b modified',
    'c modified',
    'fresh added',
    'gone deleted',
    'old deleted',
  ]);
});

test('an endless chain of aliases is cut short, and says so', (t) => {
  const aliases = times(5_000, (n) => `const a${n + 1} = a${n};`);
  const { gaps } = changeTotal(t, { 'a.js': lines("import { total as a0 } from './src/total.js';", aliases) });
  assert.equal(gaps('search-limit').length, 1);
});

test('an imported value is not the global type of its name, and a generic type has no callers', (t) => {
  const before = {
    'a.ts': 'export const Text = 0 + 1;\nexport type Box<T> = [T, "+ 1"];\n',
    'b.ts': lines(
      "import { type Box, Text } from './a';",
      'export const node = (at: Node) => at as Text;',
      'export let box: Box<typeof Text>;',
    ),
  };
  const { references, brief } = createChange(t, before, { 'a.ts': EDIT }).analyse();
  assert.deepEqual([references('Text'), references('Box')], [['b.ts:3'], ['b.ts:3']]);
  assert.match(brief(), /### Box .*\nuser b\.ts:3/);
});

const USE_TOTAL = "import { total } from './a.js';\nexport const pay = () => total(1);\n";
const LOCAL_TOTAL = TOTAL.replace('export ', '');
const LOST_EXPORTS = {
  'the keyword': [TOTAL, LOCAL_TOTAL],
  'a name that becomes the default': [TOTAL, TOTAL.replace('export', 'export default')],
  'a name in a list': [`${LOCAL_TOTAL}export {\n  total,\n};\n`, `${LOCAL_TOTAL}export {\n};\n`],
  'an alias': [`${LOCAL_TOTAL}export { total };\n`, `${LOCAL_TOTAL}export { total as sum };\n`],
  "a barrel's name": ["export { total } from './b.js';\n", 'export {};\n'],
  "a barrel's star": ["export * from './b.js';\n", 'export {};\n'],
  'a CommonJS member': [`${LOCAL_TOTAL}module.exports = { total };\n`, `${LOCAL_TOTAL}module.exports = {};\n`],
};
const KEPT_EXPORTS = {
  'in a list': [TOTAL, `${LOCAL_TOTAL}export { total };\n`],
  'behind two stars': ["export { total } from './b.js';\n", "export * from './star.js';\n"],
  'behind a dependency': ["export { total } from './b.js';\n", "export * from 'sums';\n"],
  'in computed exports': [`${LOCAL_TOTAL}exports.total = total;\n`, `${LOCAL_TOTAL}fill(exports, { total });\n`],
};

const changeExports = (t, [before, after]: string[]) =>
  createChange(
    t,
    { 'a.js': before, 'b.js': TOTAL, 'star.js': "export * from './b.js';\n", 'use.js': USE_TOTAL },
    { 'a.js': after },
  ).analyse();

for (const [name, versions] of Object.entries(LOST_EXPORTS)) {
  test(`names the importer that breaks when an export is lost: ${name}`, (t) => {
    assert.match(changeExports(t, versions).brief(), /total at use\.js:2 \(no longer exported by a\.js\)/);
  });
}

for (const [name, versions] of Object.entries(KEPT_EXPORTS)) {
  test(`raises no alarm over an export that may still be there: ${name}`, (t) => {
    assert.doesNotMatch(changeExports(t, versions).brief(), /no longer exported/);
  });
}

test('a lost export breaks the barrel that names it, and not one that passes on whatever there is', (t) => {
  const before = {
    'a.js': TOTAL,
    'all.js': "export * from './a.js';\n",
    'whole.js': "import * as a from './a.js';\nexport { a };\nexport * as b from './a.js';\n",
    'whole.cjs': "module.exports = require('./a.js');\n",
    'one.js': "export { total } from './all.js';\n",
  };
  const { gaps, brief } = createChange(t, before, { 'a.js': LOCAL_TOTAL }).analyse();
  assert.deepEqual(gaps('unresolved-module').map(placeOf), ['one.js:1']);
  assert.match(brief(), /### total .*may also be used in one\.js/);
});

test('a declaration that moved behind a chain of barrels has no leftover users', (t) => {
  const { brief } = changeExports(t, [TOTAL, "export * from './star.js';\n"]);
  assert.match(brief(), /total \(deleted function, line \d\): no use found/);
});

test("a function that was a CommonJS file's whole export has no leftover users once another takes its place", (t) => {
  const whole = (name: string) => `function ${name}() {}\nmodule.exports = ${name};\n`;
  const before = { 'a.js': whole('total'), 'use.js': "require('./a.js')();\n" };
  const briefOf = (after: string) => createChange(t, before, { 'a.js': after }).analyse().brief();
  assert.match(briefOf(whole('sum')), /total \(deleted function, line \d\): no use found/);
  assert.match(briefOf('exports.sum = () => {};\n'), /total \(deleted function, line \d\): still used in 1 place/);
});
