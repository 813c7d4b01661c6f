import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KEPT_ANSWERS, PAGE_BYTES, Pages } from '../../tools/mcp/server/pages.ts';
import { createDesk } from '../review/desk.ts';
import type { ClaudeLog } from '../support/claude-log.ts';
import { connect, cursorIn, storeSession } from './client.ts';

const work = (log: ClaudeLog) => {
  log.user('Multiply by the count. Never touch "handoff list" or --all.');
  log.edit('cart.js');
  log.bash('npm test', 0, '# pass 3\n# fail 0');
  log.say('Done.');
};

test('every tool reads a session that was never captured', async (t) => {
  const { sandbox } = createDesk(t);
  const { call } = await connect(t, sandbox);
  const fresh = (id: string) => storeSession(sandbox, id, work) && { id };

  assert.match(await call('get_brief', fresh('brief-1')), /Never touch "handoff list" or --all\./);
  assert.match(await call('get_turns', { ...fresh('turns-1'), talk: true, last: 1, user: null }), /Done\./);
  assert.match(await call('get_continuation', fresh('continue-1')), /\+.*item\.price \* item\.count/);
  assert.equal(await call('gate_session', fresh('gate-1')), 'PASS gate-1');
  assert.match(await call('gate_session', { id: 'gate', require: ['test', 'lint'] }), /^FAIL gate-1\n- .*lint/);
  fresh('search-1');
  assert.match(await call('list_sessions'), /^search-1 +claude-code .* no +Multiply/m);
  assert.match(await call('find_sessions', { words: '--all multiplying' }), /^search-1 .*\n {2}#1 user: Multiply/m);
  assert.match(await call('search_sessions', { words: '--all multiply' }), /^search-1 +#1 +user +Multiply/m);
  assert.match(await call('list_sessions', { limit: 2 }), /^ID.*\n.*\n.*\n\nThere may be older ones: raise "limit"\.$/);
});

test('a session that has grown is read as it is now', async (t) => {
  const { sandbox } = createDesk(t);
  const { call } = await connect(t, sandbox);
  storeSession(sandbox, 'grows', work);
  assert.equal(await call('gate_session', { id: 'grows' }), 'PASS grows');
  storeSession(sandbox, 'grows', (log) => {
    work(log);
    log.edit('cart.js');
  });
  assert.match(await call('gate_session', { id: 'grows' }), /^FAIL/);
});

test('errors name tools and arguments, not commands and flags', async (t) => {
  const { sandbox } = createDesk(t);
  const { refused } = await connect(t, sandbox);
  storeSession(sandbox, 'one', work);
  await refused(/^No session or handoff "nine"\. list_sessions with "all"/, 'get_brief', { id: 'nine' });
  await refused(/"id" is missing/, 'get_brief');
  await refused(/Unknown key "max_bytes"\..*maxBytes/, 'get_brief', { id: 'one', max_bytes: 2000 });
  await refused(/"maxBytes" must be at least 1000/, 'get_brief', { id: 'one', maxBytes: 5 });
  await refused(/^"turns" must be .* but got "--x"/, 'get_turns', { id: 'one', turns: '--x' });
  await refused(/^Choose the turns/, 'get_turns', { id: 'one' });
  await refused(/^"require" takes test, lint/, 'gate_session', { id: 'one', require: ['vibes'] });
  await refused(/^Unknown ref "next"/, 'review_start', { base: 'next' });
  await refused(/"reopen" must be of type array/, 'review_fail', { round: 1, reopen: 'F-1' });
  await refused(/^This repository has no review\. review_start begins one\.$/, 'review_status');
});

test('the pages of a long answer are bounded, and add up to what the command prints', async (t) => {
  const { sandbox } = createDesk(t);
  storeSession(sandbox, 'long', (log) => {
    for (let turn = 0; turn < 12; turn++) log.user(`Part ${turn}\n${'größer 😀 '.repeat(turn * 60)}`);
    log.user('ü😀 '.repeat(4000));
  });
  const { pages, refused } = await connect(t, sandbox);
  const read = await pages('get_turns', { id: 'long', user: true });
  assert.ok(read.length > 3);
  for (const page of read) assert.ok(Buffer.byteLength(page) <= PAGE_BYTES && page.isWellFormed());
  assert.equal(read.join(''), sandbox.run('handoff', ['show', 'long', '--user']).stdout.trimEnd());
  await refused(/^No page has this cursor/, 'read_more', { cursor: '../1' });
});

test('a huge selection is cut, and says so', async (t) => {
  const { sandbox } = createDesk(t);
  storeSession(sandbox, 'huge', (log) => {
    for (let turn = 0; turn < 400; turn++) log.user(`${turn} ${'word '.repeat(1200)}`);
  });
  const read = await (await connect(t, sandbox)).pages('get_turns', { id: 'huge', user: true });
  assert.match(read.at(-1) ?? '', /\[Cut after 2,000,000 bytes\. Ask for less at a time\.\]$/);
});

test('only the latest long answers are kept', () => {
  const pages = new Pages();
  const long = { text: 'x'.repeat(PAGE_BYTES + 1), isError: false };
  const cursors = Array.from({ length: KEPT_ANSWERS + 1 }, () => cursorIn(pages.first(long).text));
  assert.equal(pages.next(cursors[0]).isError, true);
  assert.deepEqual(pages.next(cursors[1]), { text: 'x\n[Page 2 of 2: the end.]', isError: false });
});
