import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { MAX_JSON_VALUES } from '../../tools/lib/json/limits.ts';
import { Conversation } from '../../tools/transcript/conversation.ts';
import { createSite } from './site.ts';

const MEBI = 1 << 20;
const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=256' } };
const GOAL = '{"role":"user","text":"The goal"}';

const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);
const emptyObjects = (count: number) => `[${'{},'.repeat(count)}{}]`;
const turnWith = (json: string) => `{"role":"user","text":"More","extra":${json}}`;
const turnOf = (fields: object) => `${JSON.stringify({ role: 'user', ...fields })}\n`;

for (const [input, content, turns, warning] of [
  ['a line of 40 MiB', () => `${GOAL}\n${turnWith(`"${'x'.repeat(40 * MEBI)}"`)}\n`, 1, /1 oversized line.*line 2/],
  ['a line of 10 million levels', () => `${GOAL}\n${turnWith(nested(10 * MEBI))}\n`, 1, /500 levels.*line 2/],
  ['a line of 10 million objects', () => `${GOAL}\n${turnWith(emptyObjects(10 * MEBI))}\n`, 1, /values.*\(line 2/],
  ['a line just within the limits', () => `${GOAL}\n${turnWith(emptyObjects(MAX_JSON_VALUES / 2 - 9))}\n`, 2, /^$/],
  ['a turn of 10 million lines', () => `${GOAL}\n${turnOf({ text: 'a\n'.repeat(10_000_000) })}`, 1, /lines.*\(line 2/],
  [
    'a turn of a million lines',
    () => `${GOAL}\n${turnOf({ text: 'A line of some length\n'.repeat(1_000_000) })}`,
    2,
    /^$/,
  ],
  [
    'a command of a million lines',
    () => `${GOAL}\n${turnOf({ role: 'tool', text: 'ok', command: 'a b\n'.repeat(1_000_000) })}`,
    2,
    /^$/,
  ],
  ['an array with one deep item', () => `[\n${GOAL},\n${turnWith(nested(501))}\n]`, 1, /500 levels.*line 3/],
] as const) {
  test(`a transcript with ${input} builds under a heap of 256 MB`, (t) => {
    const site = createSite(t);
    const run = site.run('handoff', ['build', '--json', '--source', site.write('input', content())], SMALL_HEAP);
    assert.equal(run.status, 0, run.stderr);
    assert.equal(run.json().turns, turns);
    assert.match(run.stderr, warning);
  });
}

test('an Aider session of 10 million lines is refused under a heap of 256 MB, and hides no other', (t) => {
  const site = createSite(t);
  const launch = (hour: number, reply: string) =>
    `# aider chat started at 2026-04-25 ${hour}:00:00\n\n#### Fix it\n\n${reply}`;
  const history = site.write('.aider.chat.history.md', launch(10, 'Done.\n') + launch(11, 'ab\n'.repeat(10_000_000)));

  const build = site.run('handoff', ['build', '--source', history], SMALL_HEAP);
  const listing = site.run('handoff', ['sessions', '--json'], SMALL_HEAP);

  assert.equal(build.status, 2, build.stderr);
  assert.match(build.stderr, /over the limit of 1,000,000 lines/);
  assert.match(listing.stdout, /20260425-100000/);
  assert.match(listing.stderr, /over the limit of 1,000,000 lines/);
});

test('a huge turn in a session that is one document costs that turn, or else the session is named', (t) => {
  const site = createSite(t);
  const history = ['The goal', 'a\n'.repeat(10_000_000), 'Go on'].map((content) => ({
    message: { role: 'user', content },
  }));
  const fileOf = (id: string) => path.join(site.home, '.continue/sessions', `${id}.json`);
  site.write(
    fileOf('indented'),
    JSON.stringify({ sessionId: 'indented', workspaceDirectory: site.cwd, history }, undefined, 2),
  );
  site.write(fileOf('compact'), JSON.stringify({ sessionId: 'compact', workspaceDirectory: site.cwd, history }));

  const { stdout, stderr } = site.run('handoff', ['capture', '--all'], SMALL_HEAP);

  assert.match(stdout, /created +indented .*The goal/);
  assert.match(stderr, /indented: Skipped 1 oversized line/);
  assert.match(stderr, /session compact\. Skipped 1 oversized line/);
});

test('a session is refused at the turn after two million', () => {
  const conversation = new Conversation(() => {});
  const addTurn = () => conversation.add({ kind: 'prompt', text: 'Go on' });
  for (let turns = 0; turns < 2_000_000; turns++) addTurn();
  assert.throws(addTurn, { code: 'invalid_input', message: /over 2,000,000 turns/ });
});

const POLICY = ['policy', '--policy', 'input'];
const PLAN = ['job', '--session', 's', '--plan', 'input'];
const EACH = ['job', '--session', 's', '--each', 'input', '--', 'git', '{}'];

for (const [input, content, args, message] of [
  ['a policy of 5 MiB', () => ' '.repeat(5 * MEBI), POLICY, /over the limit of 4,194,304 bytes/],
  ['a policy of a million levels', () => nested(MEBI), POLICY, /nests deeper than 64 levels/],
  ['a plan of 17 MiB', () => ' '.repeat(17 * MEBI), PLAN, /over the limit of 16,777,216 bytes/],
  ['a plan of 5 million objects', () => emptyObjects(5 * MEBI), PLAN, /more than 1,500,000 values/],
  ['a plan of 700,000 bad steps', () => `{"steps":${emptyObjects(700_000)}}`, PLAN, /"steps\[0\]\.id" is missing/],
  ['a plan of 4 million strings and no commas', () => '"a" '.repeat(4_000_000), PLAN, /not valid JSON: line 1/],
  ['a list of 8 million lines', () => 'a\n'.repeat(8 * MEBI), EACH, /over 100,000 steps/],
] as const) {
  test(`${input} is refused by name under a heap of 256 MB`, (t) => {
    const site = createSite(t);
    site.write('input', content());
    const { status, stderr } = site.run('handoff-runtime', [...args], SMALL_HEAP);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  });
}
