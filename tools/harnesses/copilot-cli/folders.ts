import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';

export const EVENTS_FILE = 'events.jsonl';
export const WORKSPACE_FILE = 'workspace.yaml';
export const DATABASE_FILE = 'session.db';

export function copilotHome(surroundings: Surroundings): string {
  const { cwd, env } = surroundings;
  return path.resolve(cwd, env.COPILOT_HOME || path.join(homeFolder(surroundings), '.copilot'));
}

/** Holds one folder a session, named by its id. */
export function sessionsFolder(surroundings: Surroundings): string {
  return path.join(copilotHome(surroundings), 'session-state');
}
