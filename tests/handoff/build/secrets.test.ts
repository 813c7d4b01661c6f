import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { body } from '../../lib/redaction/forms.ts';
import { claudeLog, jsonLines } from '../../support/claude-log.ts';
import { commitFiles, initRepository } from '../../support/repository.ts';
import { createSandbox, type Sandbox } from '../../support/sandbox.ts';

const TOKEN = `ghp_${body(36)}`;

function filesWith(text: string, ...folders: string[]) {
  return folders
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, String(name))))
    .filter((file) => file.includes(text) || (fs.statSync(file).isFile() && fs.readFileSync(file).includes(text)))
    .map((file) => path.basename(file));
}

function succeed(sandbox: Sandbox, ...words: string[]) {
  const { status, stdout, stderr } = sandbox.run('handoff', words);
  assert.equal(status, 0, stderr);
  return stdout;
}

const setRules = (sandbox: Sandbox, key: string, ...patterns: string[]) =>
  succeed(sandbox, 'config', 'set', `redaction.${key}`, JSON.stringify(patterns));

function writeSession(sandbox: Sandbox, prompt: string) {
  const log = claudeLog('session-1', sandbox.cwd);
  log.user(prompt);
  log.say('Done.');
  return sandbox.write(path.join(sandbox.home, '.claude/projects/shop/session-1.jsonl'), log.text());
}

test('no field of a session is stored with its secret', (t) => {
  const sandbox = createSandbox(t);
  const place = { sessionId: TOKEN, cwd: `/work/${TOKEN}`, gitBranch: TOKEN, version: TOKEN };
  const call = { type: 'tool_use', id: TOKEN, name: `mcp__${TOKEN}`, input: { [TOKEN]: 'password:\thunter2' } };
  const result = { type: 'tool_result', tool_use_id: TOKEN, content: 'ok' };
  const records = [
    { type: 'user', uuid: 'a', parentUuid: null, message: { role: 'user', content: 'Deploy it' } },
    { type: 'assistant', uuid: 'b', parentUuid: 'a', message: { role: 'assistant', model: TOKEN, content: [call] } },
    { type: 'user', uuid: 'c', parentUuid: 'b', message: { role: 'user', content: [result] } },
    { type: TOKEN },
  ];
  succeed(
    sandbox,
    'build',
    '--source',
    sandbox.write('log.jsonl', jsonLines(records.map((one) => ({ ...place, ...one })))),
  );
  assert.deepEqual([...filesWith(TOKEN, sandbox.root), ...filesWith('hunter2', sandbox.root)], []);
  assert.ok(filesWith('mcp__[REDACTED:github-token]', sandbox.root).includes('timeline.jsonl'));
  succeed(sandbox, 'verify', '--all');
});

test("a step's name is redacted everywhere but in the plan that must run", (t) => {
  const sandbox = createSandbox(t);
  const plan = sandbox.write('plan.json', JSON.stringify({ steps: [{ id: `push ${TOKEN}`, command: ['false'] }] }));
  sandbox.provide('false');
  const { stdout, stderr } = sandbox.run('handoff-runtime', ['job', '--session', 'one', '--plan', plan, '--json']);
  assert.match(stdout, /push \[REDACTED:github-token\]/);
  assert.ok(!(stdout + stderr).includes(TOKEN));
  assert.deepEqual(filesWith(TOKEN, sandbox.state), ['plan.json']);
});

