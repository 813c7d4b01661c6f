import path from 'node:path';
import { asString, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';

/** An agent's own id is unique only within its parent's session. */
export function subagentId(agentId: string, parentSession: string): string {
  return `agent-${agentId}-${parentSession}`;
}

/** Points at the log of the sub-agent that this call ran, if it ran one. */
export function subagentTurns(display: JsonObject, callId: string, sessionId: string, sessionFile: string): Turn[] {
  const name = asString(display.subagentName);
  if (display.type !== 'task_execution' || name === undefined) return [];
  const agentId = `${name}-${callId}`;
  const project = path.dirname(sessionFile).replace(/[/\\]chats(?:[/\\]archive)?$/, '');
  const source = path.join(project, 'subagents', fileNamePart(sessionId), `agent-${fileNamePart(agentId)}.jsonl`);
  return [{ kind: 'subagent', text: '', subagent: { id: subagentId(agentId, sessionId), source } }];
}

function fileNamePart(id: string): string {
  return id.replace(/[^\w-]/g, '_');
}
