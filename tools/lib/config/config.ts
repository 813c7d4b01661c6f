import { existsSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../errors/errors.ts';
import { readUserJson } from '../files/user-file.ts';
import { asObject } from '../json/json.ts';
import { conform, loadSchema } from '../json/schema.ts';
import { resolveUserPath, type Surroundings, userConfigFolder } from '../places/user-folders.ts';
import { compileOwnRules, type OwnRules } from '../redaction/own-rules.ts';
import { DEFAULT_SETTINGS, type Settings, USER_ONLY_SETTINGS } from './settings.ts';

const CONFIG_NAME = 'handoff.config.json';

export interface ConfigFile {
  readonly file: string;
  readonly settings: Partial<Settings>;
  /** Absolute. */
  readonly root: string | undefined;
  /** Absolute. */
  readonly policy: string | undefined;
}

export interface Config {
  /** The defaults, then the user's, then the project's. */
  readonly settings: Settings;
  readonly user: ConfigFile | undefined;
  readonly project: ConfigFile | undefined;
}

export type WrittenConfig = Partial<Settings> & { $schema?: string; version?: 1; root?: string; policy?: string };

/** An invalid file is `bad_config` with the key's name, never a fallback. */
export function loadConfig(surroundings: Surroundings): Config {
  const userFile = userConfigFile(surroundings);
  const user = existsSync(userFile) ? readConfigFile(userFile, surroundings) : undefined;
  const projectFile = findProjectConfig(surroundings.cwd, userFile);
  const project = projectFile === undefined ? undefined : readConfigFile(projectFile, surroundings);
  if (project) refuseUserOnlySettings(project);
  const checks = [...(user?.settings.checks ?? []), ...(project?.settings.checks ?? [])];
  return { settings: { ...DEFAULT_SETTINGS, ...user?.settings, ...project?.settings, checks }, user, project };
}

/** The user's patterns and exceptions. Verbs that need no other setting redact too, so no other key is looked at. */
export function loadOwnRules(surroundings: Surroundings): OwnRules | undefined {
  const file = userConfigFile(surroundings);
  const written = existsSync(file) ? asObject(readUserJson(file, { code: 'bad_config' })).redaction : undefined;
  const settings = written === undefined ? undefined : checkConfig({ redaction: written }, file).redaction;
  return settings && compileOwnRules(settings, file);
}

export function userConfigFile(surroundings: Surroundings): string {
  return path.join(userConfigFolder(surroundings), CONFIG_NAME);
}

export function checkConfig(content: unknown, origin: string): WrittenConfig {
  const config = conform<WrittenConfig>(content, loadSchema('handoff.config'), origin, 'bad_config');
  if (config.redaction) compileOwnRules(config.redaction, origin);
  return config;
}

function findProjectConfig(start: string, userFile: string): string | undefined {
  for (let folder = path.resolve(start); ; folder = path.dirname(folder)) {
    const file = path.join(folder, CONFIG_NAME);
    if (file !== userFile && existsSync(file)) return file;
    if (folder === path.dirname(folder)) return undefined;
  }
}

function readConfigFile(file: string, surroundings: Surroundings): ConfigFile {
  const { $schema, version, root, policy, ...settings } = checkConfig(readUserJson(file, { code: 'bad_config' }), file);
  const resolve = (written: string | undefined): string | undefined =>
    written && resolveUserPath(written, path.dirname(file), surroundings);
  return { file, settings, root: resolve(root), policy: resolve(policy) };
}

function refuseUserOnlySettings({ file, settings }: ConfigFile): void {
  const key = USER_ONLY_SETTINGS.find((userOnly) => userOnly in settings);
  if (key === undefined) return;
  const cure = 'Remove it there, and set it for yourself with "handoff config set".';
  throw new KitError('bad_config', `${file}: "${key}" cannot come from a project's files. ${cure}`);
}
