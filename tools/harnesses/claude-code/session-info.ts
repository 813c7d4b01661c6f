import path from 'node:path';
import { type ByteSource, readRange } from '../../lib/files/byte-source.ts';
import { asInteger, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { asBranch } from '../../transcript/fields.ts';
import type { SessionInfo } from '../../transcript/turn.ts';

const TAIL_BYTES = 256 << 10;
const TOKEN_FIELDS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens', 'output_tokens'];

/** From any row of the conversation. */
export function readPlace(row: JsonObject, info: SessionInfo, named: ByteSource): void {
  info.cwd ??= asString(row.cwd);
  info.branch = asBranch(row.gitBranch) ?? info.branch;
  const sessionId = asString(row.sessionId ?? row.session_id);
  if (info.id === undefined && sessionId !== undefined) identify(sessionId, row, info, named);
  const origin = asString(row.requestSessionId ?? asObject(row.forkedFrom).sessionId);
  if (origin !== undefined && origin !== info.id && origin !== info.parentSession) info.forkedFrom = origin;
}

export function tokensOf(message: JsonObject): number {
  const usage = asObject(message.usage);
  return TOKEN_FIELDS.reduce((sum, field) => sum + (asInteger(usage[field]) ?? 0), 0);
}

function identify(sessionId: string, row: JsonObject, info: SessionInfo, named: ByteSource): void {
  const stem = path.basename(named.name, '.jsonl');
  if (row.isSidechain === true) {
    // A sub-agent's rows carry the parent's id, under which its log would replace the parent's handoff.
    info.id = asString(row.agentId) ? `agent-${row.agentId}` : `${sessionId}-subagent`;
    info.parentSession = sessionId;
  } else if (
    stem !== sessionId &&
    readRange(named, Math.max(0, named.size - TAIL_BYTES), named.size).includes(`"sessionId":"${stem}"`)
  ) {
    // Some versions begin a resumed session with rows copied from the old one, old id and all.
    info.id = stem;
    info.forkedFrom = sessionId;
  } else {
    info.id = sessionId;
  }
}
