import path from 'node:path';
import { currentSurroundings, type Surroundings } from '../lib/places/user-folders.ts';
import type { Options } from './options.ts';

export function surroundingsOf({ cwd = '.', env }: Options): Surroundings {
  const current = currentSurroundings();
  return { ...current, cwd: path.resolve(current.cwd, cwd), env: env ?? current.env };
}
