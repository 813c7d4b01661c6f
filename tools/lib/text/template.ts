import { existsSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../errors/errors.ts';
import { readUserText } from '../files/user-file.ts';
import { packagePath } from '../places/package-files.ts';
import { type Surroundings, userConfigFolder } from '../places/user-folders.ts';
import { suggestNearest } from './nearest.ts';

export type Template = (values: Readonly<Record<string, string>>) => string;

const SECTION = /\{\{#(\w+)\}\}\n?([\s\S]*?)\{\{\/\1\}\}\n?/g;
const SECTION_TAG = /\{\{[#/]\w+\}\}/;
const PLACEHOLDER = /\{\{(\w+)\}\}/g;

/**
 * A file from `templates/`, or the user's own of that name. `{{name}}` is replaced by its value, and
 * `{{#name}}…{{/name}}` is kept only where that value is not empty. Values are never read as template text.
 */
export function loadTemplate(name: string, surroundings: Surroundings): Template {
  const usersOwn = path.join(userConfigFolder(surroundings), 'templates', name);
  const file = existsSync(usersOwn) ? usersOwn : packagePath('templates', name);
  const text = readUserText(file, { code: 'bad_config' }).replaceAll('\r\n', '\n');
  return (values) => {
    const lookUp = (key: string): string => {
      if (Object.hasOwn(values, key)) return values[key] ?? '';
      throw new KitError('bad_config', `${file}: unknown {{${key}}}.${suggestNearest(key, Object.keys(values))}`);
    };
    const expandSections = (part: string): string =>
      part.replace(SECTION, (_, key: string, body: string) => (lookUp(key) === '' ? '' : expandSections(body)));
    const expanded = expandSections(text);
    const [lone] = SECTION_TAG.exec(expanded) ?? [];
    if (lone) throw new KitError('bad_config', `${file}: ${lone} has no partner. Write {{#name}}…{{/name}}.`);
    return `${expanded.trimEnd()}\n`.replace(PLACEHOLDER, (_, key: string) => lookUp(key));
  };
}
