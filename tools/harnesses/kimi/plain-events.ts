// The events that can be read alone, with nothing that came before them.
import { asLabel, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { obstacles } from './obstacles.ts';

/** Settings, measurements, and copies of what the `context.*` events hold. */
const SILENT_GROUPS = new Set([
  ...['agent', 'config', 'cron', 'file_history', 'forked', 'full_compaction', 'goal', 'interaction', 'llm', 'mcp'],
  ...['metadata', 'micro_compaction', 'permission', 'plan', 'plan_mode', 'plugin', 'profile', 'prompt', 'runtime'],
  ...['staleGuard', 'swarm_mode', 'token_counting', 'tools', 'tower_mode', 'usage'],
]);
const SILENT_TYPES = new Set([
  ...['context.undone', 'context.update_token_count', 'task.started', 'task.waitDelivered'],
  ...['subagent.started', 'subagent.completed', 'subagent.failed', 'subagent.cancelled'],
  ...['turn.prompt', 'turn.steer', 'turn.cancel', 'turn.step.retrying', 'turn.step.interrupted'],
]);

/** `undefined` for any other event. */
export function plainTurns(record: JsonObject): Turn[] | undefined {
  const type = asString(record.type) ?? '';
  switch (type) {
    case 'context.append_loop_event':
      return stepTurns(asObject(record.event));
    case 'context.apply_compaction':
      return [{ kind: 'summary', text: summaryOf(record) }];
    case 'context.clear':
      return [{ kind: 'notice', text: 'The context was cleared.' }];
    case 'turn.ended':
      return endTurns(record);
    default:
      return SILENT_TYPES.has(type) || SILENT_GROUPS.has(type.split('.', 1)[0] ?? '') ? [] : undefined;
  }
}

/** `undefined` for a part that is neither text nor thought. */
export function partTurns(part: JsonObject): Turn[] | undefined {
  if (part.type === 'think') return [{ kind: 'reasoning', text: textOf(part.think) }];
  return part.type === 'text' ? [{ kind: 'message', text: textOf(part) }] : undefined;
}

function stepTurns({ type, part, finishReason }: JsonObject): Turn[] | undefined {
  if (type === 'content.part') return partTurns(asObject(part));
  if (type === 'step.end' && finishReason === 'max_tokens') {
    return [{ kind: 'notice', text: "The reply was cut off at the model's limit.", ending: 'mid_turn' }];
  }
  return type === 'step.begin' || type === 'step.end' ? [] : undefined;
}

/** The summary is text, or in older logs a whole message. */
function summaryOf({ summary, contextSummary }: JsonObject): string {
  return asString(summary) ?? asString(contextSummary) ?? textOf(asObject(summary).content);
}

function endTurns({ reason, error }: JsonObject): Turn[] {
  if (reason === 'completed') return [];
  if (reason === 'cancelled') return [{ kind: 'notice', text: 'The turn was cancelled.', ending: 'interrupted' }];
  const { code, message, details } = asObject(error);
  const text = asString(message) ?? `The turn ended: ${asLabel(reason)}.`;
  const ending = endingOfError([asLabel(code), asLabel(asObject(details).statusCode), text].join(' '), obstacles);
  return [{ kind: 'notice', text, ending }];
}
