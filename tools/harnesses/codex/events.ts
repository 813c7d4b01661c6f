// What the screen shows, in both dialects: `item_completed` with an item, and the older events named for their kind.
import { asLabel, asObject, asString, asStrings, type JsonObject } from '../../lib/json/json.ts';
import { IMAGE_PLACEHOLDER, textOf } from '../../transcript/fields.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { obstacles } from './obstacles.ts';
import type { ToolLog } from './tool-log.ts';
import { isInjected } from './user-blocks.ts';

/** A prompt or a reply, which is also stored as an item for the model. */
export function messageOfEvent(event: JsonObject): Turn | undefined {
  const item = asObject(event.item);
  if (item.type === 'UserMessage') return { kind: 'prompt', text: textOf(item.content) };
  if (item.type === 'AgentMessage') return reply(textOf(item.content), item.phase);
  if (event.type === 'agent_message') return reply(textOf(event.message), event.phase);
  if (event.type !== 'user_message') return undefined;
  // Early versions showed injected context as an event too, and said so in `kind`.
  const text = textOf(event.message);
  const injected =
    event.kind === undefined
      ? /^\s*<(?:environment_context|user_instructions)>/.test(text) && isInjected(text)
      : event.kind !== 'plain';
  if (injected) return undefined;
  return {
    kind: 'prompt',
    text: text || (asStrings(event.images).length > 0 ? IMAGE_PLACEHOLDER : ''),
  };
}

export function reply(text: string, phase: unknown): Turn {
  return { kind: 'message', text, ending: phase === 'commentary' ? 'mid_turn' : undefined };
}

export function turnsOfEvent(event: JsonObject, tools: ToolLog): Turn[] {
  const item = asObject(event.item);
  switch (event.type === 'item_completed' ? item.type : event.type) {
    case 'CommandExecution':
      return tools.commandEnded(item);
    case 'exec_command_end':
      return tools.commandEnded(event);
    case 'FileChange':
      return tools.patchEnded(item);
    case 'patch_apply_end':
      return tools.patchEnded(event);
    case 'turn_aborted':
      return [
        {
          kind: 'notice',
          text: `The turn was aborted: ${asLabel(event.reason) ?? 'interrupted'}.`,
          ending: 'interrupted',
        },
      ];
    case 'error':
      return [errorNotice(event)];
    case 'task_complete':
    case 'turn_complete':
      return event.error ? [errorNotice(asObject(event.error))] : [];
    default:
      return [];
  }
}

export function errorNotice(error: JsonObject): Turn {
  const text = asString(error.message) ?? 'The turn failed.';
  return {
    kind: 'notice',
    text,
    ending: endingOfError(`${JSON.stringify(error.codex_error_info)} ${text}`, obstacles),
  };
}
