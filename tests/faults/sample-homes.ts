// For each harness, home folders with its sessions in every form that it stores.
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import * as aider from '../harnesses/aider/history.ts';
import * as antigravity from '../harnesses/antigravity/log.ts';
import * as cursor from '../harnesses/cursor/chats.ts';
import * as cursorCli from '../harnesses/cursor/cli-messages.ts';
import * as kiro from '../harnesses/kiro/records.ts';
import { writeDatabase, writeEditorStores } from '../harnesses/kiro/stores.ts';
import * as vscode from '../harnesses/vscode-copilot/chats.ts';
import { jsonLines } from '../support/claude-log.ts';
import { runSql } from '../support/database.ts';
import { copySampleStore } from '../support/sample-store.ts';
import { createSandbox, findSystemProgram, fixture, type Sandbox } from '../support/sandbox.ts';

type CreateHome = (t: TestContext) => Sandbox;

export const needsPrograms = { skip: !['sqlite3', 'zstd'].every(findSystemProgram) && 'needs sqlite3 and zstd' };

const filled =
  (fill: (sandbox: Sandbox, put: (name: string, content: string) => void) => void): CreateHome =>
  (t) => {
    const sandbox = createSandbox(t);
    sandbox.provide('sqlite3', 'zstd');
    fill(sandbox, (name, content) => sandbox.write(path.join(sandbox.home, name), content));
    return sandbox;
  };

const recorded = (name: string) =>
  filled(({ home }) => {
    copySampleStore(name, home);
    fs.rmSync(path.join(home, 'expected.json'));
  });

