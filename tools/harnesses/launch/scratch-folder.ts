import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Surroundings } from '../../lib/places/user-folders.ts';

const SCRATCH_PREFIX = 'handoff-kit-';

/** A new private folder in the temp folder, which a harness's sandbox still lets us write. The caller removes it. */
export function makeScratchFolder(surroundings: Surroundings): string {
  return fs.mkdtempSync(path.join(tempFolder(surroundings), SCRATCH_PREFIX));
}

/** Those of every process, and of every user. */
export function scratchFolders(surroundings: Surroundings): string[] {
  const parent = tempFolder(surroundings);
  return fs.readdirSync(parent).flatMap((name) => (name.startsWith(SCRATCH_PREFIX) ? path.join(parent, name) : []));
}

function tempFolder({ env }: Surroundings): string {
  return fs.realpathSync(env.TMPDIR || tmpdir());
}
