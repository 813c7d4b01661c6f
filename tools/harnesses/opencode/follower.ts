import { asString, type JsonObject } from '../../lib/json.ts';
import { asTodos } from '../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import type { Followed, ToolFollower } from '../tool-follower.ts';

export const SHELL_TOOLS = new Set(['bash', 'shell']);
export const EDITING_TOOLS = new Set(['edit', 'multiedit', 'write']);
const STOPPED_NOTE = /^(?:(?:bash|shell) tool terminated command|User aborted the command).*\n<\/\w*metadata>\s*$/m;
const NOTE_CHARACTERS = 1000;

/** One part holds both a call and its result, so there is nothing to remember. */
export const follower: ToolFollower = {
  call: (call, input) => ({ ...call, ...intentOf(call.tool ?? '', input) }),
  result: (result) => (wasStopped(result) ? asStopped(result) : [result]),
};

function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (SHELL_TOOLS.has(tool)) return { command: asString(input.command), folder: asString(input.workdir) };
  if (tool === 'todowrite') return { todos: asTodos(input.todos) };
  const file = asString(input.filePath);
  if (file === undefined) return {};
  if (tool === 'read') return { reads: [file] };
  return EDITING_TOOLS.has(tool) ? { files: [file] } : {};
}

/** A failed call changes no file, but the snapshot saw these change before the command was stopped. */
function asStopped({ files, ...result }: Turn): Followed {
  const stopped = { ...result, failed: true };
  return files ? [stopped, { kind: 'context', ts: result.ts, text: '', files }] : [stopped];
}

/** A command that timed out or was aborted still counts as `completed`. */
function wasStopped({ tool = '', exitCode, text }: Turn): boolean {
  return SHELL_TOOLS.has(tool) && exitCode === undefined && STOPPED_NOTE.test(text.slice(-NOTE_CHARACTERS));
}
