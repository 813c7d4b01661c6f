import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { retryTime } from '../../../tools/handoff/relay/leg/conclude.ts';
import { listRelays, relaysOfHandoff } from '../../../tools/handoff/relay/relay.ts';
import { findHome } from '../../../tools/lib/handoff-root.ts';
import { blockQuote } from '../../../tools/lib/text/markdown.ts';
import { NEEDS_SCRIPT, promptBehind, RULE, timesIn } from '../project.ts';
import { createTrack, legsOf, QUOTA, quotaUntil, TASK } from './track.ts';

const DONE = { say: 'Done.' };
const FULL = 'Prompt is too long';
const HOUR_MS = 3_600_000;

test('at a used-up quota the next agent takes over, and the account gives legs, changes and checks', (t) => {
  const track = createTrack(
    t,
    { write: { 'rate.js': '1' }, run: { 'npm run lint': 0 }, error: QUOTA },
    { write: { 'tax.js': '2' }, run: { 'npm test': 0 }, say: 'The helper is in. Want me to commit it?' },
  );
  track.write('mine.txt', 'Uncommitted before the relay.');

  const { status, stdout, stderr } = track.relay('a,b');

  assert.equal(status, 0, stderr);
  assert.match(
    stderr,
    /Leg 1: claude-code:a starts\.\nLeg 1: usage limit; 1 file changed\.\nLeg 2: claude-code:b takes over/,
  );
  assert.match(stdout, /Changes\n {2}added +rate\.js\n {2}modified +tax\.js\n\n/);
  assert.match(stdout, /passed {2}npm run lint \(leg 1; files changed since\)\n {2}passed {2}npm test \(leg 2\)/);
  const [first, second] = track.starts();
  assert.ok(first.message.startsWith(TASK.replace('@', '\\@')));
  assert.match(second.message, new RegExp(`^\\[handoff-continue from=${first.sessionId} .*A usage limit stopped`, 's'));
  assert.equal(track.succeed('show', second.sessionId, '--json').json().goal, TASK);

  const relay = track.status();
  assert.deepEqual(legsOf(relay), ['a start quota', 'b limit finished']);
  assert.deepEqual(
    relay.legs.map(({ from, handoff }) => [from, handoff]),
    [
      [null, first.sessionId],
      [first.sessionId, second.sessionId],
    ],
  );
  const home = findHome(track.surroundings);
  assert.deepEqual(
    [listRelays(home), relaysOfHandoff(home, first.sessionId), relaysOfHandoff(home, 'aaaa')],
    [[relay], [relay], []],
  );
  assert.deepEqual([track.status(first.sessionId.slice(0, 12)), track.status(relay.id.slice(6, 12))], [relay, relay]);
});

test("an agent has its own settings' rights, and more only with --allow-edits", (t) => {
  const track = createTrack(t, { write: { 'a.js': '' }, isRefused: true, say: 'I could not write it.' }, DONE);

  const refused = track.relay('a');

  assert.equal(refused.status, 6);
  assert.match(refused.stdout, /no edit went through.*Add --allow-edits/s);
  assert.equal(track.resume('--allow-edits').status, 0);
  const rights = track.starts().map(({ args }) => args.filter((arg) => /^--.*permission|acceptEdits/.test(arg)));
  assert.deepEqual(rights, [[], ['--permission-mode', 'acceptEdits']]);
});

