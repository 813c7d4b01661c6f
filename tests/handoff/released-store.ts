import fs from 'node:fs';
import path from 'node:path';
import { fixture } from '../support/sandbox.ts';

/** The sessions that release 0.1.0 was given. The files that its handoffs name as their sources do not exist. */
export const RELEASED_IDS = ['background', 'rewind', 'script'];

export const logOf = (id: string) => fixture('upgrade', 'logs', `${id}.jsonl`);

/** Puts the release's handoffs under a root, in place of whatever is there. */
export function restoreReleased(root: string, ids = RELEASED_IDS) {
  fs.rmSync(root, { recursive: true, force: true });
  for (const id of ids) {
    const folder = path.join('projects', 'shop-api', id);
    fs.cpSync(fixture('upgrade', '0.1.0', folder), path.join(root, folder), { recursive: true });
  }
}
