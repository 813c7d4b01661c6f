import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { loadFormats } from '../../tools/harnesses/reading/formats.ts';
import { KitError } from '../../tools/lib/errors/errors.ts';
import { bufferSource } from '../../tools/lib/files/byte-source.ts';
import { asTime } from '../../tools/transcript/fields.ts';
import { openTranscript, readConversation } from '../../tools/transcript/transcript.ts';
import { CLASS_OF_KIND } from '../../tools/transcript/turn.ts';
import { claudeLog, jsonLines } from '../support/claude-log.ts';
import { FUZZ } from '../support/fuzz.ts';

const formats = await loadFormats();

function read(content: string | Buffer) {
  const transcript = openTranscript(bufferSource('input', Buffer.from(content)), formats);
  try {
    const result = readConversation(transcript);
    return { ...result, lines: result.turns.map(({ kind, text }) => `${CLASS_OF_KIND[kind]} ${text}`) };
  } finally {
    transcript.close();
  }
}

const RECORDS = [
  { role: 'user', text: 'Café “crème” {1}' },
  { role: 'assistant', text: 'Done.' },
];
const LINES = ['USER Café “crème” {1}', 'AGENT Done.'];
const [FIRST, SECOND] = RECORDS.map((record) => JSON.stringify(record));
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const utf32 = (text: string) => Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);

test('a canonical record gets the first class that matches', () => {
  const cases = [
    ['user', 'tool_result', 'TOOL'],
    ['tool', 'thinking', 'TOOL'],
    ['user', 'Reasoning', 'THOUGHT'],
    ['assistant', 'human', 'USER'],
    [' USER ', undefined, 'USER'],
    [undefined, 'AI', 'AGENT'],
    ['system', 'email', 'OTHER'],
  ];
  const { lines } = read(jsonLines(cases.map(([role, kind]) => ({ role, kind, text: 'x' }))));
  assert.deepEqual(
    lines,
    cases.map(([, , expected]) => `${expected} x`),
  );
});

test('its text is text, else content, else parts; a blank one is skipped', () => {
  const fields = [
    { text: 'a', content: 'no' },
    { text: ' ', content: 'b' },
    { parts: [{ text: 'c' }, { text: 'd' }] },
    { text: '\n' },
  ];
  const { lines, warnings } = read(jsonLines(fields.map((field) => ({ role: 'user', ...field }))));
  assert.deepEqual([lines, warnings], [['USER a', 'USER b', 'USER c\nd'], []]);
});

test('a time is an epoch in any unit, or ISO', () => {
  for (const ts of [
    1767603600,
    '1767603600',
    1767603600000,
    1767603600e6,
    '2026-01-05T10:00:00+01:00',
    '2026-01-05 09:00:00',
  ]) {
    assert.equal(asTime(ts), '2026-01-05T09:00:00.000Z');
  }
  for (const ts of ['yesterday', '1/2/2026', null, Number.POSITIVE_INFINITY]) assert.equal(asTime(ts), undefined);
});

for (const [form, content] of Object.entries({
  'a byte order mark': `\ufeff${jsonLines(RECORDS)}`,
  'UTF-16': utf16(`\ufeff${FIRST}\r\n${SECOND}\r\n`),
  'big-endian UTF-16 with no mark': utf16(jsonLines(RECORDS)).swap16(),
  'UTF-32': utf32(`\ufeff${jsonLines(RECORDS)}`),
  'big-endian UTF-32 with no mark': utf32(jsonLines(RECORDS)).swap32(),
  gzip: gzipSync(jsonLines(RECORDS)),
  'gzip that lacks its end': gzipSync(jsonLines(RECORDS)).subarray(0, -8),
  'UTF-16 under gzip': gzipSync(utf16(`\ufeff${jsonLines(RECORDS)}`)),
  'the list inside a document': JSON.stringify({ tags: ['a'], messages: RECORDS }),
  'the list inside a pretty document': JSON.stringify({ kind: 'export', turns: RECORDS }, null, 2),
  'Windows-1252': Buffer.from(jsonLines(RECORDS).replace('“', '\x93').replace('”', '\x94'), 'latin1'),
  'CRLF and blank lines': `\r\n${FIRST}\r\n  \r\n${SECOND}`,
  'CR alone': `${FIRST}\r${SECOND}\r`,
  'a title': `Export of {my} "chat"\n=====\n${jsonLines(RECORDS)}`,
  'an array': JSON.stringify(RECORDS),
  'a pretty array under a title': `My chat\n${JSON.stringify(RECORDS, null, 2)}`,
  'pretty objects in a row': RECORDS.map((record) => JSON.stringify(record, null, 2)).join('\n'),
  'role markers': 'Notes\n\nUSER: Café “crème” {1}\n\n## Assistant:\nDone.\n',
  'role markers in UTF-16': utf16('\ufeff#user: Café “crème” {1}\r\n**Assistant:** Done.\r\n'),
  'role headings': '# Chat\n## User\nCafé “crème” {1}\n## Assistant\nDone.',
})) {
  test(`a file with ${form} reads like the clean one`, () => {
    const { lines, warnings } = read(content);
    assert.deepEqual([lines, warnings], [LINES, []]);
  });
}

