import fs from 'node:fs';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import { asString } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import type { NativeMessage, NativeSession, NativeStep } from '../contract/program.ts';
import { realFolder } from '../launch/real-folder.ts';
import { eventsIn } from '../launch/run-output.ts';
import { jsonLine, writeSessionFile } from '../launch/session-file.ts';
import { sessionPath } from './folders.ts';

const TAIL_BYTES = 4 << 20;

interface Place {
  readonly sessionId: string;
  readonly cwd: string;
}

export function writeSession(session: NativeSession, surroundings: Surroundings): { sessionId: string } {
  const place = { sessionId: nodeCrypto().randomUUID(), cwd: realFolder(session.cwd) };
  const rows = [...session.messages.flatMap(rowsOf), titleRow(session.title)];
  writeSessionFile(sessionPath(place.sessionId, { ...surroundings, cwd: place.cwd }), chain(rows, null, place));
  return { sessionId: place.sessionId };
}

/** The title must follow the last record: the conversation is whatever leads to the file's last line. */
export function nameSession(sessionId: string, title: string, surroundings: Surroundings): void {
  const cwd = realFolder(surroundings.cwd);
  const file = sessionPath(sessionId, { ...surroundings, cwd });
  const last = unlessMissing(() => lastUuid(file));
  if (last === undefined) return;
  const records = chain([titleRow(title)], last, { sessionId, cwd });
  fs.appendFileSync(file, records.map(jsonLine).join(''));
}

/** `undefined` where the last line is not a whole record. */
function lastUuid(file: string): string | undefined {
  const tail = withFile(file, (source) => readRange(source, Math.max(0, source.size - TAIL_BYTES), source.size));
  const [lastLine = '', unfinished] = tail.toString().split('\n').slice(-2);
  return unfinished === '' ? asString(eventsIn(lastLine)[0]?.uuid) : undefined;
}

function chain(rows: readonly object[], parent: string | null, place: Place): object[] {
  const uuids = rows.map(() => nodeCrypto().randomUUID());
  const timestamp = new Date().toISOString();
  return rows.map((row, index) => ({
    uuid: uuids[index],
    parentUuid: uuids[index - 1] ?? parent,
    ...place,
    timestamp,
    version: 'unknown',
    ...row,
  }));
}

function titleRow(customTitle: string): object {
  return { type: 'system', subtype: 'custom_title', systemPayload: { customTitle, titleSource: 'manual' } };
}

function rowsOf(message: NativeMessage): object[] {
  if (message.role === 'assistant') return message.steps.flatMap(rowsOfStep);
  return [{ type: 'user', message: { role: 'user', parts: [{ text: message.text }] } }];
}

function rowsOfStep(step: NativeStep): object[] {
  if (step.type === 'text') return [replyRow({ text: step.text })];
  const { callId, name, input, output, failed } = step;
  const functionResponse = { id: callId, name, response: failed ? { error: output } : { output } };
  return [
    replyRow({ functionCall: { id: callId, name, args: input } }),
    {
      type: 'tool_result',
      message: { role: 'user', parts: [{ functionResponse }] },
      toolCallResult: { callId, status: failed ? 'error' : 'success', resultDisplay: output },
    },
  ];
}

function replyRow(part: object): object {
  return { type: 'assistant', message: { role: 'model', parts: [part] } };
}
