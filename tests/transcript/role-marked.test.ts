import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bufferSource } from '../../tools/lib/files/byte-source.ts';
import { openTranscript, readConversation } from '../../tools/transcript/transcript.ts';

function read(text: string) {
  const { turns, warnings } = readConversation(openTranscript(bufferSource('chat.txt', Buffer.from(text)), []));
  return { turns: turns.map((turn) => [turn.kind, turn.text]), warnings };
}

const CLEAN = read('user: Fix it.\nassistant: Done.\n');

for (const [form, text] of Object.entries({
  'in colour': '\u001b[1;32muser:\u001b[0m Fix it.\n\u001b[1massistant\u001b[0m: Done.\n',
  'with no-break or wide spaces': '#\u00a0user\u00a0:\u00a0Fix it.\nassistant：\u3000Done.\n',
  'under a short title': '# Chat\n\nSaved on Monday\n\nuser: Fix it.\nassistant: Done.\n',
})) {
  test(`markers ${form} read like the clean ones`, () => assert.deepEqual(read(text), CLEAN));
}

test('text above the first marker that may be more than a title is warned about', () => {
  for (const text of ['Human: Fix it.\nAssistant: Done.\n', `${'A rule.\n'.repeat(6)}user: Fix it.\n`]) {
    assert.match(read(text).warnings.join(), /text above the first marker is left out/);
  }
});

test('a field named like a role in pasted YAML or code is content, and an indented marker is still one', () => {
  const pasted = 'db:\n  user: postgres\n  tool: psql\ninterface Post {\n  user: User;\n}';
  assert.deepEqual(read(`tool: ${pasted}\n  user: Thanks.\n`).turns, [
    ['result', pasted],
    ['prompt', 'Thanks.'],
  ]);
  assert.deepEqual(read('  user: Fix it.\n  assistant: Done.\n'), CLEAN);
});

const LINE = `${'x'.repeat(999)}\n`;
const LONG_TEXT = LINE.repeat(6_000_000 / LINE.length);

test('a huge turn is stored as several, and nothing of it is lost', () => {
  const { turns, warnings } = read(`user: Run it.\ntool:\n${LONG_TEXT}assistant: Done.\n`);
  assert.equal(turns.map(([kind]) => kind).join(), 'prompt,result,result,message');
  assert.ok(`${turns[1][1]}\n${turns[2][1]}\n` === LONG_TEXT);
  assert.match(warnings.join(), /over 4,000,000 characters is stored as several/);
});

test('a fence that is still open after so much text never closes', () => {
  const { turns, warnings } = read(`user: Look:\n\`\`\`\nassistant: At what?\ntool:\n${LONG_TEXT}user: Stop.\n`);
  assert.equal(turns.map(([kind]) => kind).join(), 'prompt,message,result,result,prompt');
  assert.match(warnings.join(), /fence is never closed/);
});
