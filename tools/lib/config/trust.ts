import { realpathSync } from 'node:fs';
import type { Surroundings } from '../places/user-folders.ts';
import { type ChoicesFile, changeChoices, damageToChoices, readChoices } from './choices.ts';

interface TrustedRoots {
  /** By the real path of the config file that names the root. */
  readonly roots: Readonly<Record<string, string>>;
}

export const TRUSTED_ROOTS: ChoicesFile<TrustedRoots> = {
  name: 'trusted-roots.json',
  format: { format: 'handoff-kit.trusted-roots', version: 1 },
  none: { roots: {} },
  cure: 'handoff config trust',
};

type Warn = (message: string) => void;

/** Trust is for one file naming one root: when the file names another, the user is asked again. */
export function isRootTrusted(configFile: string, root: string, surroundings: Surroundings): boolean {
  return readChoices(TRUSTED_ROOTS, surroundings).roots[realpathSync(configFile)] === root;
}

export function trustRoot(configFile: string, root: string, surroundings: Surroundings, warn: Warn): void {
  changeChoices(TRUSTED_ROOTS, surroundings, warn, ({ roots }) => ({
    roots: { ...roots, [realpathSync(configFile)]: root },
  }));
}

/** Whether there was damage to mend. */
export function mendTrustedRoots(surroundings: Surroundings, warn: Warn): boolean {
  if (!damageToChoices(TRUSTED_ROOTS, surroundings)) return false;
  changeChoices(TRUSTED_ROOTS, surroundings, warn, (earlier) => earlier);
  return true;
}
