import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { codeOnly } from '../../../../tools/qa/languages/names/code-only.ts';
import { FUZZ } from '../../../support/fuzz.ts';

/** In each sample `no` stands in comments and strings, and `yes` in code. */
const SAMPLES = {
  'a.ts': 'yes(/"/, yes); // no\n/* no\n * no */ yes(`no\n$' + "{yes}`, 'no\\'no') / yes / 2",
  'a.py': 'yes("no # no") # no\n"""no\n\'no\'\n""" + yes',
  'a.go': "yes('\"', yes, `no\\`, yes)\n*yes = 1",
  'a.rs': 'fn yes<\'a>(yes: &\'a str) { r#"no " no"#; "no\nno"; \'"\'; *yes += 1 } /// no',
  'a.rb': 'yes("no #{yes}") # no\nyes(<<~TEXT)\n  no\nTEXT\nyes\n=begin\nno\n=end\nyes',
  'a.kt': 'yes("""no\nno""", "$' + '{yes} no")',
  'a.cpp': '#define yes 1\nyes(R"x(no )" no)x", yes)',
  'a.cs': 'yes(@"no\\", yes, $"no {yes}")',
  'a.php': "#[yes]\nyes('no'); # no",
  'a.swift': 'yes("no \\(yes) no")',
  'a.lua': '--[[ no\nno ]] yes([=[ no ]] no ]=]) -- no',
  'a.sh': 'yes $# yes "no $(yes)" \'no\nno\' # no\ncat <<EOF\nno\nEOF\nyes',
};

for (const [file, text] of Object.entries(SAMPLES)) {
  test(`keeps the code of ${file}, and none of its comments or strings`, () => {
    assert.deepEqual(codeOnly(file, text).match(/\b(?:yes|no)\b/g), text.match(/\byes\b/g));
  });
}

test('a file in no known language stays as it is', () => {
  assert.equal(codeOnly('notes.md', '# "title" // more'), '# "title" // more');
});

test('any text keeps its lines and columns, and only gains spaces', () => {
  const fragments = [
    '"',
    "'",
    '`',
    '"""',
    '/*',
    '*/',
    '//',
    '#',
    '\\',
    '\n',
    '\r\n',
    '{',
    '}',
    '$',
    '(',
    '<<AB',
    'r#',
    'é',
  ];
  const soup = fc.array(fc.constantFrom(...fragments), { maxLength: 80 }).map((parts) => parts.join(''));
  const property = fc.property(fc.constantFrom(...Object.keys(SAMPLES)), soup, (file, text) => {
    const code = codeOnly(file, text);
    assert.equal(code.length, text.length);
    for (let at = 0; at < text.length; at++)
      assert.ok(code[at] === text[at] || (code[at] === ' ' && text[at] !== '\n'));
  });
  fc.assert(property, FUZZ);
});
