// A process that is killed cannot clear up after itself. So whatever it keeps only while at work bears its mark, and
// the next process to work in that folder removes what the dead have left.
import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../errors/best-effort.ts';
import { ownerOfMark, ownMark, type ProcessIdentity, processState } from '../process/identity.ts';

const SCRATCH_NAME = /^\..*\.(\d+\.\d+\.\w+\.\w+)\.tmp$/;
/** Keeps the whole name within the 255 bytes that file systems allow. */
const MAX_PURPOSE_LENGTH = 60;
/** An owner in another container or machine cannot be asked whether it lives. */
const UNSEEN_OWNER_EXPIRES_MS = 24 * 3_600_000;

const sweptFolders = new Set<string>();

/** The place in `folder` for a temporary file or folder. Within one process, one purpose always gets the same place. */
export function scratchPath(folder: string, purpose: string): string {
  if (!sweptFolders.has(folder)) removeAbandoned(folder);
  sweptFolders.add(folder);
  return path.join(folder, `.${purpose.slice(0, MAX_PURPOSE_LENGTH)}.${ownMark()}.tmp`);
}

/** Whether `scratchPath` gave this name, as it does to the temporary file of an atomic write. */
export function isScratchName(name: string): boolean {
  return ownerOf(name) !== undefined;
}

/** What cannot be removed, such as another user's, must not stop the work at hand. */
function removeAbandoned(folder: string): void {
  for (const name of bestEffort(() => fs.readdirSync(folder)) ?? []) {
    const owner = ownerOf(name);
    if (owner) bestEffort(() => removeIfAbandoned(path.join(folder, name), owner));
  }
}

function removeIfAbandoned(scratch: string, owner: ProcessIdentity): void {
  const { uid, mtimeMs } = fs.lstatSync(scratch);
  if (uid !== (process.getuid?.() ?? uid)) return;
  const state = processState(owner);
  const isAbandoned = state === 'unknown' ? Date.now() - mtimeMs > UNSEEN_OWNER_EXPIRES_MS : state === 'gone';
  if (isAbandoned) fs.rmSync(scratch, { recursive: true, force: true });
}

function ownerOf(name: string): ProcessIdentity | undefined {
  const mark = SCRATCH_NAME.exec(name)?.[1];
  return mark === undefined ? undefined : ownerOfMark(mark);
}
