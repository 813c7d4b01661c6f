// A harness's settings file, which is the user's: it keeps its layout, its comments and its mode, and is left alone if
// the harness could not read it.

import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { PRIVATE_FILE, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { isScratchName } from '../../lib/files/scratch.ts';
import { readUserJson, readUserText } from '../../lib/files/user-file.ts';
import { asPlainJson, blankComments } from '../../lib/json/comments.ts';
import { isObject, type JsonObject } from '../../lib/json/json.ts';
import { rewriteJson } from './json-rewrite.ts';

/** One harness keeps its history in the file that lists its MCP servers. */
const READING = { code: 'invalid_input', maxBytes: 64 << 20 } as const;
const PERMISSION_BITS = 0o777;

export function readSettingsText(file: string): string {
  return fs.existsSync(file) ? readUserText(file, READING) : '';
}

/** `section` is the key under which something is to be added. `allowsComments` is whether the harness reads them. */
export function readSettings(file: string, section: string, allowsComments = false): JsonObject {
  const written = readSettingsText(file);
  const text = (allowsComments ? blankComments(written) : written).trim();
  if (text === '') return {};
  const settings = readUserJson(file, { ...READING, asJson: allowsComments ? asPlainJson : undefined });
  // Our reader passes over a Markdown fence, and the harness's does not.
  if (!isObject(settings) || !text.startsWith('{'))
    throw new KitError('invalid_input', `${file} must hold a JSON object.`);
  const { [section]: content = {} } = settings;
  if (!isObject(content)) throw new KitError('invalid_input', `${file}: "${section}" must be an object.`);
  return settings;
}

/** The file's text, changed no more than it takes to hold these settings. */
export function settingsText(file: string, settings: JsonObject): string {
  const original = readSettingsText(file);
  const holdsNoValue = blankComments(original).trim() === '';
  return rewriteJson(holdsNoValue ? `${original.trim()}\n{}\n`.trimStart() : original, settings);
}

export function writeSettingsText(file: string, text: string): void {
  const mode = (fs.statSync(file, { throwIfNoEntry: false })?.mode ?? PRIVATE_FILE) & PERMISSION_BITS;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeFileAtomic(file, text, mode);
  fs.chmodSync(file, mode);
}

/** A write that was killed leaves a copy of the settings beside them, with whatever keys they hold. */
export function clearLeftovers(file: string): void {
  const folder = path.dirname(file);
  const isLeftover = (name: string): boolean => isScratchName(name) && name.startsWith(`.${path.basename(file)}.`);
  for (const name of namesIn(folder).filter(isLeftover)) fs.rmSync(path.join(folder, name), { force: true });
}
