// The words in which a harness's `hooks.ts` lists what each of its tools does.
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { asString, asStrings, type JsonObject } from '../../lib/json/json.ts';
import type { ToolAction, ToolCall } from '../contract/hooks.ts';
import { pathsInPatch } from '../reading/patch-paths.ts';
import { shellIn } from '../reading/windows-shell.ts';

export type ActionReader = (input: JsonObject) => ToolAction;

/** By tool name. */
export type ToolTable = Readonly<Record<string, ActionReader>>;

/** Throws where a known tool lacks the argument that says what it does. */
export function actionOf(tools: ToolTable, tool: string, input: JsonObject): ToolAction {
  const read = Object.hasOwn(tools, tool) ? tools[tool] : undefined;
  return read ? read(input) : { type: 'unknown' };
}

export function runsCommand(key: string): ActionReader {
  return (input) => ({ type: 'shell', command: requiredText(input, key) });
}

export function runsPowerShell(key: string): ActionReader {
  return (input) => ({ type: 'shell', command: requiredText(input, key), shell: 'powershell' });
}

/** For a harness whose one shell tool is PowerShell on Windows. */
export function inNativeShell(call: ToolCall): ToolCall {
  const shell = shellIn(call.cwd);
  return call.action.type === 'shell' && shell ? { ...call, action: { ...call.action, shell } } : call;
}

export function readsFile(key: string): ActionReader {
  return (input) => ({ type: 'files', reads: [requiredText(input, key)], writes: [] });
}

export function writesFile(key: string): ActionReader {
  return (input) => ({ type: 'files', reads: [], writes: [requiredText(input, key)] });
}

export function appliesPatch(key: string): ActionReader {
  return (input) => {
    const writes = pathsInPatch(requiredText(input, key));
    if (writes.length === 0) throw new KitError('invalid_input', 'The patch names no file.');
    return { type: 'files', reads: [], writes };
  };
}

/** A search of one folder or several, by default the working one. A glob can lead out of it, so it counts too. */
export function searches(folderKey: string, globKey?: string): ActionReader {
  return (input) => {
    const named = asStrings([input[folderKey]].flat()).filter((folder) => folder !== '');
    const folders = named.length > 0 ? named : ['.'];
    const start = fixedStart((globKey && asString(input[globKey])) ?? '');
    const reads = /^[~/\\]|^[A-Za-z]:/.test(start) ? [start] : folders.map((folder) => within(folder, start));
    return { type: 'files', reads, writes: [] };
  };
}

export function inertTools(...names: string[]): ToolTable {
  return Object.fromEntries(names.map((name): [string, ActionReader] => [name, () => ({ type: 'inert' })]));
}

function requiredText(input: JsonObject, key: string): string {
  const text = asString(input[key]);
  if (text === undefined) throw new KitError('invalid_input', `The tool call has no "${key}".`);
  return text;
}

/** The whole path segments before a glob's first wildcard. */
function fixedStart(glob: string): string {
  return glob.replace(/[^/\\]*[*?[{].*$/s, '');
}

/** Not `path.join`, which would fold a `..` away before the links in front of it are resolved. */
function within(folder: string, relative: string): string {
  return relative === '' ? folder : `${folder}${path.sep}${relative}`;
}
