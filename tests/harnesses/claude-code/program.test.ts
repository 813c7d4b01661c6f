import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { projectSlug } from '../../../tools/harnesses/claude-code/folders.ts';
import { program } from '../../../tools/harnesses/claude-code/program.ts';
import { writeSession } from '../../../tools/harnesses/claude-code/write-session.ts';
import { NATIVE_MESSAGES } from '../../support/native-session.ts';
import { createSandbox } from '../../support/sandbox.ts';

const outcomeOf = (output: unknown, exitCode = 0) =>
  program.readOutcome({ exitCode, stdout: JSON.stringify(output), stderr: '' });

test('is_error decides, not the subtype or the exit code', () => {
  const result = { type: 'result', subtype: 'success', session_id: 's', result: 'Text.' };
  assert.deepEqual(outcomeOf(result), { ok: true, sessionId: 's', text: 'Text.' });
  assert.deepEqual(outcomeOf([{ type: 'system' }, result]), { ok: true, sessionId: 's', text: 'Text.' });
  assert.deepEqual(outcomeOf({ ...result, is_error: true }), { ok: false, sessionId: 's', error: 'Text.' });
  assert.equal(outcomeOf(result, 1).ok, false);
  assert.equal(outcomeOf({ type: 'system' }).ok, false);
});

test("a locked-down run keeps the user's way to the model, and none of their hooks or rules", (t) => {
  const sandbox = createSandbox(t);
  const kept = { apiKeyHelper: 'get-key', env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' } };
  const settings = { ...kept, hooks: { Stop: [] }, permissions: { allow: ['Bash'] } };
  sandbox.write(path.join(sandbox.home, '.claude/settings.json'), `\ufeff${JSON.stringify(settings)}`);

  const request = { surroundings: sandbox.surroundings, scratch: '/scratch', prompt: 'Review.' };
  const { args, files = {} } = program.headless({ ...request, access: 'read-only' });

  assert.match(args.join(' '), /--restricted --strict-mcp-config --tools Read,Grep,Glob --permission-mode dontAsk/);
  assert.deepEqual(JSON.parse(files[args[args.indexOf('--settings') + 1] ?? ''] ?? ''), kept);
});

test('a native session is one chain, in which each call is answered by the very next row', (t) => {
  const sandbox = createSandbox(t);
  const link = path.join(sandbox.folder, 'link');
  fs.symlinkSync(sandbox.cwd, link);
  const session = { cwd: link, title: 'Half an emoji: \ud83d', messages: NATIVE_MESSAGES };

  const { sessionId } = writeSession(session, sandbox.surroundings);

  const file = path.join(sandbox.home, '.claude/projects', projectSlug(sandbox.cwd), `${sessionId}.jsonl`);
  const rows = fs
    .readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.deepEqual(rows.pop(), { type: 'custom-title', customTitle: 'Half an emoji: \ufffd', sessionId });
  assert.equal(rows.length, 9);
  for (const [index, { message, ...row }] of rows.entries()) {
    assert.deepEqual([row.parentUuid, row.sessionId, row.cwd], [rows[index - 1]?.uuid ?? null, sessionId, sandbox.cwd]);
    if (row.type !== 'assistant') continue;
    assert.ok(message.id && message.type === 'message' && message.stop_reason && message.usage);
    const [block] = message.content;
    if (block.type !== 'tool_use') continue;
    const [result] = rows[index + 1].message.content;
    assert.deepEqual([result.tool_use_id, result.is_error, result.content !== ''], [block.id, block.id === 'c1', true]);
  }
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
  assert.notEqual(writeSession(session, sandbox.surroundings).sessionId, sessionId);
});

test("a project's folder name is cut and hashed past 200 characters", () => {
  assert.equal(projectSlug('C:\\a.b c/日🙂'), 'C--a-b-c----');
  assert.equal(projectSlug(`/${'a'.repeat(199)}`), `-${'a'.repeat(199)}`);
  assert.equal(projectSlug(`/${'a'.repeat(200)}`), `-${'a'.repeat(199)}-b6ymvl`);
});
