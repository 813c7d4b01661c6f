import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { componentAsScript } from '../../../../tools/qa/languages/javascript/components/component.ts';
import { Module } from '../../../../tools/qa/languages/javascript/modules/module.ts';
import { SourceText } from '../../../../tools/qa/source/source-text.ts';
import { FUZZ } from '../../../support/fuzz.ts';
import { createChange, EDIT, lines, TOTAL } from '../../support/change.ts';

/** The lines of the markup that use the imported `name` are those that end in `<!--use-->`. */
function assertUses(file: string, name: string, markup: string[]) {
  const script = file.endsWith('.astro') ? ['---', '---'] : ['<script>', '</script>'];
  const all = [script[0], `import ${name} from './a.js';`, script[1], ...markup];
  const { syntax, tokens, problemLine } = new Module(file, new SourceText(Buffer.from(lines(all))));
  const found = new Set(syntax.scopes.usesOf(syntax.scopes.module.bindings.get(name)).map((use) => tokens.lines[use]));
  assert.deepEqual(
    [...found].map((line) => all[line - 1]),
    markup.filter((line) => line.endsWith('<!--use-->')),
  );
  assert.equal(problemLine, undefined);
}

test("a Vue template's interpolations and directives are uses, and its text is not", () => {
  assertUses('A.vue', 'total', [
    '<template>',
    '<p title="total" class="a>b">don\'t total <!-- {{ total }} --> {{ cart.total }}</p>',
    '<p>{{ total(1) }}</p> <!--use-->',
    '<input :value="{ a: total }"> <!--use-->',
    '<p v-if="a < b &&',
    '  total(2)" /> <!--use-->',
    '<a @click.stop="log(); total()">x</a> <!--use-->',
    '<Row :total /> <!--use-->',
    '<Row :[total]="1" /> <!--use-->',
    '<li :key="total" v-for="(total, n) in rows"><br>{{ total }}</li>',
    '<li v-for="row of total()">{{ row }}</li> <!--use-->',
    '<Table #default="{ total }"><b>{{ total }}</b></Table>',
    '<p>{{ total }}</p> <!--use-->',
    '</template>',
    '<style>a { total: 1 }</style>',
  ]);
});

test('a Vue component or directive is used under either spelling', () => {
  const markup = ['<UserCard /> <!--use-->', '<user-card>x</user-card> <!--use-->', '<usercard />'];
  assertUses('A.vue', 'UserCard', ['<template>', ...markup, '</template>']);
  assertUses('A.vue', 'vFocusTrap', ['<template>', '<p v-focus-trap.now /> <!--use-->', '</template>']);
});

test("Svelte's expressions, blocks, directives and stores are uses", () => {
  assertUses('A.svelte', 'total', [
    "<p title='total'>don't total <!-- {total} --> {cart.total} {'}'}</p>",
    '<p class="a {total(1)}" /> <!--use-->',
    '<Row {total} /> <!--use-->',
    '<Row {...total} /> <!--use-->',
    '{$total} <!--use-->',
    '<p use:total /> <!--use-->',
    '<input bind:total /> <!--use-->',
    '{#if a}',
    '{:else if total()} <!--use-->',
    '{/if}',
    '{#key a}{@const total = 1}{total}{/key}',
    '{#each rows as { total }, n (total)}{total}',
    '{:else}{total} <!--use-->',
    '{/each}',
    '{#await load() then total}{total}{:catch error}',
    '{@html total} <!--use-->',
    '{/await}',
    '{#snippet row(total)}{total}{/snippet}',
    '{@render total()} <!--use-->',
  ]);
});

test("Astro's expressions and components are uses", () => {
  assertUses('A.astro', 'Card', [
    '<p>Card</p>',
    '<Card /> <!--use-->',
    '{rows.map((row) => <Card {row} />)} <!--use-->',
  ]);
});

test('a change is followed through a template to the components that show it', (t) => {
  const files = {
    'total.js': TOTAL,
    'cart-row.vue':
      "<script setup>\nimport { total } from './total.js';\n</script>\n<template>{{ total(1) }}</template>\n",
    'Cart.vue':
      "<template>\n<CartRow />\n</template>\n<script setup>\nimport CartRow from './cart-row.vue';\n</script>\n",
    'Old.vue':
      '<template lang="pug">\np\n</template>\n<script setup>\nimport { total } from \'./total.js\';\n</script>\n',
  };
  const { references, gaps, paths } = createChange(t, files, {
    'total.js': EDIT,
    'cart-row.vue': ['(1)', '(2)'],
  }).analyse();
  assert.deepEqual(references('total'), ['cart-row.vue:4']);
  assert.deepEqual(references('CartRow'), ['Cart.vue:2']);
  assert.deepEqual(paths.map(({ via }) => via[0].symbol).sort(), ['Cart', 'CartRow']);
  assert.deepEqual(
    gaps('markup-not-analysed').map(({ file }) => file),
    ['Old.vue'],
  );
});

test('any markup keeps its number of lines', () => {
  const fragments = [
    ...'<a </a> <A / > " \' = { } {{ }} <!-- --> <script> </script> <style> </style> <br> :a @a #a ( ) v-for="'.split(
      ' ',
    ),
    ...[
      ' ',
      '\n',
      '\n',
      '\r\n',
      ' in ',
      ' as ',
      ' then ',
      '{#each',
      '{#await',
      '{:else',
      '{/if',
      '{@const',
      ' use:a',
      'x',
    ],
  ];
  const soup = fc.array(fc.constantFrom(...fragments), { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));
  const property = fc.property(fc.constantFrom('A.vue', 'A.svelte', 'A.astro'), soup, (file, text) => {
    assert.equal(componentAsScript(file, text).split('\n').length, text.split('\n').length);
    assert.ok(new Module(file, new SourceText(Buffer.from(text))).tokens.kinds.length > 0);
  });
  fc.assert(property, FUZZ);
});
