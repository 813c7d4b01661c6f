import path from 'node:path';
import { asObject, asString } from '../../lib/json/json.ts';
import { homeFolder, resolveUserPath, type Surroundings } from '../../lib/places/user-folders.ts';
import { readHarnessJson } from '../hooking/settings-file.ts';

/** Holds the user's settings, plans and skills. */
export function configFolder(surroundings: Surroundings): string {
  const chosen = surroundings.env.QWEN_HOME;
  if (chosen) return resolveUserPath(chosen, surroundings.cwd, surroundings);
  return path.join(homeFolder(surroundings), '.qwen');
}

/** Holds the sessions and memories. */
export function runtimeFolder(surroundings: Surroundings): string {
  const config = configFolder(surroundings);
  const chosen =
    asString(surroundings.env.QWEN_RUNTIME_DIR) ??
    asString(asObject(readHarnessJson(path.join(config, 'settings.json')).advanced).runtimeOutputDir);
  return chosen ? resolveUserPath(chosen, surroundings.cwd, surroundings) : config;
}

/** The project's part of the path is lossy, so it is never decoded. */
export function sessionPath(sessionId: string, surroundings: Surroundings): string {
  const { cwd, platform } = surroundings;
  const slug = (platform === 'win32' ? cwd.toLowerCase() : cwd).replace(/[^A-Za-z0-9]/g, '-');
  return path.join(runtimeFolder(surroundings), 'projects', slug, 'chats', `${sessionId}.jsonl`);
}