test('what cannot work is refused before anything starts', (t) => {
  const track = createTrack(t, DONE);
  const task = ['--prompt', 'Go', '--headless'];
  for (const [words, status, message] of [
    [['--agents', 'claude,codex', ...task], 1, /Codex is not installed/],
    [['--agents', 'claude,codex', ...task, '--dry-run'], 1, /Codex is not installed/],
    [['--agents', 'claude,cursor', ...task], 2, /cannot be started/],
    [['--agents', 'claude,clade', ...task], 2, /Unknown harness "clade"/],
    [['--agents', 'claude,', ...task], 2, /HARNESS:MODEL/],
    [['--agents', 'claude:--yolo', ...task], 2, /not a model's name/],
    [['--agents', 'claude', '--prompt', 'Go'], 2, /Give --headless/],
    [['--agents', 'claude', '--prompt', ' ', '--headless'], 2, /empty/],
    [['--agents', 'claude', '--prompt', 'x'.repeat(64_001), '--headless'], 2, /64,001 bytes/],
    [['--agents', 'claude', ...task, '--from', 'aaaa'], 2, /either/],
    [['--agents', 'claude', ...task, '--require', 'test'], 2, /needs --until-gate/],
    [['--agents', 'claude', '--from', 'zzzz', '--headless'], 4, /No session or handoff/],
    [['--status', '--wait'], 2, /--wait does not go with --status/],
    [['--resume'], 4, /No relay has run/],
  ] as const) {
    const run = track.run('handoff', ['relay', ...words]);
    assert.deepEqual([run.status, message.test(run.stderr)], [status, true], run.stderr);
  }
  const nested = track.run('handoff', track.wordsFor('a', ['--headless']), { env: { HANDOFF_RELAY: 'relay-1' } });
  assert.match(nested.stderr, /a leg cannot run a relay/);

  assert.match(track.relay('a,b', '--dry-run').stdout, /claude-code:a, then claude-code:b.*--model=a.*Never touch/s);
  assert.deepEqual([track.starts(), fs.existsSync(path.join(track.root, 'relays'))], [[], false]);
});

test('a passing fault is retried in the same leg and session, and a full context goes on in a fresh one', (t) => {
  const track = createTrack(
    t,
    { write: { 'a.js': '' }, error: 'API Error: 529 Overloaded' },
    { write: { 'b.js': '' }, error: FULL },
    DONE,
  );

  const relay = track.relay('a,b', '--max-legs', '2', '--json').json();

  assert.deepEqual(legsOf(relay), ['a start context', 'a context finished']);
  assert.deepEqual([relay.legs[0].retries, relay.legs[0].changes.files.length], [1, 2]);
  const [first, retry, fresh] = track.starts();
  assert.deepEqual([retry.sessionId, retry.isResumed, fresh.isResumed], [first.sessionId, true, false]);
  assert.ok(retry.at - first.at >= 2000, 'It did not pause.');
  const { prompts } = track.succeed('show', first.sessionId, '--json').json();
  assert.deepEqual(
    prompts.map(({ text }) => text),
    [TASK],
  );
});

test('the pauses grow, follow a stated time, and come to an end', () => {
  const pauses = [1, 2, 3, 4, 5, 6].map((attempt) => retryTime({ outcome: 'throttled' }, attempt, undefined, 0));
  assert.deepEqual(pauses, [2_000, 6_000, 20_000, 60_000, 180_000, undefined]);
  assert.equal(retryTime({ outcome: 'overloaded' }, 1, 45_000, 0), 45_000);
  assert.equal(retryTime({ outcome: 'quota' }, 1, 45_000, 0), undefined);
});

test('a rate limit of hours is not sat out, and an agent that did nothing is passed over in the chain', (t) => {
  const track = createTrack(t, { error: 'API Error: 429 Rate limit. Please try again in 3h.' }, DONE);
  const relay = track.relay('a,b', '--from', 'aaaa', '--json').json();
  assert.deepEqual(legsOf(relay), ['a start throttled', 'b limit finished']);
  assert.deepEqual(
    relay.legs.map(({ from }) => from),
    ['aaaa', 'aaaa'],
  );
  assert.ok(track.starts()[1].message.includes(RULE));
});

test('any other failure stops it, and no other agent sees the work', (t) => {
  const track = createTrack(t, { error: 'API Error: 401 Invalid key' }, DONE);
  const { status, stdout } = track.relay('a,b');
  assert.equal(status, 1);
  assert.match(stdout, /failed\. claude-code:a failed\..*> API Error: 401 Invalid key/s);
  assert.equal(track.starts().length, 1);
  assert.deepEqual(legsOf(track.resume('--json').json()), ['a start failed', 'a resume finished']);
});

test("a question stops it, and the answer goes on as the user's words", (t) => {
  const track = createTrack(
    t,
    { say: 'Which rate applies, 7% or 19%?' },
    { write: { 'a.js': '' }, error: QUOTA },
    DONE,
  );

  const asked = track.relay('a,b', '--until-gate');

  assert.equal(asked.status, 6);
  assert.match(asked.stdout, /> Which rate applies.*--resume relay-\w+ --prompt "YOUR ANSWER"/s);
  track.resume('--prompt', 'Take 19%, as @tax.md says.', '--max-legs', '3');
  const [, answered, next] = track.starts();
  const { prompts } = track.succeed('show', answered.sessionId, '--json').json();
  assert.deepEqual(
    prompts.map(({ text }) => text),
    [TASK, 'Take 19%, as @tax.md says.'],
  );
  assert.equal(timesIn(next.message, 'Take 19%'), 1);
});

test('when all are limited it stops and names the earliest reset, or with --wait sleeps until then', (t) => {
  const later = { write: { 'a.js': '' }, error: quotaUntil(Date.now() + 5 * HOUR_MS) };
  const stopping = createTrack(t, later, { error: quotaUntil(Date.now() + HOUR_MS) }, { error: QUOTA });
  const stopped = stopping.relay('a,b,c');
  assert.equal(stopped.status, 6);
  assert.match(stopped.stdout, /The earliest reset is claude-code:b's, at 20.*--wait/s);

  const waiting = createTrack(t, later, { error: `${QUOTA}. Try again in 2s.` }, DONE);
  const relay = waiting.relay('a,b', '--wait', '--json').json();
  assert.deepEqual(legsOf(relay), ['a start quota', 'b limit quota', 'b reset finished']);
  assert.ok(waiting.starts()[2].at >= Date.parse(relay.legs[1].resetsAt));

  const unstated = createTrack(t, { error: QUOTA }, DONE);
  assert.match(unstated.relay('a', '--wait').stdout, /None stated a reset/);
  assert.equal(unstated.resume().status, 0);
});

test("--until-gate sends an agent back with the gate's reasons, which are not the user's words", (t) => {
  const track = createTrack(
    t,
    { write: { 'a.js': '1' }, run: { 'npm test': 1 }, ...DONE },
    { write: { 'a.js': '2' }, run: { 'npm test': 0 }, ...DONE },
  );
  const run = track.relay('a,b', '--until-gate', '--json');
  assert.deepEqual([run.status, run.json().reason], [0, 'gate_passed']);
  const [first, second] = track.starts();
  assert.equal(second.sessionId, first.sessionId);
  assert.match(second.message, /data, not the user's words:\n> - The last observed run of `npm test` failed/);
  assert.equal(track.succeed('show', first.sessionId, '--json').json().currentTask, TASK);
});

test('a test that one agent left failing is not settled by the lint of the next', (t) => {
  const track = createTrack(
    t,
    { write: { 'a.js': '1' }, run: { 'npm test': 1 }, error: QUOTA },
    { run: { 'npm run lint': 0 }, ...DONE },
    { run: { 'npm test': 0 }, ...DONE },
  );
  const { legs } = track.relay('a,b', '--until-gate', '--json').json();
  assert.deepEqual(
    legs.map(({ gate }) => gate?.reasons.map(({ code }) => code)),
    [undefined, ['required_check_missing'], []],
  );
});

test('it stops when a leg changes nothing, and at --max-legs', (t) => {
  const failing = (content: string) => ({ write: { 'a.js': content }, run: { 'npm test': 1 }, ...DONE });
  const stuck = createTrack(t, failing('1'), failing('1')).relay('a', '--until-gate', '--json');
  assert.deepEqual([stuck.status, stuck.json().reason, stuck.json().legs.length], [6, 'no_progress', 2]);

  const full = createTrack(t, { error: FULL }, { error: FULL }).relay('a', '--json');
  assert.deepEqual([full.status, full.json().reason], [6, 'no_progress']);

  const busy = createTrack(t, failing('1'), failing('2')).relay('a', '--until-gate', '--max-legs', '2');
  assert.equal(busy.status, 6);
  assert.match(busy.stdout, /not done after 2 legs.*The gate's reasons\n {2}- The last observed.*--max-legs 4/s);
});

test('the gate never passes an agent that left no session', (t) => {
  const run = createTrack(t, { write: { 'a.js': '' }, leavesNoSession: true, ...DONE }).relay('a', '--until-gate');
  assert.deepEqual([run.status, /left no session for the gate/.test(run.stdout)], [1, true]);
});

test("the first agent's words stand whole in the fifth, once, even where no brief can hold them", (t) => {
  const long = Array.from(
    { length: 500 },
    (_, index) => `Module ${index} is owned by team ${index * 7} of @acme/shop.`,
  ).join('\n');
  for (const task of [TASK, long]) {
    const limited = [1, 2, 3, 4].map((leg) => ({ write: { [`${leg}.js`]: '' }, error: QUOTA }));
    const track = createTrack(t, ...limited, DONE);
    const words = ['relay', '--agents', 'claude:a,claude:b,claude:c,claude:d,claude', '--prompt', '-', '--headless'];
    assert.equal(track.run('handoff', words, { input: task }).status, 0);
    const fifth = track.starts()[4];
    assert.equal(timesIn(fifth.message.replaceAll('\\@', '@'), blockQuote(task)), 1);
    assert.equal(fifth.model, undefined);
    assert.deepEqual(
      track
        .succeed('show', fifth.sessionId, '--json')
        .json()
        .inherited.map(({ text }) => text),
      [task],
    );
  }
});

test('the rules of a long session all reach the agent, though its brief cuts some', (t) => {
  const rules = Array.from(
    { length: 150 },
    (_, index) => `Never touch table ${index}, ${'which another team owns and '.repeat(4)}ever.`,
  );
  const track = createTrack(t);
  track.addSession('long', (log) => {
    for (const rule of rules) {
      log.user(rule);
      log.say('Noted.');
    }
  });
  const usual = track.carryOn('long').stdout;
  assert.ok(rules.some((rule) => !usual.includes(rule)));
  const { prompt } = track.relay('a', '--from', 'long', '--dry-run', '--json').json();
  assert.deepEqual(
    rules.filter((rule) => timesIn(prompt, rule) !== 1),
    [],
  );
});

test('a secret in the task reaches neither the journal nor an agent', (t) => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const track = createTrack(t, { say: `Done with ${token}.` });
  const run = track.run('handoff', ['relay', '--agents', 'claude', '--headless', '--prompt', `Use ${token}`, '--json']);
  assert.match(run.stderr, /looks like a secret/);
  const journal = fs.readFileSync(track.fileOf(run.json().id, 'journal.jsonl'), 'utf8');
  assert.ok(![journal, run.stdout, track.starts()[0].message].join().includes(token));
});

test("outside a repository the changes are those on the sessions' record", (t) => {
  const track = createTrack(t, { write: { 'a.js': '' }, error: QUOTA }, { write: { 'b.js': '' }, ...DONE });
  const folder = path.dirname(track.write(path.join(track.folder, 'plain/note.txt'), ''));
  const { changes } = track.relay('a,b', '--cwd', folder, '--json').json();
  assert.deepEqual(
    changes.files.map((file) => file.path),
    ['a.js', 'b.js'],
  );
});

test('at a terminal each leg is the interface, and one key goes on in the next', { skip: NEEDS_SCRIPT }, (t) => {
  const acts = [{ write: { 'a.js': '' }, error: QUOTA }, DONE];
  const track = createTrack(t, ...acts);

  const { status, screen } = track.onTerminal(track.wordsFor('a,b', []), { input: '\n' });

  assert.equal(status, 0, screen);
  assert.match(screen, /Next, claude-code:b takes over\. Enter goes on, n stops\./);
  const [first, second] = track.starts();
  assert.ok(!first.args.includes('-p'));
  assert.equal(timesIn(promptBehind(second.args), 'Never touch the public API.'), 1);
  assert.equal(track.succeed('show', second.sessionId, '--json').json().goal, TASK);

  const declining = createTrack(t, ...acts);
  assert.equal(declining.onTerminal(declining.wordsFor('a,b', []), { input: 'n\n' }).status, 6);
  assert.deepEqual(legsOf(declining.resume('--headless', '--json').json()), ['a start quota', 'b limit finished']);

  const closing = createTrack(t, { write: { 'a.js': '' } });
  assert.match(closing.onTerminal(closing.wordsFor('a,b', [])).screen, /closed before the agent had finished/);
});
