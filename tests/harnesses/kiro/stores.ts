// Made-up stores, as Kiro's older engines write them.
import { databaseFile, editorFolders } from '../../../tools/harnesses/kiro/folders.ts';
import { sha256 } from '../../../tools/lib/seal/sha256.ts';
import { runSql } from '../../support/database.ts';
import type { Sandbox } from '../../support/sandbox.ts';

export const TOKEN = 'made-up-login-value';
export const PAGE_BYTES = 4096;

const exchange = (content: object, assistant: object) => ({
  user: { content },
  assistant,
  request_metadata: { stream_end_timestamp_ms: 1780000000000 },
});
const use = (id: string, name: string, args: object) => ({ ToolUse: { content: '', tool_uses: [{ id, name, args }] } });
const results = (tool_use_id: string, content: object) => ({
  tool_use_results: [{ tool_use_id, content: [content], status: 'Success' }],
});
const ROUND = [
  exchange({ Prompt: { prompt: 'Fix it.' } }, use('a', 'fs_write', { command: 'create', path: 'cart.js' })),
  exchange({ ToolUseResults: results('a', { Text: '' }) }, use('b', 'execute_bash', { command: 'npm test' })),
  exchange(
    { ToolUseResults: results('b', { Json: { exit_status: '1', stdout: 'not ok' } }) },
    use('c', 'fs_write', { path: 'test.js' }),
  ),
  exchange(
    { CancelledToolUses: { prompt: 'Leave the test alone.', ...results('c', { Text: 'Cancelled.' }) } },
    { Response: { content: 'I will.' } },
  ),
];

/** Gives the file. */
export function writeDatabase(sandbox: Sandbox) {
  sandbox.provide('sqlite3');
  const file = databaseFile(sandbox.surroundings);
  const value = (conversation_id: string, history: object[]) =>
    JSON.stringify({ conversation_id, history, latest_summary: ['So far.', {}], tools: { secret: TOKEN } });
  runSql(
    file,
    `PRAGMA page_size = ${PAGE_BYTES};
    CREATE TABLE auth_kv (key TEXT, value TEXT); INSERT INTO auth_kv VALUES ('token', '${TOKEN}');
    CREATE TABLE state (key TEXT, value TEXT); INSERT INTO state VALUES ('profile', '${TOKEN}');
    CREATE TABLE conversations (key TEXT, value TEXT);
    CREATE TABLE conversations_v2 (key TEXT, conversation_id TEXT, value TEXT, created_at INT, updated_at INT);
    INSERT INTO conversations VALUES ('/blog', '${value('old', ROUND)}'), ('/a', '${value('new', [])}'), ('/b', '{');
    INSERT INTO conversations_v2 VALUES ('${sandbox.cwd}', 'new', '${value('new', [...ROUND, ...ROUND])}', 1, 1780000000000);`,
  );
  return file;
}

/** The sessions `kept`, `lost`, whose run is gone, and `chat`. */
export function writeEditorStores({ write, surroundings }: Sandbox) {
  const [editor] = editorFolders(surroundings);
  const add = (name: string, value: object) => write(`${editor}/${name}`, JSON.stringify(value, null, 2));
  const hash = sha256('/shop').slice(0, 32);
  const session = (executionId: string) => ({
    workspaceDirectory: '/shop',
    history: [
      { message: { role: 'user', content: [{ type: 'text', text: 'Fix it.' }] } },
      { message: { role: 'assistant', content: 'On it.' }, executionId },
    ],
  });
  add('workspace-sessions/L3Nob3A_/sessions.json', []);
  add('workspace-sessions/L3Nob3A_/kept.json', session('run-1'));
  add('workspace-sessions/L3Nob3A_/lost.json', session('run-2'));
  add(`${hash}/runs/f00d`, {
    executionId: 'run-1',
    status: 'user-aborted',
    actions: [
      {
        actionId: 'a',
        actionType: 'replace',
        actionState: 'Rejected',
        input: { file: 'cart.js', originalContent: 'old' },
      },
      {
        actionId: 'b',
        actionType: 'runCommand',
        actionState: 'Success',
        input: { command: 'npm test' },
        output: { output: 'not ok', exitCode: 1 },
      },
      { actionType: 'say', output: { message: 'It fails.' } },
    ],
  });
  add(`${hash}/chat.chat`, {
    chat: [
      { role: 'human', content: '<identity>' },
      { role: 'bot', content: 'I will follow.' },
      { role: 'human', content: 'Why?' },
      { role: 'bot', content: 'Because.' },
    ],
  });
}
