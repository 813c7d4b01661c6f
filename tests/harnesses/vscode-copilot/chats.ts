// Made-up chats, in the shapes that VS Code stores.
import path from 'node:path';
import type { TestContext } from 'node:test';
import { createSandbox } from '../../support/sandbox.ts';
import { readSessions } from '../families/vscode/sessions.ts';

export const START = Date.parse('2026-03-01T10:00:00Z');

export const uri = (file: string) => ({ $mid: 1, scheme: 'file', path: file });
export const say = (value: string) => ({ value, supportHtml: false });
export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

let calls = 0;

export function tool(toolId: string, fields = {}) {
  const toolCallId = `shown-${++calls}`;
  return {
    kind: 'toolInvocationSerialized',
    toolId,
    toolCallId,
    isConfirmed: { type: 1 },
    isComplete: true,
    ...fields,
  };
}

export function terminal(command: string, exitCode: number | undefined, text = '', data = {}, fields = {}) {
  const ran = { terminalCommandState: { exitCode }, terminalCommandOutput: { text } };
  const toolSpecificData = { kind: 'terminal', commandLine: { original: command }, language: 'sh', ...ran, ...data };
  return tool('run_in_terminal', { toolSpecificData, ...fields });
}

export function edit(file: string) {
  const group = { kind: 'textEditGroup', uri: uri(file), edits: [[{ text: 'x' }]], done: true };
  return [
    say('\n```\n'),
    { kind: 'undoStop' },
    { kind: 'codeblockUri', uri: uri(file), isEdit: true },
    group,
    say('\n```\n'),
  ];
}

/** A `result` with a round for each `[name, input, output]`. */
export function modelCalls(made, metadata = {}) {
  const idOf = (index) => `call${index}__vscode-17`;
  const toolCallRounds = made.map(([name, input], index) => ({
    id: `round${index}`,
    toolCalls: [{ id: idOf(index), name, arguments: JSON.stringify(input) }],
  }));
  const told = (text) => ({ content: [{ value: { node: { children: [{ children: [{ text }] }] } } }] });
  const toolCallResults = Object.fromEntries(made.map(([, , output], index) => [idOf(index), told(output)]));
  return { result: { metadata: { toolCallRounds, toolCallResults, ...metadata } } };
}

export function request(text: string, response = [say('Done.')], fields = {}) {
  const message = { text, parts: [{ kind: 'text', text }] };
  const modelState = { value: 1, completedAt: START + 5000 };
  return { timestamp: START, modelId: 'copilot/gpt-5', message, response: response.flat(), modelState, ...fields };
}

export function chat(requests, fields = {}) {
  return { version: 3, sessionId: 'aaaa', responderUsername: 'GitHub Copilot', requests, ...fields };
}

export function createEditor(t: TestContext, workspace: object = { folder: 'file:///shop' }) {
  const sandbox = createSandbox(t);
  const storage = path.join(sandbox.home, '.config/Code/User/workspaceStorage/one');
  sandbox.write(path.join(storage, 'workspace.json'), JSON.stringify(workspace));
  const save = (name: string, content: string) => sandbox.write(path.join(storage, 'chatSessions', name), content);
  const sessions = () => readSessions('vscode-copilot', sandbox);
  const readLog = async (rows) => {
    save('aaaa.jsonl', jsonLines(rows));
    return (await sessions())[0];
  };
  return {
    ...sandbox,
    storage,
    save,
    sessions,
    readLog,
    read: (...requests) => readLog([{ kind: 0, v: chat(requests) }]),
  };
}
