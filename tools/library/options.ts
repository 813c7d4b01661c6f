/** Where a call runs. The two decide the store, the settings and the repository, as they do for the executables. */
export interface Options {
  /** This process's working folder unless given. */
  readonly cwd?: string;
  /** The whole environment; this process's unless given. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}
