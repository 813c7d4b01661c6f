import fs from 'node:fs';
import path from 'node:path';
import { isSystemError, unlessMissing } from '../../lib/errors/errors.ts';
import { PRIVATE_FILE } from '../../lib/files/atomic-write.ts';
import { type ByteSource, readRange, withFile } from '../../lib/files/byte-source.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import type { NativeMessage, NativeSession, NativeStep } from '../contract/program.ts';
import { jsonLine, writeSessionFile } from '../launch/session-file.ts';
import { codexHome } from './folders.ts';

interface Row {
  /** The model sees each `response_item`; the screen shows each `event_msg`. */
  readonly type: 'session_meta' | 'response_item' | 'event_msg';
  readonly payload: object;
}

/** The session names no model provider: one that is not configured would make every resume fail. */
export function writeSession(session: NativeSession, surroundings: Surroundings): { sessionId: string } {
  const sessionId = nodeCrypto().randomUUID();
  const now = new Date();
  const timestamp = now.toISOString();
  const origin = { originator: 'handoff-kit', cli_version: '0.0.0', source: 'cli' };
  const meta: Row = { type: 'session_meta', payload: { id: sessionId, timestamp, cwd: session.cwd, ...origin } };
  const rows = [meta, ...session.messages.flatMap(rowsOf)].map((row) => ({ timestamp, ...row }));
  writeSessionFile(path.join(codexHome(surroundings), rolloutPath(sessionId, now)), rows);
  nameSession(sessionId, session.title, surroundings);
  return { sessionId };
}

/** Codex appends to this index too, and the last row for an id wins. */
export function nameSession(sessionId: string, title: string, surroundings: Surroundings): void {
  const row = { id: sessionId, thread_name: title, updated_at: new Date().toISOString() };
  const index = path.join(codexHome(surroundings), 'session_index.jsonl');
  try {
    fs.appendFileSync(index, `${endsMidLine(index) ? '\n' : ''}${jsonLine(row)}`, { mode: PRIVATE_FILE });
  } catch (error) {
    // The session exists by now. Throwing would hide its id, and a retry would make a second.
    if (!isSystemError(error)) throw error;
  }
}

function endsMidLine(file: string): boolean {
  const lastByteOf = (source: ByteSource): Buffer => readRange(source, Math.max(0, source.size - 1), source.size);
  const last = unlessMissing(() => withFile(file, lastByteOf))?.toString() ?? '';
  return last !== '' && last !== '\n';
}

/** Codex names folders and files in local time. */
function rolloutPath(sessionId: string, time: Date): string {
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  const day = local.slice(0, 10).split('-');
  return path.join('sessions', ...day, `rollout-${local.replaceAll(':', '-')}-${sessionId}.jsonl`);
}

function rowsOf(message: NativeMessage): Row[] {
  if (message.role === 'assistant') return message.steps.flatMap(stepRows);
  return [
    { type: 'event_msg', payload: { type: 'user_message', message: message.text } },
    item({ type: 'message', role: 'user', content: [{ type: 'input_text', text: message.text }] }),
  ];
}

function stepRows(step: NativeStep): Row[] {
  if (step.type === 'text') {
    return [
      item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: step.text }] }),
      { type: 'event_msg', payload: { type: 'agent_message', message: step.text } },
    ];
  }
  // An output has no field for failure, so the text has to say it.
  const output = step.failed ? `The call failed.\n${step.output}` : step.output;
  return [
    item({ type: 'function_call', name: step.name, arguments: JSON.stringify(step.input), call_id: step.callId }),
    item({ type: 'function_call_output', call_id: step.callId, output }),
  ];
}

function item(payload: object): Row {
  return { type: 'response_item', payload };
}
