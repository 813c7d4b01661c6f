import { unescape as percentDecoded } from 'node:querystring';
import {
  asLabel,
  asObject,
  asObjects,
  asString,
  asStrings,
  type JsonObject,
  tryParseJson,
} from '../../lib/json/json.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { asTodos } from '../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { pathsInPatch } from '../reading/patch-paths.ts';

export const SCRIPT_TOOL = 'exec';
const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec']);

export interface Call {
  readonly turn: Turn;
  readonly input: JsonObject;
}

/** From a `function_call`, `custom_tool_call`, `local_shell_call` or `web_search_call`. */
export function readCall(item: JsonObject): Call {
  const tool = asString(item.name) ?? asLabel(item.type)?.replace(/_call$/, '') ?? 'unknown';
  const text = asString(item.arguments ?? item.input) ?? JSON.stringify(item.arguments ?? item.action ?? {});
  const input = asObject(tryParseJson(text));
  return { input, turn: { kind: 'call', tool, callId: asString(item.call_id), text, ...intentOf(tool, input, text) } };
}

/** `npm test` for `["bash", "-lc", "npm test"]`. */
export function commandText(command: unknown): string | undefined {
  if (typeof command === 'string') return command;
  const words = asStrings(command);
  const isWrapped =
    words.length >= 3 && /^(?:-l?c|-Command|\/c)$/i.test(words.at(-2) ?? '') && /sh|cmd/i.test(words[0] ?? '');
  return isWrapped ? words.at(-1) : asString(commandLine(words, 'linux'));
}

/** The shell that a call names, by itself or at the head of its arguments. */
export function shellNamedIn({ shell, command }: JsonObject): string | undefined {
  return asString(shell) ?? asStrings(command)[0];
}

export function languageOf(shell: string | undefined): ToolFacts['shell'] {
  return /(?:^|[\\/])(?:powershell|pwsh)(?:\.exe)?$/i.test(shell ?? '') ? 'powershell' : undefined;
}

/** Newer releases write it as a URL. */
export function folderOf(written: unknown): string | undefined {
  const folder = asString(written);
  return folder?.startsWith('file://') ? percentDecoded(folder.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '')) : folder;
}

/** `changes` maps each path to its change. In `codex exec --json` it is a list. */
export function changedFiles(changes: unknown): string[] {
  if (Array.isArray(changes)) return asObjects(changes).flatMap(({ path }) => asString(path) ?? []);
  return Object.entries(asObject(changes)).flatMap(([file, change]) => {
    const { move_path, update } = asObject(change);
    const movedTo = asString(move_path ?? asObject(update).move_path);
    return movedTo === undefined ? [file] : [file, movedTo];
  });
}

export function intentOf(tool: string, input: JsonObject, text: string): ToolFacts {
  if (tool === 'update_plan') return { todos: asTodos(input.plan) };
  if (tool === 'apply_patch') return { files: pathsInPatch(asString(input.input) ?? text) };
  if (!SHELL_TOOLS.has(tool)) return {};
  const [program, patch] = asStrings(input.command);
  if (program === 'apply_patch' && patch) return { files: pathsInPatch(patch) };
  return {
    command: commandText(input.cmd ?? input.command),
    folder: folderOf(input.workdir ?? input.working_directory),
  };
}
