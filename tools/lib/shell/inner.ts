import type { SimpleCommand, Word } from './syntax.ts';

/** What a command has another program do. */
export type Inner = Circumstances &
  (
    | /** It keeps the outer command's assignments and redirects; in a `place`, only the text that is fed in. */
    { readonly type: 'command'; readonly command: SimpleCommand }
    /** Source for `parseIn`. `args` are its `$0`, `$1` and so on. */
    | {
        readonly type: 'script';
        readonly source: Word;
        readonly shell?: 'powershell';
        readonly args?: readonly Word[];
        /** A new process runs it, which inherits neither `set -e` nor `pipefail`. Not so for `eval`. */
        readonly newShell?: true;
      }
    /** A shell that runs whatever is piped into it. */
    | { readonly type: 'stdin' }
  );

/** Where and how a wrapper runs its command. */
export interface Circumstances {
  readonly folder?: Word;
  /** Such as `compose service api` or `host build-box`. Its paths, `folder` too, are not this machine's. */
  readonly place?: string;
  /** The packages that it is run for, such as `web` for `pnpm --filter web exec`. Several are joined by commas. */
  readonly workspace?: string;
  /** The wrapper does not wait for it. */
  readonly detached?: true;
  /** The wrapper waits, but its exit status is not the command's. */
  readonly hidesStatus?: true;
  /** The program may be a task of the project's instead, as `test` is in `pixi run test`. */
  readonly mayBeTask?: true;
  /** The wrapper's own arguments, where they may name files that it loads. */
  readonly loads?: readonly Word[];
}
