import type { ToolFormat } from '../tool-format.ts';

export const JAVASCRIPT_LINTERS: readonly ToolFormat[] = [
  {
    tool: 'tsc',
    kind: 'types',
    failed: [
      /^Found [1-9]\d* errors? in (?:\d+ files\.|the same file, .*|\S+:\d+)$/,
      /^TypeScript: [1-9]\d* errors in /,
    ],
    passed: [/^(?:✓ )?TypeScript: No errors found$/, /^.{0,16}Found 0 errors\. Watching for file changes\.$/],
    failure: [/^(?:\S.*(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: /],
    yieldsTo: ['tsup'],
    failureSamples: ["src/cart.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'."],
  },
  {
    tool: 'eslint',
    kind: 'lint',
    failed: [/^✖ \d+ problems? \([1-9]\d* errors?, /, /^ESLint found too many warnings/, /^ESLint: [1-9]\d* errors, /],
    nothingRan: [/^No files matching the pattern ".*" were found\.$/],
    passed: [/^(?:[✓✔] )?(?:ESLint: No issues found|No ESLint warnings or errors)$/],
    // Warnings fail a run that sets `--max-warnings`, which then says so on a later line.
    partPassed: [/^✖ \d+ problems? \(0 errors, /, /^ESLint: 0 errors, /],
    failure: [/^ +\d+:\d+ +error {2}\S/],
    failureSamples: ["  1:7  error  'total' is not defined  no-undef", '✖ 1 problem (1 error, 0 warnings)'],
  },
  {
    tool: 'biome',
    kind: 'lint',
    nothingRan: [/^Checked 0 files in /],
    // It prints this line on every run, and the errors on the next.
    partPassed: [/^(?:Checked|Formatted) \d+ files? in [\d.]+[mµ]?s\. (?:No fixes applied|Fixed \d+ files?)\.$/],
    failure: [/^ +[×✖] Some (?:errors|warnings) were emitted while /],
    sharedFailure: [/^Found [1-9]\d* errors?\.$/],
    failureSamples: ['Found 1 error.', '  × Some errors were emitted while running checks.'],
  },
  {
    tool: 'oxlint',
    kind: 'lint',
    failed: [/^Found \d+ warnings? and [1-9]\d* errors?\.$/, /^Exceeded maximum number of warnings/],
    nothingRan: [/^Finished in \S+ on 0 files /, /^No files found to lint/],
    passed: [/^Found \d+ warnings? and 0 errors\.$/],
    failure: [/^ +[x×] [\w-]+\([\w/-]+\): /, /^\S+:\d+:\d+: error [\w-]+\([\w/-]+\): /],
    counts: [],
    failureSamples: ['  x eslint(no-debugger): `debugger` statement is not allowed', 'Found 0 warnings and 1 error.'],
  },
  {
    tool: 'prettier',
    kind: 'lint',
    failed: [
      /^\[warn\] Code style issues found in /,
      /^Error occurred when checking code style in /,
      /^Prettier: \d+ files need formatting/,
    ],
    nothingRan: [/^\[error\] No files matching the pattern were found/],
    passed: [/^All matched files use Prettier code style!$/, /^(?:✓ )?Prettier: All files formatted correctly$/],
    failure: [/^\[error\] \S+: SyntaxError: /],
    counts: [],
    failureSamples: ['[warn] src/cart.js', '[warn] Code style issues found in the above file.'],
  },
];
