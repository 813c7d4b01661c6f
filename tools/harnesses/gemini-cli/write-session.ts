import fs from 'node:fs';
import path from 'node:path';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { NativeMessage, NativeSession, NativeStep } from '../contract/program.ts';
import { realFolder } from '../launch/real-folder.ts';
import { jsonLine, writeSessionFile } from '../launch/session-file.ts';
import { isPathHash } from './folders.ts';
import { projectFolder } from './project-folder.ts';
import { store } from './store.ts';

/** A user message that opens like this is dropped when the session is resumed. */
const DROPPED_OPENING = /^\s*(?=[/?]|<(?:session|hook)_context>)/;

export function writeSession(session: NativeSession, surroundings: Surroundings): { sessionId: string } {
  const sessionId = nodeCrypto().randomUUID();
  const cwd = realFolder(session.cwd);
  // The present time throughout: Gemini CLI deletes old sessions when it starts.
  const now = new Date().toISOString();
  const header = { sessionId, projectHash: sha256(cwd), startTime: now, lastUpdated: now, summary: session.title };
  const messages = session.messages.map((message) => ({
    id: nodeCrypto().randomUUID(),
    timestamp: now,
    ...bodyOf(message),
  }));

  const folder = projectFolder({ ...surroundings, cwd });
  const stem = path.join(folder, 'chats', `session-${now.slice(0, 16).replace(':', '-')}-${shortId(sessionId)}`);
  // The releases that name the folder by a hash read only one whole document.
  if (isPathHash(path.basename(folder))) writeSessionFile(`${stem}.json`, [{ ...header, messages }]);
  else writeSessionFile(`${stem}.jsonl`, [{ ...header, kind: 'main' }, ...messages]);
  return { sessionId };
}

export function nameSession(sessionId: string, title: string, surroundings: Surroundings): void {
  const sessions = store.list(surroundings, () => {});
  const file = sessions.find(({ location }) => location.endsWith(`-${shortId(sessionId)}.jsonl`))?.location;
  if (file) fs.appendFileSync(file, jsonLine({ $set: { summary: title } }));
}

function shortId(sessionId: string): string {
  return sessionId.slice(0, 8);
}

function bodyOf(message: NativeMessage): object {
  if (message.role === 'user') return { type: 'user', content: message.text.replace(DROPPED_OPENING, '$&\\') };
  return { type: 'gemini', content: message.steps.map(textOfStep).join('\n\n') };
}

/** Calls become text: Gemini 3 rejects a call that lacks the signature of the thought behind it. */
function textOfStep(step: NativeStep): string {
  if (step.type === 'text') return step.text;
  const { name, input, output, failed } = step;
  const outcome = failed ? 'It failed' : 'It returned';
  return `[Earlier tool call: ${name} ${JSON.stringify(input)}]\n[${outcome}:]\n${output || '(no output)'}\n[End of result]`;
}
