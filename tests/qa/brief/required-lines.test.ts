// For each case, the lines that a reviewer cannot do without must arrive: in the brief, and through the envelope.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  createChange,
  EDIT,
  expandInline,
  filesOf,
  independentChanges,
  LAST_COMMIT,
  lines,
  TOTAL,
  times,
} from '../support/change.ts';

const testOf = (name: string, from: string, ...body: (string | string[])[]) =>
  lines(`import { ${name} } from '${from}';`, `test('${name} works', async () => {`, ...body, '});');
const filler = (count: number, name: string) => times(count, (n) => `  ${name}(${n});`);
const longFunction = (...body: (string | string[])[]) =>
  lines('export function total(a) {', filler(20, 'before'), ...body, filler(20, 'after'), '}');

const consumers = (count: number) => ({
  before: {
    'total.js': TOTAL,
    ...filesOf(count, (n) => ({
      [`use${n}.js`]: `import { total } from './total.js';\nexport function use${n}() {\n  return total(${n});\n}\n`,
      [`use${n}.test.js`]: testOf(`use${n}`, `./use${n}.js`, `  assert.equal(use${n}(), ${n + 1});`),
    })),
  },
  after: { 'total.js': EDIT },
  required: [
    'return a + 2;',
    ...times(count, (n) => [`return total(${n});`, `assert.equal(use${n}(), ${n + 1});`]).flat(),
  ],
});

const CONDITION = [
  '  if (',
  '    a.isPaid &&',
  '    a.isPacked &&',
  '    a.hasLabel &&',
  '    a.hasAddress &&',
  '    a.size < 0 + 1',
  '  ) {',
];

const CASES = {
  'shared consumers': consumers(2),
  'twelve consumers': consumers(12),
  'separate edits in one function': {
    before: {
      'total.js': longFunction(
        '  first(a + 1);',
        filler(20, 'between'),
        '  second(a + 1);',
        filler(20, 'more'),
        '  third(a + 1);',
      ),
    },
    after: { 'total.js': EDIT },
    required: ['export function total(a) {', 'first(a + 2);', 'second(a + 2);', 'third(a + 2);'],
  },
  '3 independent changes': independentChanges(3),
  '12 independent changes': independentChanges(12),
  '160 independent changes': { ...independentChanges(160), briefBytes: 100_000 },
  'an aliased re-export': {
    before: {
      'total.js': TOTAL,
      'index.js': "export { total as sum } from './total.js';\n",
      'a.test.js': testOf('sum', './index.js', '  assert.equal(sum(1), 2);'),
    },
    after: { 'total.js': EDIT },
    required: ['return a + 2;', 'export { total as sum }', 'assert.equal(sum(1), 2);'],
  },
  'a distant assertion': {
    before: {
      'total.js': TOTAL,
      'a.test.js': testOf(
        'total',
        './total.js',
        '  const a = total(1);',
        filler(40, 'x'),
        '  const b = [a];',
        filler(40, 'y'),
        '  assert.deepEqual(',
        '    b,',
        '    [2],',
        '  );',
      ),
    },
    after: { 'total.js': EDIT },
    required: ['const a = total(1);', 'const b = [a];', 'assert.deepEqual(', '[2],'],
  },
  'a deleted guard': {
    before: { 'total.js': longFunction("  if (a < 0) throw new Error('negative');", '  charge(a);') },
    after: { 'total.js': ["  if (a < 0) throw new Error('negative');\n", ''] },
    required: ['export function total(a) {', "if (a < 0) throw new Error('negative');", 'charge(a);'],
  },
  'a multi-line condition': {
    before: { 'total.js': longFunction(CONDITION, filler(20, 'ship'), '  }') },
    after: { 'total.js': EDIT },
    required: ['if (', 'a.isPaid &&', 'a.size < 0 + 2'],
  },
  'a swallowed exception': {
    before: {
      'total.js': longFunction(
        '  try {',
        '    save(a);',
        '  } catch (error) {',
        filler(5, 'log'),
        '    throw error;',
        '  }',
      ),
    },
    after: { 'total.js': ['throw error;', 'return null;'] },
    required: ['} catch (error) {', 'throw error;', 'return null;'],
  },
  'a module loaded by literal name': {
    before: {
      'total.js': TOTAL,
      'a.test.js': lines(
        'function load(name) {',
        '  return import(name);',
        '}',
        "test('loads', async () => {",
        "  const shop = await load('./total.js');",
        '  assert.equal(shop.total(1), 2);',
        '});',
      ),
    },
    after: { 'total.js': EDIT },
    required: ['return import(name);', "await load('./total.js');", 'assert.equal(shop.total(1), 2);'],
  },
  'forty contracts across packages': {
    before: {
      'package.json': '{"workspaces":["packages/*"]}',
      ...filesOf(40, (n) => ({
        [`packages/p${n}/package.json`]: `{"name":"@shop/p${n}","exports":"./index.js"}`,
        [`packages/p${n}/index.js`]: `export function price${n}(a) {\n  return a * ${n} + 1;\n}\n`,
        [`contracts/p${n}.test.js`]: testOf(`price${n}`, `@shop/p${n}`, `  assert.equal(price${n}(1), ${n + 1});`),
      })),
    },
    after: filesOf(40, (n) => ({ [`packages/p${n}/index.js`]: EDIT })),
    required: times(40, (n) => [`return a * ${n} + 2;`, `assert.equal(price${n}(1), ${n + 1});`]).flat(),
  },
  'one change among 1,200 files': {
    ...consumers(1),
    before: {
      ...consumers(1).before,
      ...filesOf(1_200, (n) => ({ [`other/m${n}.js`]: `export const total = ${n % 50};\n` })),
    },
    filesRead: 3,
  },
};

for (const [name, { before, after, required, briefBytes, filesRead }] of Object.entries(CASES)) {
  test(name, (t) => {
    const { qa, handoff } = createChange(t, before, after);
    const { envelope, full } = handoff();
    assert.equal(envelope.evidenceArchive.required, false);
    const delivered = envelope.inlineReview
      ? expandInline(envelope.inlineReview)
      : JSON.stringify(envelope.reviewEvidence);
    const brief = qa('brief', ...LAST_COMMIT, ...(briefBytes ? ['--max-bytes', `${briefBytes}`] : [])).stdout;
    assert.deepEqual(
      required.filter((line) => !delivered.includes(line)),
      [],
    );
    assert.deepEqual(
      required.filter((line) => !brief.includes(line)),
      [],
    );
    if (filesRead) assert.equal(full.repositoryIndex.files.length, filesRead);
  });
}
