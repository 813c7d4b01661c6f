import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';

export function configFolder(surroundings: Surroundings): string {
  return path.join(surroundings.env.XDG_CONFIG_HOME || path.join(homeFolder(surroundings), '.config'), 'opencode');
}
