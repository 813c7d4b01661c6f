export interface QuickRun {
  /** The executable's name, and the words that follow it. */
  readonly command: readonly [string, ...string[]];
  /** The files behind an `import()` that the run usually reaches. The others are loaded from the parts when needed. */
  readonly holds?: RegExp;
}

const EVALUATE = /^tools\/runtime\/(?:verbs|commands\/evaluate)\.ts$/;
const SESSIONS = /^tools\/(?:handoff\/(?:commands\/sessions|sessions\/describe)|harnesses\/.+\/store)\.ts$/;
const FIND = /^tools\/(?:handoff\/commands\/find|harnesses\/.+\/store)\.ts$/;
const REVIEW_STATUS = /^tools\/review\/(?:verbs|commands\/status|staleness)\.ts$/;
const BRIEF = /^tools\/qa\/(?:verbs|commands\/brief)\.ts$/;
const BUILD = /^tools\/(?:handoff\/(?:commands\/build|sessions\/describe)|harnesses\/.+\/(?:format|store))\.ts$/;
const CONTINUE = /^tools\/(?:harnesses\/|handoff\/(?:commands\/continue\.ts|(?!commands\/)))/;

/** The runs that are waited for most. Each gets a bundle of its own. */
export const QUICK_RUNS: readonly QuickRun[] = [
  { command: ['handoff-runtime', 'evaluate'], holds: EVALUATE },
  { command: ['handoff', 'runtime', 'evaluate'], holds: EVALUATE },
  { command: ['handoff-runtime', 'hook'], holds: /^tools\/(?:runtime\/commands\/hook|harnesses\/[^/]+\/hooks)\.ts$/ },
  { command: ['handoff-kit', 'hook'], holds: /^tools\/(?:install\/commands\/hook|harnesses\/[^/]+\/setup)\.ts$/ },
  { command: ['handoff-review', 'status'], holds: REVIEW_STATUS },
  { command: ['handoff', 'review', 'status'], holds: REVIEW_STATUS },
  { command: ['handoff-qa', 'brief'], holds: BRIEF },
  { command: ['handoff', 'qa', 'brief'], holds: BRIEF },
  { command: ['handoff', 'list'], holds: /^tools\/handoff\/commands\/list\.ts$/ },
  { command: ['handoff', 'sessions'], holds: SESSIONS },
  { command: ['handoff', 'find'], holds: FIND },
  { command: ['handoff', 'show'], holds: /^tools\/handoff\/commands\/show\.ts$/ },
  { command: ['handoff', 'build'], holds: BUILD },
  { command: ['handoff', 'continue'], holds: CONTINUE },
  { command: ['handoff', '--version'] },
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
