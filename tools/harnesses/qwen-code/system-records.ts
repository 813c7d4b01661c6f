import { asLabel, asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { ConversationSink } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { isStockReply, snapshotIn } from '../families/gemini-cli/content-parts.ts';
import { obstacles } from './obstacles.ts';
import { scriptCallTurns } from './scripts.ts';

const BOOKKEEPING =
  /^(?:agent_|session_|managed_session_|omni_)|(?:_snapshot|_checkpoint)$|^(?:at_command|rewind|goal_turn_end|background_task_completed)$/;
const GOAL_SET_BY_USER = ['create', 'replace', 'edit'];

/** What a `system` record adds to the conversation or says about the session. Most add nothing. */
export function systemTurns(subtype: string, payload: JsonObject, conversation: ConversationSink): Turn[] {
  const { info } = conversation;
  switch (subtype) {
    case 'ui_telemetry':
      return [...apiErrorTurns(asObject(payload.uiEvent)), ...scriptCallTurns(asObject(payload.uiEvent))];
    case 'turn_result':
      return endOfTurn(payload);
    case 'chat_compression':
      return summaryTurns(asObjects(payload.compressedHistory));
    case 'slash_command':
      return payload.phase === 'invocation' ? [{ kind: 'slash-command', text: textOf(payload.rawCommand) }] : [];
    case 'goal_state':
      return goalTurns(payload);
    case 'custom_title':
      info.title = asString(payload.customTitle) ?? info.title;
      return [];
    case 'parent_session':
      info.parentSession = asString(payload.parentSessionId);
      return [];
    default:
      if (!BOOKKEEPING.test(subtype)) conversation.countUnknown(`system ${subtype}`);
      return [];
  }
}

/** Whether a `system` record changes nothing, whatever came before it. */
export function isSilent({ subtype, systemPayload }: JsonObject): boolean {
  const payload = asObject(systemPayload);
  if (subtype === 'ui_telemetry') return apiErrorTurns(asObject(payload.uiEvent)).length === 0;
  if (subtype === 'turn_result') return endOfTurn(payload).length === 0;
  return subtype !== 'rewind' && BOOKKEEPING.test(asString(subtype) ?? '');
}

/** Telemetry is the only trace that a failed request leaves. */
function apiErrorTurns(event: JsonObject): Turn[] {
  if (event['event.name'] !== 'qwen-code.api_error') return [];
  const isSideCall = event.subagent_name !== undefined || textOf(event.prompt_id).startsWith('side-query:');
  if (isSideCall) return [];
  const text = asString(event.error_message ?? event.error) ?? 'The request failed.';
  if (/abort/i.test(textOf(event.error_type))) return [{ kind: 'notice', text, ending: 'interrupted' }];
  return [{ kind: 'notice', text, ending: endingOfError(`${asLabel(event.status_code)} ${text}`, obstacles) }];
}

function endOfTurn({ state, error }: JsonObject): Turn[] {
  if (state === 'cancelled') return [{ kind: 'notice', text: '[turn cancelled]', ending: 'interrupted' }];
  const text = asString(asObject(error).message);
  return text ? [{ kind: 'notice', text, ending: endingOfError(text, obstacles) }] : [];
}

/** A fast compression only trims tool output, and its history opens with the user's words instead of a summary. */
function summaryTurns(history: readonly JsonObject[]): Turn[] {
  const [first = '', second = ''] = history.slice(0, 2).map(({ parts }) => textOf(parts));
  const summary = snapshotIn(first) ?? (isStockReply(second) ? first : undefined);
  return summary ? [{ kind: 'summary', text: summary }] : [];
}

/** A session begun with `/goal` has no ordinary first message. */
function goalTurns({ cause, snapshot }: JsonObject): Turn[] {
  const text = asString(asObject(asObject(snapshot).goal).objective);
  if (text && GOAL_SET_BY_USER.includes(textOf(cause))) return [{ kind: 'prompt', text }];
  return [];
}
