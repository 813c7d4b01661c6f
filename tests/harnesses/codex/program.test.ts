import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { program } from '../../../tools/harnesses/codex/program.ts';
import { writeSession } from '../../../tools/harnesses/codex/write-session.ts';
import { NATIVE_MESSAGES } from '../../support/native-session.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { readStoredSessions, textsOf } from '../../support/stored-sessions.ts';

const STARTED = { type: 'thread.started', thread_id: 't' };
const says = (text: string) => ({ type: 'item.completed', item: { type: 'agent_message', text } });
const outcomeOf = (exitCode: number, ...events: object[]) =>
  program.readOutcome({
    exitCode,
    stdout: [STARTED, ...events].map((one) => JSON.stringify(one)).join('\n'),
    stderr: '',
  });

test('only a completed turn is a success, and its last message is the answer', () => {
  const retry = { type: 'error', message: 'Reconnecting' };
  const failed = { type: 'turn.failed', error: { message: 'Limit.' } };
  assert.deepEqual(outcomeOf(0, says('First.'), retry, says('Last.'), { type: 'turn.completed' }), {
    ok: true,
    sessionId: 't',
    text: 'Last.',
  });
  assert.deepEqual(outcomeOf(1, retry, failed), { ok: false, sessionId: 't', error: 'Limit.' });
  assert.equal(outcomeOf(0, says('Cut short.')).ok, false);
});

test("a locked-down run switches off each of the user's MCP servers, however it is written", (t) => {
  const sandbox = createSandbox(t);
  const config = `\ufeffmcp_servers.dotted.command = "a"
    notes = """
    [mcp_servers.in_a_string]
    """
    # [mcp_servers.commented]
    [mcp_servers.plain]
    args = [
      ["nested"],
    ]
    [mcp_servers.plain.env]
    [ mcp_servers."with.dot" ]
    [mcp_servers]
    inline = { command = "b" }
    [profiles.other]
    model = "m"`;
  sandbox.write(path.join(sandbox.home, '.codex/config.toml'), config.replaceAll('\n', '\r\n'));

  const request = { surroundings: sandbox.surroundings, scratch: '/scratch', prompt: 'Review.', resume: 't' };
  const { args } = program.headless({ ...request, access: 'read-only' });

  const off = ['dotted', 'plain', 'with.dot', 'inline'].map((name) => `'${name}'={enabled=false}`);
  assert.ok(args.includes(`mcp_servers={${off.join(',')}}`), args.join(' '));
  assert.match(args.join(' '), /-s read-only -c approval_policy=never --ignore-rules --disable hooks .* resume t -$/);
});

test('only the names of installed skills are escaped', (t) => {
  const sandbox = createSandbox(t);
  sandbox.write(path.join(sandbox.home, '.agents/skills/folder/SKILL.md'), '---\nname: "deploy"\n---\n');
  sandbox.write('.codex/skills/lint-all/SKILL.md', '---\ndescription: Lints.\n---\n');
  const surroundings = { ...sandbox.surroundings, cwd: path.join(sandbox.cwd, 'src') };
  assert.equal(
    program.neutralise('$deploy, $lint-all, $deployed $HOME @file', surroundings),
    '$\\deploy, $\\lint-all, $deployed $HOME @file',
  );
});

test('a native session starts with its meta, names no provider, and lists under its title', async (t) => {
  const sandbox = createSandbox(t);
  // The index's last row was cut short, as by a crash.
  sandbox.write(path.join(sandbox.home, '.codex/session_index.jsonl'), '{"id":"other","thread_na');

  const { sessionId } = writeSession(
    { cwd: sandbox.cwd, title: 'Rounding', messages: NATIVE_MESSAGES },
    sandbox.surroundings,
  );

  const [session] = await readStoredSessions('codex', sandbox.surroundings);
  assert.ok(session);
  const { location } = session.stored;
  assert.match(
    location,
    new RegExp(String.raw`sessions/(\d{4})/(\d\d)/(\d\d)/rollout-\1-\2-\3T\d\d-\d\d-\d\d-${sessionId}\.jsonl$`),
  );
  const [meta, first] = fs
    .readFileSync(location, 'utf8')
    .split('\n', 2)
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    [meta.type, meta.payload.model_provider, first.payload.type],
    ['session_meta', undefined, 'user_message'],
  );
  assert.match(meta.timestamp, /^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
  assert.deepEqual([session.id, session.cwd, session.title], [sessionId, sandbox.cwd, 'Rounding']);
  assert.equal(textsOf(session.turns, 'prompt').length, 2);
  assert.deepEqual(textsOf(session.turns, 'result'), ['The call failed.\n2 red', '']);
});
