// What `codex exec --json` prints is not a session file, but people save it. It never holds the prompt.
import { asLabel, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTodos, textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { errorNotice } from './events.ts';
import type { ToolLog } from './tool-log.ts';

export function isExecEvent({ type }: JsonObject): boolean {
  return /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|updated|completed))$/.test(
    asLabel(type) ?? '',
  );
}

export function turnsOfExecEvent(event: JsonObject, tools: ToolLog): Turn[] {
  const item = asObject(event.item);
  if (event.type === 'turn.failed') return [errorNotice(asObject(event.error))];
  if (item.type === 'todo_list') return [{ kind: 'result', text: '', todos: asTodos(item.items) }];
  if (event.type !== 'item.completed') return [];
  switch (item.type) {
    case 'agent_message':
      return [{ kind: 'message', text: textOf(item.text) }];
    case 'reasoning':
      return [{ kind: 'reasoning', text: textOf(item.text) }];
    case 'command_execution':
      return tools.commandEnded({ ...item, command: withoutShell(asString(item.command) ?? '') });
    case 'file_change':
      return tools.patchEnded(item);
    default:
      return [];
  }
}

function withoutShell(command: string): string {
  const [, quoted, bare] = /^\S*sh -l?c (?:'([^']*)'|([^\s'"]+))$/.exec(command) ?? [];
  return quoted ?? bare ?? command;
}
