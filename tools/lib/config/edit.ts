import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../errors/errors.ts';
import { makePrivateFolder, writeFileAtomic } from '../files/atomic-write.ts';
import { withLock } from '../files/lock.ts';
import { readUserJson } from '../files/user-file.ts';
import { asObject, isObject, type JsonObject, tryParseJson } from '../json/json.ts';
import { loadSchema, type Schema } from '../json/schema.ts';
import { explainSyntaxError } from '../json/slips.ts';
import type { Surroundings } from '../places/user-folders.ts';
import { commandLine } from '../text/wording.ts';
import { checkConfig, userConfigFile } from './config.ts';

/** Sets keys such as `reviewer.model` in the user's config, all or none. `undefined` removes a key. Returns the file. */
export function updateUserConfig(changes: JsonObject, surroundings: Surroundings): string {
  const file = userConfigFile(surroundings);
  makePrivateFolder(path.dirname(file));
  withLock(`${file}.lock`, () => {
    const exists = existsSync(file);
    let content = exists ? readUserJson(file, { code: 'bad_config' }) : { version: 1 };
    if (!isObject(content)) throw new KitError('bad_config', `${file} must hold a JSON object.`);
    for (const [key, value] of Object.entries(changes)) content = withValue(asObject(content), key.split('.'), value);
    checkConfig(content, 'Nothing was saved');
    // People keep their settings in a dotfiles repository, behind a link that a rename would replace.
    writeFileAtomic(exists ? realpathSync(file) : file, `${JSON.stringify(content, undefined, 2)}\n`);
  });
  return file;
}

/** A value as typed on the command line, read as the type that its key has. */
export function parseSetting(key: string, typed: string): unknown {
  const descend = (parent: Schema | undefined, name: string): Schema | undefined => parent?.properties?.[name];
  const type = key.split('.').reduce(descend, loadSchema('handoff.config'))?.type;
  if (type === 'boolean' && /^(?:on|off)$/i.test(typed)) return typed.toLowerCase() === 'on';
  if (type === 'array') return parseList(key, typed);
  return type === 'string' ? typed : (tryParseJson(typed) ?? typed);
}

function parseList(key: string, typed: string): unknown {
  if (!typed.trimStart().startsWith('[')) {
    const command = commandLine(['handoff', 'config', 'set', key, JSON.stringify([typed])]);
    throw new KitError('bad_config', `"${key}" takes a list, written as JSON. For a list of one: ${command}`);
  }
  try {
    return JSON.parse(typed);
  } catch (error) {
    throw new KitError('bad_config', `The list for "${key}" is not valid JSON: ${explainSyntaxError(typed, error)}.`);
  }
}

function withValue(object: JsonObject, [key = '', ...deeper]: string[], value: unknown): JsonObject {
  const changed = { ...object, [key]: deeper.length > 0 ? withValue(asObject(object[key]), deeper, value) : value };
  return Object.fromEntries(Object.entries(changed).filter(([, field]) => field !== undefined));
}
