// The records are those of `opencode export`: `{info}` for the session, and `{info, parts}` for each message. An export
// nests the messages in the session's record; the stores give them one to a line. OpenCode 2 exports bare messages,
// which its store gives in the same `{info, parts}` form.

import type { ByteSource } from '../../../lib/files/byte-source.ts';
import { asObject, asString, isObject, type JsonObject } from '../../../lib/json/json.ts';
import type { TranscriptFormat } from '../../../transcript/format.ts';
import { restaterOf } from '../../reading/tool-follower.ts';
import { newFollowerState, OpenCodeFollower } from './follower.ts';
import { glance } from './glance.ts';
import { isSessionFile, renderSessionFiles } from './json-tree.ts';
import { obstacles } from './obstacles.ts';
import { OpenCodeReader, type ReaderState } from './reader.ts';

export const format: TranscriptFormat = {
  name: 'opencode',
  obstacles,
  recognises,
  gather,
  glance,
  createReader: (conversation, _named, saved) => new OpenCodeReader(conversation, saved as ReaderState | undefined),
  createRestater: (info) => restaterOf(new OpenCodeFollower(newFollowerState()), info),
};

function recognises(record: JsonObject): boolean {
  if (!isObject(record.info)) return isSessionId(record.id) && record.projectID !== undefined;
  const { id, sessionID } = asObject(record.info);
  return isSessionId(Array.isArray(record.parts) ? sessionID : id);
}

function isSessionId(value: unknown): boolean {
  return asString(value)?.startsWith('ses_') === true;
}

/** Before 1.2 a session's own file holds no turn: its messages and their parts are files of their own. */
function gather(named: ByteSource): ByteSource[] {
  return [isSessionFile(named.name) ? renderSessionFiles(named.name) : named];
}
