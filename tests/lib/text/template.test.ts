import assert from 'node:assert/strict';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { userConfigFolder } from '../../../tools/lib/places/user-folders.ts';
import { loadTemplate } from '../../../tools/lib/text/template.ts';
import { createSandbox } from '../../support/sandbox.ts';

/** The user's own template, in place of the shipped brief. */
function templateOf(t: TestContext, content: string | Buffer) {
  const { surroundings, write } = createSandbox(t);
  write(path.join(userConfigFolder(surroundings), 'templates/brief.md'), content);
  return loadTemplate('brief.md', surroundings);
}

test('a section is kept only where its value is not empty, and leaves no blank line', (t) => {
  const render = templateOf(
    t,
    '# {{title}}\n{{#goal}}\n{{goal}}\n{{#note}}\n({{note}})\n{{/note}}\n{{/goal}}\nEnd\n\n',
  );
  assert.equal(render({ title: 'T', goal: 'G', note: 'N' }), '# T\nG\n(N)\nEnd\n');
  assert.equal(render({ title: 'T', goal: 'G', note: '' }), '# T\nG\nEnd\n');
  assert.equal(render({ title: 'T', goal: '', note: 'N' }), '# T\nEnd\n');
});

test('a value is never read as template text', (t) => {
  const goal = '{{secret}} {{#secret}}x{{/secret}} $& $1';
  assert.equal(templateOf(t, '{{#goal}}{{goal}}{{/goal}}')({ goal, secret: 'S' }), `${goal}\n`);
});

test('a template as Windows saves it gives the same text', (t) => {
  const saved = Buffer.from('\ufeff{{#goal}}\r\nCafé: {{goal}}\r\n{{/goal}}\r\n', 'utf16le');
  assert.equal(templateOf(t, saved)({ goal: 'G' }), 'Café: G\n');
});

for (const [text, message] of [
  ['{{gaol}}', /brief\.md: unknown \{\{gaol\}\}\. Did you mean goal\?/],
  ['{{constructor}}', /unknown \{\{constructor\}\}/],
  ['{{#goal}}never closed', /\{\{#goal\}\} has no partner/],
  ['never opened{{/goal}}', /\{\{\/goal\}\} has no partner/],
] as const) {
  test(`${text} is a bad config, with its cause`, (t) => {
    assert.throws(() => templateOf(t, text)({ goal: 'G' }), { code: 'bad_config', message });
  });
}
