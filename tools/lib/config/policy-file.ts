// The permission policy as a file. What its keys mean is the runtime's business.
import { readFileSync } from 'node:fs';
import { readUserJson } from '../files/user-file.ts';
import { asArray, type JsonObject } from '../json/json.ts';
import { conform, loadSchema } from '../json/schema.ts';
import { packagePath } from '../places/package-files.ts';

export const DEFAULT_POLICY = 'permission-policy.json';

/** The lists that allow more when they get shorter. */
const PROTECTIVE_LISTS = [
  'command_rules',
  'program_arguments',
  'denied_roots',
  'personal_data_roots',
  'secret_files',
  'irreplaceable',
];

/** An invalid file is `bad_config`, never a fallback. */
export function readPolicyFile<Content = JsonObject>(file: string): Content {
  const content = readUserJson(file, { code: 'bad_config' });
  return conform<Content>(content, loadSchema('permission-policy'), file, 'bad_config');
}

export function readDefaultPolicy<Content = JsonObject>(): Content {
  return JSON.parse(readFileSync(packagePath(DEFAULT_POLICY), 'utf8'));
}

/** A warning where a user's policy drops protections of the default, and does not say that it means to. */
export function warningsAboutPolicy(file: string): string[] {
  const written = readPolicyFile(file);
  if (written.extends !== undefined) return [];
  const defaults = readDefaultPolicy();
  const losses = PROTECTIVE_LISTS.filter((key) => key in written).flatMap((key) => {
    const kept = new Set(asArray(written[key]).map((entry) => JSON.stringify(entry)));
    const all = asArray(defaults[key]);
    const lost = all.filter((entry) => !kept.has(JSON.stringify(entry)));
    return lost.length > 0 ? [`${lost.length} of the ${all.length} default ${key}`] : [];
  });
  if (losses.length === 0) return [];
  const cure = 'Add "extends": "default" to keep them, or "extends": "none" if that is what you mean.';
  return [`${file} drops ${losses.join(' and ')}. ${cure}`];
}
