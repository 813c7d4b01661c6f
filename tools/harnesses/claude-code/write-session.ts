import path from 'node:path';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import type { NativeMessage, NativeSession, NativeStep } from '../contract/program.ts';
import { realFolder } from '../launch/real-folder.ts';
import { writeSessionFile } from '../launch/session-file.ts';
import { configFolder, projectSlug } from './folders.ts';

interface Row {
  readonly type: 'user' | 'assistant';
  readonly message: object;
}

const NO_USAGE = { input_tokens: 0, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 0 };

/** One `parentUuid` chain from `null`: of rows that are not chained, only the last would reach the model. */
export function writeSession(session: NativeSession, surroundings: Surroundings): { sessionId: string } {
  const sessionId = nodeCrypto().randomUUID();
  const cwd = realFolder(session.cwd);
  const rows = session.messages.flatMap((message) => rowsOf(message, session.model));
  const uuids = rows.map(() => nodeCrypto().randomUUID());
  const start = Date.now() - rows.length;
  const chain = rows.map((row, index) => ({
    parentUuid: uuids[index - 1] ?? null,
    isSidechain: false,
    ...row,
    uuid: uuids[index],
    timestamp: new Date(start + index).toISOString(),
    userType: 'external',
    cwd,
    sessionId,
  }));
  const file = path.join(configFolder(surroundings), 'projects', projectSlug(cwd), `${sessionId}.jsonl`);
  writeSessionFile(file, [...chain, { type: 'custom-title', customTitle: session.title, sessionId }]);
  return { sessionId };
}

function rowsOf(message: NativeMessage, model: string | undefined): Row[] {
  if (message.role === 'user') return [userRow(message.text)];
  return message.steps.flatMap((step, index) => {
    const isLast = index === message.steps.length - 1;
    return step.type === 'text'
      ? [assistantRow({ type: 'text', text: step.text }, isLast ? 'end_turn' : 'tool_use', model)]
      : toolRows(step, model);
  });
}

function toolRows(step: Extract<NativeStep, { type: 'tool' }>, model: string | undefined): Row[] {
  const { callId, name, input, output, failed } = step;
  return [
    assistantRow({ type: 'tool_use', id: callId, name, input }, 'tool_use', model),
    // The API rejects an error result that is empty.
    userRow([{ type: 'tool_result', tool_use_id: callId, content: output || '(no output)', is_error: failed }]),
  ];
}

function userRow(content: string | object[]): Row {
  return { type: 'user', message: { role: 'user', content } };
}

function assistantRow(block: object, stopReason: string, model: string | undefined): Row {
  const id = `msg_${nodeCrypto().randomUUID().replaceAll('-', '')}`;
  const ending = { stop_reason: stopReason, stop_sequence: null, usage: NO_USAGE };
  return { type: 'assistant', message: { id, type: 'message', role: 'assistant', model, content: [block], ...ending } };
}
