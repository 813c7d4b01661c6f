import path from 'node:path';
import { homeFolder, type Surroundings, xdgConfigFolder } from '../../../lib/places/user-folders.ts';
import type { Brand } from './brand.ts';

export function configFolder({ command }: Brand, surroundings: Surroundings): string {
  return xdgConfigFolder(surroundings, command);
}

/** The same on every system. */
export function dataFolder({ command }: Brand, surroundings: Surroundings): string {
  return path.join(surroundings.env.XDG_DATA_HOME || path.join(homeFolder(surroundings), '.local', 'share'), command);
}