test('listings and stored handoffs follow a change of patterns and exceptions', (t) => {
  const sandbox = createSandbox(t);
  writeSession(sandbox, 'Use ACME-4711 with DB_PASSWORD=postgres');
  const assertShown = (text: string) => {
    succeed(sandbox, 'capture', '--all');
    for (const words of [['sessions'], ['list'], ['show', 'session-1', '--turns', '1']]) {
      assert.ok(succeed(sandbox, ...words, '--json').includes(text), `${words[0]} lacks ${text}`);
    }
  };
  assertShown('Use ACME-4711 with DB_PASSWORD=[REDACTED:password]');
  setRules(sandbox, 'patterns', '(?i)acme-\\d+');
  assertShown('Use [REDACTED:custom] with DB_PASSWORD=[REDACTED:password]');
  assert.deepEqual(filesWith('ACME-4711', sandbox.root), []);
  setRules(sandbox, 'exceptions', 'postgres');
  assertShown('Use [REDACTED:custom] with DB_PASSWORD=postgres');
  const { status, turns } = JSON.parse(succeed(sandbox, 'build', 'session-1', '--json'));
  assert.deepEqual({ status, turns }, { status: 'up-to-date', turns: 2 });
  succeed(sandbox, 'verify', '--all');
});

test('a new pattern reaches a handoff whose source is gone', (t) => {
  const sandbox = createSandbox(t);
  const source = writeSession(sandbox, 'Use ACME-4711');
  succeed(sandbox, 'build', 'session-1', '--goal', 'Retire ACME-4711');
  fs.rmSync(source);
  setRules(sandbox, 'patterns', 'ACME-\\d+');
  succeed(sandbox, 'capture', '--all');
  assert.deepEqual(filesWith('ACME-4711', sandbox.root), []);
  succeed(sandbox, 'verify', '--all');
});

test('a pattern that matches hashes, times and folders breaks neither a handoff nor a review', (t) => {
  const sandbox = createSandbox(t);
  setRules(sandbox, 'patterns', '[0-9a-f]{4,}', 'work', 'started|major');
  writeSession(sandbox, 'Use abc123');
  assert.match(succeed(sandbox, 'build', 'session-1', '--json'), /Use \[REDACTED:custom\]/);
  assert.match(succeed(sandbox, 'build', 'session-1', '--json'), /up-to-date/);
  succeed(sandbox, 'verify', '--all');

  initRepository(sandbox);
  commitFiles(sandbox, { 'work.js': 'export const a = 1;\n' });
  sandbox.write('work.js', 'export const a = "abc123";\n');
  succeed(sandbox, 'review', 'start', '--goal', 'Use abc123');
  const brief = succeed(sandbox, 'review', 'claim', '--as', 'reviewer');
  assert.match(brief, /const a = "\[REDACTED:custom\]"/);
  assert.ok(!brief.includes('abc123'));
});

test("a bad pattern is refused by its place, and a repository's is refused at all", (t) => {
  const sandbox = createSandbox(t);
  for (const [typed, cause] of [
    ['["ok-1", "acme-("]', /"redaction.patterns\[1\]" is not a regular expression: Unterminated group/],
    ['["a*"]', /matches the empty text/],
    ['["(\\\\w+\\\\s?)+="]', /repeats a repetition/],
    ['["acme-\\d+"]', /backslash in a path or a pattern must be doubled/],
  ] as const) {
    const { status, stderr } = sandbox.run('handoff', ['config', 'set', 'redaction.patterns', typed]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  const source = writeSession(sandbox, 'Hello');
  const own = JSON.parse(succeed(sandbox, 'config', '--json')).userConfig;
  sandbox.write(own, '{"redaction": {"exceptions": ["["]}}');
  assert.match(sandbox.run('handoff', ['read', source]).stderr, /"redaction.exceptions\[0\]" is not a regular/);
  succeed(sandbox, 'config', 'unset', 'redaction');

  sandbox.write('handoff.config.json', '{"redaction": {"exceptions": [".+"]}}');
  const { status, stderr } = sandbox.run('handoff', ['build', '--source', source]);
  assert.equal(status, 2);
  assert.match(stderr, /"redaction" cannot come from a project's files/);
});

test("a pattern's word boundary holds after an escaped line break", (t) => {
  const sandbox = createSandbox(t);
  setRules(sandbox, 'patterns', '\\bACME-\\d+');
  const source = writeSession(sandbox, JSON.stringify({ content: 'one\nACME-1\tACME-2' }));
  assert.ok(succeed(sandbox, 'read', source).includes('one\\n[REDACTED:custom]\\t[REDACTED:custom]'));
});