test("a document's own fields describe the session of the list in it", () => {
  const { info } = read(JSON.stringify({ session: 'run-42', title: 'Café', messages: RECORDS }));
  assert.deepEqual([info.id, info.title], ['run-42', 'Café']);
});

test('a form that is not read is named', () => {
  assert.throws(() => read(`PK\x03\x04\n${FIRST}\n`), { code: 'not_found', message: /It is a ZIP archive/ });
  assert.throws(() => read('SQLite format 3\0'), { code: 'not_found', message: /It is an SQLite database/ });
  assert.throws(() => read(gzipSync(FIRST).fill(0xff, 10)), { code: 'io', message: /gzip, and is damaged/ });
});

test('a marker inside a code fence is content, unless the fence never closes', () => {
  const fenced = '````yaml\n```\nuser: root\n````';
  assert.deepEqual(read(`user: See\n${fenced}\ntool: ok`).lines, [`USER See\n${fenced}`, 'TOOL ok']);
  const unclosed = read('assistant: ```\ncode\nuser: Stop.');
  assert.deepEqual(unclosed.lines, ['AGENT ```\ncode', 'USER Stop.']);
  assert.match(unclosed.warnings.join(), /never closed/);
});

test('JSON quoted in marked text is content', () => {
  assert.deepEqual(read(`user: Parse this:\n${FIRST}\n`).lines, [`USER Parse this:\n${FIRST}`]);
});

for (const [damage, content, line] of [
  ['a last line that is cut short', `${FIRST}\n${SECOND}\n{"role":"user","te`, 3],
  ['a line that is not JSON', `${FIRST}\nnot json\n${SECOND}\n`, 2],
  ['NULs on the line of a record', `${FIRST}\n${'\0'.repeat(200_000)}${SECOND}\n`, 2],
  ['NULs between two records', `${FIRST}\0\0\0${SECOND}\n`, 1],
  ['a stump before a record', `${FIRST}\n{"role":"user","text":"cut {sho${SECOND}\n`, 2],
  ['a stump behind a record', `${FIRST}\n${SECOND}{"role":"user","text":"cut }sho\n`, 2],
  ['a stump between two records', `${FIRST}{"role":"user","te${SECOND}\n`, 1],
  ['a stump that ends on an inner object', `${FIRST}\n{"seq":1,"quoted":{"role":"user","text":"no"}\n${SECOND}\n`, 2],
  ['an array that is cut short', `[\n${FIRST},\n${SECOND},\n{"role":`, 4],
] as const) {
  test(`${damage} is reported, and every intact record is kept`, () => {
    const { lines, warnings } = read(content);
    assert.deepEqual([lines, warnings], [LINES, [`The source has 1 damaged line (line ${line}).`]]);
  });
}

test('an oversized line is skipped and counted', () => {
  const { lines, warnings } = read(`${FIRST}\n{"role":"user","text":"${'x'.repeat(33 << 20)}"}\n${SECOND}\n`);
  assert.deepEqual(lines, LINES);
  assert.match(warnings.join(), /1 oversized line of more than 32 MiB, 500 levels, 1,500,000 values or .* \(line 2\)/);
});

test('the format is told past a preamble of other records', () => {
  const log = claudeLog();
  for (let row = 0; row < 300; row++) log.bare({ type: 'mode', mode: 'normal' });
  log.user('Hello.');
  assert.deepEqual([read(log.text()).info.harness, read(log.text()).lines], ['claude-code', ['USER Hello.']]);
});

test('no bytes crash a reader', () => {
  const piece = fc.oneof(
    fc.constantFrom(FIRST, '\n', '\0', '{', '}', '[', '"', '\\', 'user:', '```', '\ufeff'),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      try {
        assert.ok(read(pieces.join('')).turns.every(({ text }) => typeof text === 'string'));
      } catch (error) {
        if (!(error instanceof KitError && error.code === 'not_found')) throw error;
      }
    }),
    FUZZ,
  );
});
