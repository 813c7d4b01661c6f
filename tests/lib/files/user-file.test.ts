import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { readUserJson, readUserText } from '../../../tools/lib/files/user-file.ts';
import { createSandbox } from '../../support/sandbox.ts';

const code = 'bad_config';
const TEXT = '{\r\n  "name": "café €"\r\n}\r\n';

const read = (t: TestContext, content: string | Buffer) =>
  readUserJson(createSandbox(t).write('file.json', content), { code });

for (const [form, content] of Object.entries({
  'UTF-8': TEXT,
  'JSON in a Markdown fence': `\n\`\`\`json\r\n${TEXT}\`\`\`\r\n`,
  'UTF-8 with two byte order marks': `\ufeff\ufeff${TEXT}`,
  'UTF-16LE': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
  'UTF-16BE with no mark': Buffer.from(TEXT, 'utf16le').swap16(),
  'Windows-1252': Buffer.from(TEXT.replace('€', '\x80'), 'latin1'),
})) {
  test(`${form} is read`, (t) => assert.deepEqual(read(t, content), { name: 'café €' }));
}

for (const [slip, content, message] of [
  ['nothing', ' \n', /file\.json is empty/],
  ['a comment', '{\n  // why\n  "a": 1\n}', /line 2: .*JSON has no comments/],
  ['a comment after a value', '{\n  "a": 1 // why\n}', /line 2: .*JSON has no comments/],
  ['a last comma', '{\n  "a": 1,\n}', /line 2: .*no comma after the last item/],
  ['a last comma in a list', '{\n  "a": [1,\n]\n}', /line 2: .*no comma after the last item/],
  ['curly quotes', '{\n“a”: 1}', /line 2: .*curly quotes/],
  ['single quotes', `{\n"a": 'b'}`, /line 2: .*double quotes/],
  ['a Windows path', '{"root": "C:\\Users\\me"}', /line 1: .*backslash in a path or a pattern must be doubled/],
  ["Python's True", '{\n"a": 1,\n"b": True}', /line 3: .*true, false and null/],
  ['a no-break space', '{\n\u00a0 "a": 1}', /line 2: .*no-break space/],
  ['too many levels', `${'['.repeat(65)}${']'.repeat(65)}`, /nests deeper than 64 levels/],
  ['too many values', `[${'0,'.repeat(1_500_000)}0]`, /holds more than 1,500,000 values/],
] as const) {
  test(`a file with ${slip} is refused with the cause`, (t) =>
    assert.throws(() => read(t, content), { code, message }));
}

test('a slip is not guessed from text that is in order', (t) => {
  const content = '{"a": "“quoted”, ] C:\\\\x",\n"b" 1}';
  assert.throws(() => read(t, content), { message: /line 2: (?:Expected ':'|Unexpected number)/ });
});

test('a syntax error quotes none of the file', (t) => {
  assert.throws(
    () => read(t, '{"token": hunter2}'),
    ({ message }) => /not valid JSON/.test(message) && !/hunter|"token"/.test(message),
  );
});

test('brackets in strings are no nesting', (t) => {
  const value = [`\\"${'['.repeat(100)}\\`, '{'.repeat(100)];
  assert.deepEqual(read(t, JSON.stringify(value)), value);
});

test('a missing file, a folder and a file over the limit are each named', (t) => {
  const { cwd, write } = createSandbox(t);
  assert.throws(() => readUserText(`${cwd}/absent`, { code }), { code, message: /absent does not exist/ });
  assert.throws(() => readUserText(cwd, { code }), { code, message: /is a folder/ });
  const file = write('list', '12345');
  assert.equal(readUserText(file, { code, maxBytes: 5 }), '12345');
  assert.throws(() => readUserText(file, { code, maxBytes: 4 }), { code, message: /over the limit of 4 bytes/ });
});
