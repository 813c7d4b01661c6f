import { asString, type JsonObject } from '../../lib/json.ts';
import type { ToolFacts } from '../../transcript/turn.ts';
import type { ToolFollower } from '../tool-follower.ts';

export const follower: ToolFollower = {
  call: (call, input) => ({ ...call, ...intentOf(call.tool, input) }),
  result: (result) => [result],
};

function intentOf(tool: string | undefined, input: JsonObject): ToolFacts {
  if (tool === 'bash') return { command: asString(input.command) };
  if (tool === 'powershell') return { command: asString(input.command), shell: 'powershell' };
  // The tools drop a leading `@`, which models copy from prompts.
  const file = asString(input.path ?? input.file_path)?.replace(/^@/, '');
  if (!file) return {};
  if (tool === 'read') return { reads: [file] };
  return tool === 'edit' || tool === 'write' ? { files: [file] } : {};
}
