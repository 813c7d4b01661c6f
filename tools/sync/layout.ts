// The branch on the remote:
//   machines/<machine>/machine.json                      who writes this folder
//   machines/<machine>/projects/<project>/               a shelf
//   machines/<machine>/projects/<project>/handoffs/<id>/ an entry: a handoff's four files
//   machines/<machine>/projects/<project>/reviews/<id>/  an entry: a review's ledger, head, snapshots and label
import { folderName } from '../lib/files/folder-name.ts';

export const BRANCH = 'handoff-sync';
export const MACHINES = 'machines';

/** All that `folderName` gives. Whatever else is on the branch is not ours, and is passed over. */
const NAME = String.raw`\w[\w.~-]{0,99}`;
const MACHINE = new RegExp(`^${MACHINES}/${NAME}$`);
const SHELF = new RegExp(`^${MACHINES}/${NAME}/projects/${NAME}$`);
const ENTRY_ON_SHELF = new RegExp(`^(?:handoffs|reviews)/${NAME}(?=/)`);

export type Kind = 'handoff' | 'review';

export interface Place {
  readonly machine: string;
  /** As a folder's name. */
  readonly project: string;
}

export function machineFile(machine: string): string {
  return `${MACHINES}/${machine}/machine.json`;
}

export function shelfPath(machine: string, project: string): string {
  return `${MACHINES}/${machine}/projects/${folderName(project)}`;
}

export function entryPath(machine: string, project: string, kind: Kind, id: string): string {
  return `${shelfPath(machine, project)}/${kind}s/${folderName(id)}`;
}

export function isMachinePath(path: string): boolean {
  return MACHINE.test(path);
}

export function isShelfPath(path: string): boolean {
  return SHELF.test(path);
}

/** The entries that hold these files, which are named from the shelf. */
export function entriesOf(shelf: string, files: readonly string[]): string[] {
  const entries = new Set(files.flatMap((file) => ENTRY_ON_SHELF.exec(file)?.[0] ?? []));
  return [...entries].map((entry) => `${shelf}/${entry}`);
}

/** Of a shelf, or of anything on it. */
export function placeOf(path: string): Place {
  const [, machine = '', , project = ''] = path.split('/');
  return { machine, project };
}

/** Of an entry, or of a file in it. Its id is as a folder's name. */
export function entryOf(path: string): { readonly path: string; readonly kind: Kind; readonly id: string } {
  const parts = path.split('/').slice(0, 6);
  return { path: parts.join('/'), kind: parts[4] === 'reviews' ? 'review' : 'handoff', id: parts[5] ?? '' };
}
