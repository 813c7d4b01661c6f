import type { Failure, Item } from './exchange.ts';

/** Something that this machine has, and the remote lacks. */
export interface Due extends Item {
  readonly entry: string;
  /** Tells this revision from any other. */
  readonly stamp: string;
  /** It will not change again. If it cannot be sent, the user is told only once. */
  readonly hasEnded: boolean;
  /** Verified, by their paths in the entry. Throws where it must not go. */
  readFiles(): Map<string, Buffer>;
}

export interface Backlog {
  readonly due: Due[];
  /** Those of the named projects that cannot be read. */
  readonly unreadable: Failure[];
  /** The named projects of which there is anything here. */
  readonly projectsFound: string[];
}
