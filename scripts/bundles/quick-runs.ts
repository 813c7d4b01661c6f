export interface QuickRun {
  /** The executable's name, and the words that follow it. */
  readonly command: readonly [string, ...string[]];
  /**
   * The files behind an `import()` that the run usually reaches, each as a regular expression for its path in `tools/`,
   * without `.ts`. The others are loaded from the parts when needed.
   */
  readonly holds: readonly string[];
}

const EVALUATE = ['runtime/verbs', 'runtime/commands/evaluate'];
const REVIEW_STATUS = ['review/verbs', 'review/commands/status', 'review/worktree/staleness'];
const BRIEF = ['qa/verbs', 'qa/commands/brief'];
const SESSIONS = ['handoff/commands/sessions', 'handoff/sessions/describe', 'harnesses/.+/store'];
const BUILD = ['handoff/commands/build', 'handoff/sessions/describe', 'harnesses/.+/format', 'harnesses/.+/store'];
const CONTINUE = ['handoff/commands/continue', 'handoff/(?!commands/).+', 'harnesses/.+'];

/** The runs that are waited for most. Each gets a bundle of its own. */
export const QUICK_RUNS: readonly QuickRun[] = [
  { command: ['handoff-runtime', 'evaluate'], holds: EVALUATE },
  { command: ['handoff', 'runtime', 'evaluate'], holds: EVALUATE },
  { command: ['handoff-runtime', 'hook'], holds: ['runtime/commands/hook', 'harnesses/[^/]+/hooks'] },
  { command: ['handoff-kit', 'hook'], holds: ['install/commands/hook', 'harnesses/[^/]+/setup'] },
  { command: ['handoff-review', 'status'], holds: REVIEW_STATUS },
  { command: ['handoff', 'review', 'status'], holds: REVIEW_STATUS },
  { command: ['handoff-qa', 'brief'], holds: BRIEF },
  { command: ['handoff', 'qa', 'brief'], holds: BRIEF },
  { command: ['handoff', 'list'], holds: ['handoff/commands/list'] },
  { command: ['handoff', 'sessions'], holds: SESSIONS },
  { command: ['handoff', 'find'], holds: ['handoff/commands/find', 'harnesses/.+/store'] },
  { command: ['handoff', 'show'], holds: ['handoff/commands/show'] },
  { command: ['handoff', 'build'], holds: BUILD },
  { command: ['handoff', 'continue'], holds: CONTINUE },
  { command: ['handoff', '--version'], holds: [] },
];

export interface LateFunction {
  readonly source: string;
  /** The one function that is imported from that file. */
  readonly name: string;
  /** A quick bundle does not hold it, and takes it from the parts. */
  readonly isPart: boolean;
}

/** Much code stands behind each, and its caller cannot await an `import()`. A quick bundle loads it at its first call. */
export const LATE_FUNCTIONS: readonly LateFunction[] = [
  { source: 'tools/runtime/acts/command-acts.ts', name: 'actsOfCommand', isPart: false },
  { source: 'tools/git/ignored.ts', name: 'areAllIgnored', isPart: true },
  { source: 'tools/lib/shell/powershell/parse.ts', name: 'parsePowerShell', isPart: true },
];
