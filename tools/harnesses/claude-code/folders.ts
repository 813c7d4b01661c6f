import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';

const MAX_SLUG_LENGTH = 200;

export function configFolder(surroundings: Surroundings): string {
  const { cwd, env } = surroundings;
  return path.resolve(cwd, env.CLAUDE_CONFIG_DIR || path.join(homeFolder(surroundings), '.claude'));
}

/** The name of a project's folder under `projects/`. It is lossy, so it is never decoded. */
export function projectSlug(cwd: string): string {
  const slug = cwd.replace(/[^A-Za-z0-9]/g, '-');
  if (slug.length <= MAX_SLUG_LENGTH) return slug;
  let hash = 0;
  for (let index = 0; index < cwd.length; index++) hash = (hash * 31 + cwd.charCodeAt(index)) | 0;
  return `${slug.slice(0, MAX_SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`;
}
