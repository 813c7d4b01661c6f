import path from 'node:path';
import { makePrivateFolder, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { wellFormed } from '../../lib/text/encoding.ts';
import type { NativeMessage, NativeSession, NativeStep } from '../contract/program.ts';
import { writeSessionFile } from '../launch/session-file.ts';
import { EVENTS_FILE, sessionsFolder, WORKSPACE_FILE } from './folders.ts';

interface Event {
  readonly type: string;
  readonly data: object;
}

export function writeSession(session: NativeSession, surroundings: Surroundings): { sessionId: string } {
  const sessionId = nodeCrypto().randomUUID();
  const timestamp = new Date().toISOString();
  const origin = { version: 1, producer: 'handoff-kit', copilotVersion: '0.0.0' };
  const start = { sessionId, ...origin, startTime: timestamp, context: { cwd: session.cwd } };
  const events = [{ type: 'session.start', data: start }, ...session.messages.flatMap(eventsOf)];
  const ids = events.map(() => nodeCrypto().randomUUID());
  const chain = events.map((event, index) => ({
    ...event,
    id: ids[index],
    timestamp,
    parentId: ids[index - 1] ?? null,
  }));

  const folder = path.join(sessionsFolder(surroundings), sessionId);
  makePrivateFolder(folder);
  writeFileAtomic(path.join(folder, WORKSPACE_FILE), workspaceOf(session, sessionId, timestamp));
  writeSessionFile(path.join(folder, EVENTS_FILE), chain);
  return { sessionId };
}

/** The picker takes the title from here. A JSON string is a YAML string too. */
function workspaceOf({ cwd, title }: NativeSession, id: string, time: string): string {
  const fields = { id, cwd, name: wellFormed(title), user_named: true, created_at: time, updated_at: time };
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return lines.join('');
}

function eventsOf(message: NativeMessage): Event[] {
  if (message.role === 'user') return [{ type: 'user.message', data: { content: message.text } }];
  return message.steps.flatMap(stepEvents);
}

function stepEvents(step: NativeStep): Event[] {
  const messageId = nodeCrypto().randomUUID();
  if (step.type === 'text') return [{ type: 'assistant.message', data: { messageId, content: step.text } }];
  const { callId: toolCallId, name, input, output, failed } = step;
  const outcome = failed ? { error: { message: output } } : { result: { content: output } };
  return [
    {
      type: 'assistant.message',
      data: { messageId, content: '', toolRequests: [{ toolCallId, name, arguments: input }] },
    },
    { type: 'tool.execution_start', data: { toolCallId, toolName: name, arguments: input } },
    { type: 'tool.execution_complete', data: { toolCallId, success: !failed, ...outcome } },
  ];
}
