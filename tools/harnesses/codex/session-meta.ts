import { asInteger, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import type { SessionInfo } from '../../transcript/turn.ts';

export function readSessionMeta(meta: JsonObject, info: SessionInfo): void {
  const git = asObject(meta.git);
  const spawn = asObject(asObject(asObject(meta.source).subagent).thread_spawn);
  const isSubagent = meta.thread_source === 'subagent' || asObject(meta.source).subagent !== undefined;
  info.id = asString(meta.id ?? meta.session_id);
  info.cwd = asString(meta.cwd) ?? info.cwd;
  readBranch(meta, info);
  info.commit = asString(git.commit_hash) ?? info.commit;
  info.forkedFrom = asString(meta.forked_from_id) ?? info.forkedFrom;
  const parent = asString(meta.parent_thread_id ?? spawn.parent_thread_id ?? meta.session_id) ?? 'unknown';
  info.parentSession = isSubagent ? parent : undefined;
}

/** A commit with no branch is a detached head. */
export function readBranch(meta: JsonObject, info: SessionInfo): void {
  const { branch, commit_hash } = asObject(meta.git);
  if (branch ?? commit_hash) info.branch = branch === 'HEAD' ? undefined : asString(branch);
}

export function readTurnContext(context: JsonObject, info: SessionInfo): void {
  info.cwd ??= asString(context.cwd);
  info.model = asString(context.model) ?? info.model;
  info.effort = asString(context.effort);
}

/** The count is cumulative and may repeat, so the last one stands. */
export function readTokenCount(event: JsonObject, info: SessionInfo): void {
  info.tokensUsed = asInteger(asObject(asObject(event.info).total_token_usage).total_tokens) ?? info.tokensUsed;
}