const MADE_UP: Record<string, CreateHome> = {
  'copilot-cli': filled(({ home }) => {
    fs.cpSync(fixture('copilot-cli/.copilot'), path.join(home, '.copilot'), { recursive: true });
    const { sessions } = JSON.parse(fs.readFileSync(fixture('copilot-cli/expected.json'), 'utf8'));
    const todos = fs.readFileSync(fixture('copilot-cli/session.sql'), 'utf8');
    runSql(path.join(home, '.copilot/session-state', sessions[0].id, 'session.db'), todos);
  }),

  aider: filled(({ git, write }) => {
    const { start, user, reply, program, FIX, CTRL_C } = aider;
    git(['init', '--quiet']);
    const later = [
      user('/run npm test'),
      program('1 failing'),
      user('Add a changelog.'),
      reply('Add'),
      program(...CTRL_C),
    ];
    write(
      '.aider.chat.history.md',
      [start('2026-03-01 10:00:00'), FIX, start('2026-03-02 09:30:00'), ...later].join(''),
    );
  }),

  antigravity: filled((_, put) => {
    const { user, reply, calls, command, result, write, message, numbered, FAILED } = antigravity;
    const steps = [user('Fix it.'), ...write('/shop/a.js', 'a'), calls(command('npm test'))];
    const log = jsonLines(numbered([...steps, result('RUN_COMMAND', FAILED), message('a', 'Ended.'), reply('Fixed.')]));
    put('.gemini/antigravity-cli/brain/a/.system_generated/logs/transcript_full.jsonl', log);
    put('.gemini/antigravity-cli/brain/a/task.md', '- [x] Read\n- [ ] Fix\n');
    put('.gemini/antigravity-cli/history.jsonl', jsonLines([{ conversationId: 'a', workspace: '/shop' }]));
    put('.gemini/antigravity/brain/b/.system_generated/logs/transcript.jsonl', log);
  }),

  kiro: filled((sandbox, put) => {
    const { prompt, reply, toolUse, event } = kiro;
    writeDatabase(sandbox);
    writeEditorStores(sandbox);
    const entries = [
      prompt('Fix it.'),
      ...toolUse('write', { command: 'create', path: 'a.js' }, 'Created.'),
      ...toolUse('todo_list', { command: 'create', tasks: [{ task_description: 'Round' }] }, 'Done.'),
      ...toolUse('shell', { command: 'npm test' }, { exit_status: 'exit status: 1', stdout: 'not ok' }),
      reply('It fails.'),
    ];
    const events = [
      event('user', { content: 'Fix it.' }),
      event('tool_call', { toolCallId: 'a', toolName: 'execute_bash', args: { command: 'npm test' } }),
      event('tool_result', { toolCallId: 'a', content: 'ok', success: true }),
      event('user', { content: 'Undo it.' }, 'second'),
      event('tombstone', { kind: 'checkpoint_revert', effectiveFromMessageId: 'second' }),
      event('assistant', { content: 'Done.' }),
      event('turn_end', { stopReason: 'cancelled' }),
    ];
    put('.kiro/sessions/cli/two.jsonl', jsonLines(entries));
    put('.kiro/sessions/cli/two.json', JSON.stringify({ cwd: '/shop', title: 'Second' }));
    put('.kiro/sessions/w/sess_3/messages.jsonl', jsonLines(events));
    put('.kiro/sessions/w/sess_3/session.json', JSON.stringify({ workspacePaths: ['/shop'], title: 'Third' }));
  }),

  cursor(t) {
    const { user, said, tool, chatRows } = cursor;
    const { asked, reply, ran, used, line, OPENING } = cursorCli;
    const site = cursor.createCursor(t);
    const bubbles = [
      user('Fix it.', { images: [{}] }),
      tool('search_replace', { relativeWorkspacePath: 'a.js' }),
      tool('todo_write', { todos: [{ id: '1', content: 'Round', status: 'pending' }] }),
      tool('run_terminal_cmd', { command: 'npm test' }, { output: '1 failing', exitCodeV2: 1 }),
      said('It fails.', { thinking: { text: 'Hm.' } }),
    ];
    site.put(chatRows('editor', bubbles, { name: 'Rounding', queueItems: [{ query: 'Then push.' }] }));
    site.write(path.join(site.userFolder, 'workspaceStorage/one/workspace.json'), '{"folder":"file:///shop"}');
    const work = [
      asked('Fix it.'),
      ...used('StrReplace', { path: '/shop/a.js' }, 'Done.'),
      ...ran('npm test', 1, 'no\n'),
    ];
    site.saveCliChat('cli', [...OPENING, ...work, reply('It fails.')], { archived: [asked('Never push.')] });
    site.saveTranscript('plain', [
      ...[asked('Why?'), reply('So.')].map(line),
      { type: 'turn_ended', status: 'success' },
    ]);
    return site;
  },

  'vscode-copilot'(t) {
    const { chat, request, say, edit, terminal, modelCalls } = vscode;
    const editor = vscode.createEditor(t);
    const told = modelCalls([['run_in_terminal', { command: 'npm test' }, '1 failing']]);
    const work = request('Fix it.', [edit('/shop/a.js'), terminal('npm test', 1, '1 failing'), say('It fails.')], told);
    const changes = [
      { kind: 0, v: chat([work]) },
      { kind: 2, k: ['requests'], v: [request('Go on.', [])] },
      { kind: 2, k: ['requests', 1, 'response'], v: [say('Fixed.')], i: 0 },
      { kind: 1, k: ['customTitle'], v: 'Rounding' },
      { kind: 3, k: ['requests', 1, 'modelId'] },
    ];
    editor.save('aaaa.jsonl', jsonLines(changes));
    editor.save('bbbb.json', JSON.stringify(chat([work], { sessionId: 'bbbb' }), null, 2));
    return editor;
  },
};

/** By the sample's name, which is the harness's, with a version where it has several. */
export function sampleHomesOf(harness: string): [name: string, create: CreateHome][] {
  const names = fs.readdirSync(fixture('stores')).filter((name) => name.replace(/-[\d.]+$/, '') === harness);
  return harness in MADE_UP ? [[harness, MADE_UP[harness]]] : names.map((name) => [name, recorded(name)]);
}
