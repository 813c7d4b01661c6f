import { realpathSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder } from '../files/atomic-write.ts';
import { withLock } from '../files/lock.ts';
import { type Surroundings, userConfigFolder } from '../places/user-folders.ts';
import { readSealed, type StoredFormat, writeSealed } from '../seal/seal.ts';

const TRUSTED_ROOTS: StoredFormat = { format: 'handoff-kit.trusted-roots', version: 1 };

/** Trust is for one file naming one root: when the file names another, the user is asked again. */
export function isRootTrusted(configFile: string, root: string, surroundings: Surroundings): boolean {
  return readTrustedRoots(surroundings)[realpathSync(configFile)] === root;
}

export function trustRoot(configFile: string, root: string, surroundings: Surroundings): void {
  const file = trustFile(surroundings);
  makePrivateFolder(path.dirname(file));
  withLock(`${file}.lock`, () => {
    writeSealed(file, TRUSTED_ROOTS, {
      roots: { ...readTrustedRoots(surroundings), [realpathSync(configFile)]: root },
    });
  });
}

function readTrustedRoots(surroundings: Surroundings): Readonly<Record<string, string>> {
  return readSealed<{ roots: Record<string, string> }>(trustFile(surroundings), TRUSTED_ROOTS)?.roots ?? {};
}

function trustFile(surroundings: Surroundings): string {
  return path.join(userConfigFolder(surroundings), 'trusted-roots.json');
}
