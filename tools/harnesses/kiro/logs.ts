// The sessions that are logs: `cli/<id>.jsonl` of engine 2, and `<workspace>/sess_<id>/messages.jsonl` of engine 3 and
// the editor. A file beside each says what the session is.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { type ByteSource, openFile, readRange, withFile } from '../../lib/files/byte-source.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import { asObject, asString, asStrings, isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import type { StoredSession } from '../contract/store.ts';
import { sessionFile } from '../reading/store-files.ts';
import { versionBeyond } from '../reading/unknown-version.ts';
import { rendered } from './rendered.ts';

const EVENT_LOG = 'messages.jsonl';
const EXTENSION = '.jsonl';
const NEWEST_SCHEMA = 1;

export function sessionsInLogs(folder: string): StoredSession[] {
  const names = namesIn(path.join(folder, 'cli')).filter((name) => name.endsWith(EXTENSION));
  const ofEngine2 = names.flatMap((name) => sessionAt(path.join(folder, 'cli', name)) ?? []);
  const ofEngine3 = sessionFolders(folder).flatMap((own) => sessionAt(path.join(own, EVENT_LOG)) ?? []);
  return [...ofEngine3.map((session) => ({ ...session, open: () => openEventLog(session.location) })), ...ofEngine2];
}

/** For the store's `unknownParts`. */
export function unknownLogs(folder: string): string[] {
  const others = sessionFolders(folder).flatMap((own) => {
    const names = namesIn(own);
    return names.includes(EVENT_LOG) ? [] : names.filter((name) => name.startsWith('messages'));
  });
  return [...new Set(others)].map((name) => `files named "${name}"`);
}

/** Nothing for a source that is no log. */
export function infoBeside(log: string): SessionInfo {
  if (!log.endsWith(EXTENSION)) return {};
  const header = headerAt(headerFileOf(log));
  const parent = asString(header.parent_session_id ?? header.parentSessionId);
  const model = asObject(asObject(asObject(header.session_state).rts_model_state).model_info).model_id;
  return {
    id: idOf(log),
    cwd: asString(header.cwd) ?? asStrings(header.workspacePaths)[0],
    title: asString(header.title),
    model: asString(header.modelId ?? model),
    // The reason is "subagent" in sessions that have no parent too.
    [header.session_created_reason === 'subagent' ? 'parentSession' : 'forkedFrom']: parent,
    unknownVersion: versionBeyond(NEWEST_SCHEMA, Number.parseInt(asString(header.schemaVersion) ?? '', 10)),
  };
}

function sessionFolders(folder: string): string[] {
  const workspaces = namesIn(folder).filter((name) => name !== 'cli');
  return workspaces.flatMap((name) => namesIn(path.join(folder, name)).map((own) => path.join(folder, name, own)));
}

function sessionAt(log: string): StoredSession | undefined {
  const session = unlessMissing(() => sessionFile(log, idOf(log)));
  return (
    session && {
      ...session,
      stamp: `${session.stamp}-${stampOfFile(headerFileOf(log))}`,
    }
  );
}

/** The first releases wrote lines of just a role and a text, which only a header can mark as Kiro's. */
function openEventLog(log: string): ByteSource {
  const opening = withFile(log, (source) => readRange(source, 0, 200).toString());
  if (opening.includes('"payload"') || !opening.includes('"role"')) return openFile(log);
  return rendered(log, infoBeside(log), decodeText(readFileSync(log)).split('\n').map(tryParseJson).filter(isObject));
}

function idOf(log: string): string {
  return path.basename(log) === EVENT_LOG ? path.basename(path.dirname(log)) : path.basename(log, EXTENSION);
}

function headerFileOf(log: string): string {
  return path.basename(log) === EVENT_LOG ? path.join(path.dirname(log), 'session.json') : log.slice(0, -1);
}

function headerAt(file: string): JsonObject {
  return asObject(bestEffort(() => tryParseJson(decodeText(readFileSync(file)))));
}
