import { asLabel, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTodoStatus, asTodos } from '../../transcript/fields.ts';
import type { ToolFacts } from '../../transcript/turn.ts';

export const SHELL_TOOLS = new Set(['Bash', 'PowerShell']);
const EDITING_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const READING_TOOLS = new Set(['Read', 'NotebookRead']);

/** What a call sets out to do. */
export function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (tool === 'Bash') return { command: asString(input.command) };
  if (tool === 'PowerShell') return { command: asString(input.command), shell: 'powershell' };
  if (tool === 'TodoWrite') return { todos: asTodos(input.todos) };
  if (tool === 'TaskCreate') return { todoChange: { text: asString(input.subject), status: 'pending' } };
  if (tool === 'TaskUpdate') {
    const status = input.status === undefined ? undefined : asTodoStatus(input.status);
    return { todoChange: { id: asLabel(input.taskId), text: asString(input.subject), status } };
  }
  const file = asString(input.file_path ?? input.notebook_path);
  if (file === undefined) return {};
  if (READING_TOOLS.has(tool)) return { reads: [file] };
  return EDITING_TOOLS.has(tool) ? { files: [file] } : {};
}
