import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, EDIT, lines, placeOf, TOTAL } from '../../support/change.ts';

const using = (dependency: string) => JSON.stringify({ devDependencies: { [dependency]: '*' } });
const importing = (specifier: string) => `import { total } from '${specifier}';\ntotal();\n`;

test("SvelteKit's aliases resolve in the package that uses it, with those that its config spells out", (t) => {
  const files = {
    'web/package.json': using('@sveltejs/kit'),
    'web/svelte.config.js':
      "export default { kit: { alias: { '$sums/*': 'src/lib/*', $all: path.resolve('./src/lib/total') } } };",
    'web/src/lib/total.ts': `import { dev } from '$app/environment';\n${TOTAL.replace('a + 1', 'dev + 1')}`,
    'web/src/a.ts': importing('$lib/total'),
    'web/src/b.ts': importing('$sums/total.js'),
    'web/src/c.ts': importing('$all'),
    'other/d.ts': importing('$lib/total'),
  };
  const { references, gaps } = createChange(t, files, { 'web/src/lib/total.ts': EDIT }).analyse();
  assert.deepEqual(references('total'), ['web/src/a.ts:2', 'web/src/b.ts:2', 'web/src/c.ts:2']);
  assert.deepEqual(
    gaps('unresolved-module').map(({ file, detail }) => [file, detail]),
    [
      ['web/src/lib/total.ts', 'a dependency'],
      ['other/d.ts', undefined],
    ],
  );
});

test('in Nuxt, a name that no import declares is matched with the export of that name', (t) => {
  const files = {
    'package.json': using('nuxt'),
    'app/utils/total.ts': TOTAL,
    'app/components/cart/Row.vue': '<template>{{ total(1) }}</template>\n',
    'app/pages/a.vue': '<template>\n<CartRow />\n<lazy-cart-row />\n</template>\n',
    'app/b.ts': importing('~/utils/total'),
    'app/own.ts': 'const total = 1;\nlog(total);\n',
  };
  const changes = { 'app/utils/total.ts': EDIT, 'app/components/cart/Row.vue': ['(1)', '(2)'] };
  const { references, indirect } = createChange(t, files, changes).analyse();
  assert.deepEqual([references('total'), indirect('total')], [['app/b.ts:2'], ['app/components/cart/Row.vue:1']]);
  assert.deepEqual(indirect('Row'), ['app/pages/a.vue:2', 'app/pages/a.vue:3']);
});

test('"no caller found" is not said of what a framework or a page loads', (t) => {
  const files = {
    'route.js': TOTAL.replace('total', 'GET'),
    'classic.js': TOTAL.replace('export function total', 'function onLoad'),
    'module.js': lines(TOTAL.replace('export function total', 'function own'), 'export {};'),
    'index.js': lines(TOTAL.replace('total', 'published'), 'export const formerName = published;'),
    'used.js': lines(TOTAL.replace('total', 'unused'), 'export const used = 0;'),
    'main.js': "import { used } from './used.js';\n",
  };
  const after = { 'route.js': EDIT, 'classic.js': EDIT, 'module.js': EDIT, 'index.js': EDIT, 'used.js': EDIT };
  const { gaps, brief } = createChange(t, files, after).analyse();
  assert.deepEqual(gaps('called-implicitly').map(placeOf), ['classic.js:1', 'index.js:1', 'route.js:1']);
  assert.match(brief(), /GET \(.*callers unknown/);
  assert.match(brief(), /unused \(.*no caller found/);
});

test('nor is it said where a file that might call it was not understood', (t) => {
  const files = { 'total.js': TOTAL, 'broken.js': "import { total } from './total.js';\nfunction (\n" };
  assert.match(createChange(t, files, { 'total.js': EDIT }).analyse().brief(), /total \(.*callers unknown/);
});

test('a source file of several megabytes is parsed', (t) => {
  const big = `${importing('./total.js')}${'// padding\n'.repeat(400_000)}total();\n`;
  const { references } = createChange(t, { 'total.js': TOTAL, 'big.js': big }, { 'total.js': EDIT }).analyse();
  assert.deepEqual(references('total'), ['big.js:2', 'big.js:400003']);
});
