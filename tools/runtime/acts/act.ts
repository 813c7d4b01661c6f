/** What a person can authorize: one command in one folder, or one path. */
export type Subject =
  | { readonly target: string }
  /** `occurrence` tells apart equal commands in one command line. */
  | { readonly command: readonly string[]; readonly cwd: string; readonly occurrence?: number };

/**
 * `mention` is an argument of a program that is not known to read it, and that may not be a path at all. `list` shows
 * names and sizes, but no content.
 */
export type Access = 'mention' | 'list' | 'read' | 'write' | 'replace' | 'remove';

/** One thing that a request would do. The policy is applied to each on its own. */
export type Act = {
  readonly risk: string;
  /** Authorizing any of these covers the act. The narrowest comes first. */
  readonly subjects: readonly Subject[];
  /** `handoff runtime` will judge it again, so a single-use authorization must be left for then. */
  readonly judgedAgain?: boolean;
} & (
  | { readonly type: 'command'; readonly description: string }
  /** No policy and no authorization allows it. */
  | { readonly type: 'forbidden'; readonly description: string }
  /** `path` is real. `replace` is a write that reaches into the path, if that is a folder. */
  | { readonly type: 'path'; readonly path: string; readonly access: Access }
);
