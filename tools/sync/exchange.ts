// What the steps of one sync share.
import type { Repository } from '../git/repository.ts';
import type { Intake } from '../handoff/exchange/take-in.ts';
import { folderName } from '../lib/files/folder-name.ts';
import type { Home } from '../lib/handoff-root.ts';
import { type Kind, placeOf } from './layout.ts';
import type { SyncRequest } from './request.ts';
import type { State } from './state.ts';

export interface Exchange extends SyncRequest {
  readonly home: Home;
  readonly mirror: Repository;
  readonly machine: string;
  readonly state: State;
  /** Does nothing in a dry run. */
  saveState(): void;
  /** Told each step, in a few words. Long work calls it often, which also keeps the lock alive. */
  onStep(status: string): void;
}

export interface Item {
  readonly kind: Kind;
  readonly id: string;
  readonly project: string;
  readonly title: string;
}

export interface Received extends Item, Pick<Intake, 'outcome' | 'sentId'> {
  readonly from: string;
}

/** Something that did not come in, or did not go out. */
export interface Failure extends Omit<Item, 'title'> {
  readonly code: string;
  readonly message: string;
}

/** Whether this shelf, or something on it, is of a project that takes part. */
export function isInScope({ projects }: SyncRequest, path: string): boolean {
  return projects.length === 0 || projects.map(folderName).includes(placeOf(path).project);
}
