import type { ByteSource } from '../../lib/files/byte-source.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime, textOf } from '../../transcript/fields.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import { feedbackOnRefusal } from './answers.ts';
import { BOOKKEEPING } from './reader.ts';
import { readPlace } from './session-info.ts';
import { turnsOfUserText } from './user-text.ts';

/** Sub-agents, errors and results that carry the user's words are left to the reader. */
export function glance(row: JsonObject, info: SessionInfo, named: ByteSource): Turn[] | undefined {
  if (row.isSidechain === true || row.parent_tool_use_id) return undefined;
  if (row.message !== undefined || row.uuid !== undefined) readPlace(row, info, named);
  switch (row.type) {
    case 'user':
      return userTurns(row, asTime(row.timestamp));
    case 'assistant':
      return row.isApiErrorMessage ? undefined : assistantTurns(asObject(row.message), asTime(row.timestamp));
    case 'attachment':
      return asObject(row.attachment).type === 'queued_command' ? undefined : [];
    case 'system':
      return row.subtype === 'local_command' ? undefined : [];
    case 'queue-operation':
      if (row.operation === 'enqueue') return queuedTurns(row);
      return row.operation === 'dequeue' ? [] : undefined;
    case 'custom-title':
    case 'ai-title':
      return takeTitle(asString(row.customTitle ?? row.aiTitle), info);
    default:
      return row.type === 'summary' || BOOKKEEPING.test(asString(row.type) ?? '') ? [] : undefined;
  }
}

function userTurns(row: JsonObject, ts: string | undefined): Turn[] | undefined {
  const { content } = asObject(row.message);
  const blocks = asObjects(content);
  if (!blocks.some(({ type }) => type === 'tool_result')) {
    return turnsOfUserText(textOf(content), row).map(({ kind, text, ending }) => ({ kind, text, ts, ending }));
  }
  const [{ tool_use_id, is_error } = {}] = blocks;
  const { answers } = asObject(row.toolUseResult);
  const mayHoldWords =
    blocks.length > 1 || answers !== undefined || (is_error && feedbackOnRefusal(textOf(blocks[0]?.content)));
  return mayHoldWords ? undefined : [{ kind: 'result', text: '', ts, callId: asString(tool_use_id) }];
}

function assistantTurns({ model, content, stop_reason }: JsonObject, ts: string | undefined): Turn[] | undefined {
  const [block, ...others] = asObjects(content);
  if (!block || others.length > 0 || model === '<synthetic>') return undefined;
  if (block.type === 'tool_use') return [{ kind: 'call', text: '', ts, callId: asString(block.id) }];
  if (block.type === 'thinking') return [{ kind: 'reasoning', text: asString(block.thinking) ?? '', ts }];
  const text = textOf(block);
  if (block.type !== 'text' || !/\S/.test(text)) return undefined;
  return [{ kind: 'message', text, ts, ending: stop_reason === 'tool_use' ? 'mid_turn' : undefined }];
}

function queuedTurns(row: JsonObject): Turn[] {
  const typed = turnsOfUserText(textOf(row.content), row).filter(({ kind }) => kind === 'prompt');
  return typed.map(({ text }) => ({ kind: 'queued', text, ts: asTime(row.timestamp) }));
}

/** Gives up on a second, different title: which one wins depends on who set each, and only the reader knows that. */
function takeTitle(title: string | undefined, info: SessionInfo): [] | undefined {
  info.title ??= title;
  return info.title === title ? [] : undefined;
}
