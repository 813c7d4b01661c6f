import path from 'node:path';
import type { Launch, SessionRequest } from '../contract/program.ts';
import { readHarnessJson } from '../hooking/settings-file.ts';
import { configFolder } from './folders.ts';

/** A permission mode alone leaks: the user's allow rules outrank it, and the project's hooks still run. */
const FLAGS = ['--restricted', '--strict-mcp-config', '--tools', 'Read,Grep,Glob', '--permission-mode', 'dontAsk'];

const SETTINGS_THAT_REACH_A_MODEL = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'env', 'model'];

/** `--restricted` ignores the user's settings, so those needed to reach a model are passed back in. */
export function lockDown({ surroundings, scratch }: SessionRequest): Launch {
  const settings = readHarnessJson(path.join(configFolder(surroundings), 'settings.json'));
  const kept = Object.entries(settings).filter(([key]) => SETTINGS_THAT_REACH_A_MODEL.includes(key));
  if (kept.length === 0) return { args: FLAGS };
  const file = path.join(scratch, 'settings.json');
  return { args: [...FLAGS, '--settings', file], files: { [file]: JSON.stringify(Object.fromEntries(kept)) } };
}
