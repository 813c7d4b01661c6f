import type { ToolFormat } from '../tool-format.ts';

export const PHP: readonly ToolFormat[] = [
  {
    tool: 'phpunit',
    kind: 'test',
    failed: [/^Tests: \d+, Assertions: \d+, (?:.*, )?(?:Errors|Failures): [1-9]/],
    nothingRan: [/^No tests executed!$/],
    passed: [/^OK \(\d+ tests?, \d+ assertions?\)$/, /^Tests: \d+, Assertions: \d+[,.]/],
    failure: [/^(?:FAILURES|ERRORS)!$/],
    starts: [/^PHPUnit \d\S* .*by Sebastian Bergmann/],
    failureSamples: ['FAILURES!', 'Tests: 2, Assertions: 2, Failures: 1.'],
  },
  {
    tool: 'pest',
    kind: 'test',
    failed: [/^ *Tests: +(?:\d+ \w+, )*[1-9]\d* failed.* \(\d+ assertions?\)$/],
    nothingRan: [/^ +INFO +No tests found\.$/],
    passed: [/^ *Tests: +(?:\d+ \w+, )*\d+ passed \(\d+ assertions?\)$/],
    failure: [/^ +FAIL(?:ED)? +Tests\\\S/],
    failureSamples: ['   FAILED  Tests\\Unit\\CartTest > adds up', '  Tests:    1 failed, 1 passed (2 assertions)'],
  },
  {
    tool: 'phpstan',
    kind: 'types',
    failed: [/^ ?\[ERROR\] Found [1-9]\d* errors?$/],
    nothingRan: [/^ ?\[ERROR\] No files found to analyse/],
    passed: [/^ ?\[OK\] No errors$/],
    failureSamples: [' [ERROR] Found 1 error'],
  },
];
