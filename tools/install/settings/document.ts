// A harness's settings file, which is the user's: it keeps its layout and its mode, and is left alone if it is not JSON.
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../harnesses/reading/store-files.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { isTemporaryName, PRIVATE_FILE, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { readUserJson, readUserText } from '../../lib/files/user-file.ts';
import { isObject, type JsonObject } from '../../lib/json/json.ts';
import { rewriteJson } from './json-rewrite.ts';

const READING = { code: 'invalid_input' } as const;
const PERMISSION_BITS = 0o777;

export function readSettingsText(file: string): string {
  return fs.existsSync(file) ? readUserText(file, READING) : '';
}

export function readSettings(file: string): JsonObject {
  const text = readSettingsText(file).trim();
  if (text === '') return {};
  const settings = readUserJson(file, READING);
  // Our reader passes over a Markdown fence, and the harness's does not.
  if (!isObject(settings) || !text.startsWith('{'))
    throw new KitError('invalid_input', `${file} must hold a JSON object.`);
  const { hooks = {} } = settings;
  if (!isObject(hooks)) throw new KitError('invalid_input', `${file}: "hooks" must be an object.`);
  return settings;
}

export function writeSettings(file: string, settings: JsonObject): void {
  const mode = (fs.statSync(file, { throwIfNoEntry: false })?.mode ?? PRIVATE_FILE) & PERMISSION_BITS;
  const original = readSettingsText(file);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeFileAtomic(file, rewriteJson(original.trim() === '' ? '{}\n' : original, settings), mode);
  fs.chmodSync(file, mode);
}

/** A write that was killed leaves a copy of the settings beside them, with whatever keys they hold. */
export function clearLeftovers(file: string): void {
  const folder = path.dirname(file);
  const isLeftover = (name: string): boolean => isTemporaryName(name) && name.startsWith(`.${path.basename(file)}.`);
  for (const name of namesIn(folder).filter(isLeftover)) fs.rmSync(path.join(folder, name), { force: true });
}
