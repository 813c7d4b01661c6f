// The `PreToolUse` hook protocol, which several harnesses share.
import { KitError } from '../../lib/errors/errors.ts';
import { asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import type { ToolCall } from '../contract/hooks.ts';
import { actionOf, type ToolTable } from './tool-actions.ts';

/** Reads `{tool_name, tool_input, cwd, session_id}`. Any other field is ignored. */
export function readPreToolUse(payload: JsonObject, tools: ToolTable): ToolCall {
  const tool = asString(payload.tool_name);
  if (tool === undefined) throw new KitError('invalid_input', 'The hook\'s input has no "tool_name".');
  return {
    tool,
    cwd: asString(payload.cwd),
    sessionId: asString(payload.session_id),
    action: actionOf(tools, tool, asObject(payload.tool_input)),
  };
}

/** A decision at the top level would be ignored, and the tool would run. */
export function preToolUseObjection(decision: 'ask' | 'deny', reason: string): JsonObject {
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: decision, permissionDecisionReason: reason },
  };
}
