import { totalOf } from '../summary.ts';
import type { ToolFormat } from '../tool-format.ts';

export const C: readonly ToolFormat[] = [
  {
    // GCC and Clang print alike.
    tool: 'cc',
    kind: 'build',
    failure: [
      /^\S+\.(?:c|cc|cpp|cxx|h|hh|hpp|m|mm):\d+:\d+: (?:fatal )?error: /,
      /^(?:collect2: error: ld returned|clang\S*: error: linker command failed) /,
    ],
    yieldsTo: ['ninja', 'xcodebuild', 'cargo build'],
    failureSamples: ["cart.c:1:25: error: 'total' undeclared (first use in this function)"],
  },
  {
    // A build that had work to do ends with no closing line.
    tool: 'ninja',
    kind: 'build',
    failed: [/^ninja: (?:build stopped: |error: )/],
    passed: [/^ninja: no work to do\.$/],
    yieldsTo: ['meson test'],
    failureSamples: ['FAILED: cart.c.o', 'ninja: build stopped: subcommand failed.'],
  },
  {
    tool: 'ctest',
    kind: 'test',
    failed: [/^\d+% tests passed, [1-9]\d* tests? failed out of /],
    nothingRan: [/^No tests were found!!!$/],
    passed: [/^100% tests passed(?:, 0 tests failed)? out of \d+$/],
    failure: [
      /^ *\d+\/\d+ Test +#\d+: .*\*\*\*(?:Failed|Exception|Timeout)/,
      /^(?:The following tests FAILED:|Errors while running CTest)$/,
    ],
    failureSamples: ['1/2 Test #1: total ....***Failed    0.00 sec', '50% tests passed, 1 tests failed out of 2'],
  },
  {
    tool: 'meson test',
    kind: 'test',
    failed: [/^Fail: {10,}[1-9]\d*$/, /^Unexpected Pass: +[1-9]\d*$/, /^Timeout: {8,}[1-9]\d*$/],
    nothingRan: [/^No (?:suitable )?tests defined\.$/, /^Ok: {10,}0$/],
    // Timeouts are counted on a later line.
    partPassed: [/^Fail: {10,}0$/],
    failure: [/^ *\d+\/\d+ \S.* (?:FAIL|TIMEOUT|ERROR) +[\d.]+s\b/],
    counts: [/^Ok: {10,}\d+$/],
    failureSamples: ['1/2 total FAIL            0.02s   exit status 1', 'Fail:               1'],
  },
  {
    tool: 'GoogleTest',
    kind: 'test',
    failed: [/^\[ {2}FAILED {2}\] \d+ tests?, listed below:$/],
    nothingRan: [/^\[ {2}PASSED {2}\] 0 tests\.$/],
    // A failing run prints this too, above its failures.
    partPassed: [/^\[ {2}PASSED {2}\] \d+ tests?\.$/],
    failure: [/^\[ {2}FAILED {2}\] \S/, /^ ?\d+ FAILED TESTS?$/],
    starts: [/^\[={10}\] Running \d+ tests? from /],
    yieldsTo: ['ctest', 'meson test'],
    sum: (lines) => `${totalOf(/PASSED +\] (\d+)/, lines)} passed, ${totalOf(/FAILED +\] (\d+)/, lines)} failed`,
    failureSamples: ['[  FAILED  ] Cart.Total (0 ms)', ' 1 FAILED TEST'],
  },
  {
    tool: 'Catch2',
    kind: 'test',
    failed: [/^test cases: +\d+ \|.* [1-9]\d* failed(?! as expected)/],
    nothingRan: [/^No test cases matched ['"]/],
    passed: [/^All tests passed \(\d+ assertions? in \d+ test cases?\)$/, /^test cases: +\d+ \| +\d+ passed/],
    failure: [/^\S+\.c\w{1,2}(?::\d+|\(\d+\)): FAILED:$/],
    yieldsTo: ['ctest', 'meson test'],
    failureSamples: ['cart.cpp:4: FAILED:', 'test cases: 2 | 1 passed | 1 failed'],
  },
];
