import { count } from '../../../../lib/text/wording.ts';
import type { ToolFormat } from '../tool-format.ts';

export const GO: readonly ToolFormat[] = [
  {
    tool: 'go test',
    kind: 'test',
    failed: [/^FAIL\s+\S+\s+(?:[\d.]+s|\[(?:build|setup) failed\])$/, /^Go test: \d+ passed, [1-9]\d* failed/],
    nothingRan: [/^\?\s+\S+\s+\[no test files\]$/, /^ok\s+\S+\s.*\[no tests to run\]$/, /^Go test: No tests found$/],
    passed: [/^(?:✓ )?Go test: \d+ passed in \d+ packages/],
    partPassed: [/^ok\s+\S+\s+(?:\d+\.\d+s|\(cached\))(?:$|\s+coverage: )/],
    failure: [/^\s*--- FAIL: \S+ \([\d.]+s\)$/, /^panic: test timed out after /, /^ {2}\[FAIL\] Test\S+$/],
    sharedFailure: [/^FAIL$/],
    marks: [/^=== RUN +\S/, /^\s*--- PASS: /],
    yieldsTo: ['gotestsum'],
    sum: packagesOf,
    failureSamples: ['FAIL', '--- FAIL: TestTotal (0.00s)', 'FAIL\texample.com/cart\t0.004s'],
  },
  {
    tool: 'gotestsum',
    kind: 'test',
    failed: [/^DONE (?:\d+ runs, )?\d+ tests?, .*\d+ (?:failures?|errors?) in /],
    nothingRan: [/^DONE 0 tests in /],
    passed: [/^DONE \d+ tests?(?:, \d+ skipped)? in [\d.hm]+s$/],
    failure: [/^=== FAIL: \S+ /, /^✖ {2}\S+ \([\d.]+m?s\)$/],
    failureSamples: ['=== FAIL: cart TestTotal (0.00s)', 'DONE 3 tests, 1 failure in 0.412s'],
  },
  {
    tool: 'golangci-lint',
    kind: 'lint',
    failed: [/^[1-9]\d* issues:$/, /^golangci-lint: [1-9]\d* issues in /],
    passed: [/^0 issues\.$/, /^(?:✓ )?golangci-lint: No issues found$/],
    failure: [/^\S+\.go:\d+(?::\d+)?: .* \([a-z][a-z\d_]{2,}\)$/],
    sharedFailure: [/^level=error msg=/, /^ERRO /],
    failureSamples: ['cart.go:9:2: ineffectual assignment to total (ineffassign)', '2 issues:', '* errcheck: 1'],
  },
  {
    tool: 'staticcheck',
    kind: 'lint',
    failure: [/^\S+\.go:\d+:\d+: .* \((?:SA|S|ST|QF|U)\d{4}\)$/],
    failureSamples: ['cart.go:5:6: func unused is unused (U1000)'],
  },
  {
    tool: 'go vet',
    kind: 'lint',
    failed: [/^Go vet: [1-9]\d* issues$/],
    passed: [/^(?:✓ )?Go vet: No issues found$/],
    failure: [/^vet: \S+\.go:\d+:\d+: /],
    // Its findings look like the compiler's, and only some releases print a heading above them.
    sharedFailure: [/^\S+\.go:\d+:\d+: \S/],
    marks: [/^# \[\S+\]$/],
    yieldsTo: ['go test', 'gotestsum'],
    failureSamples: ['# example.com/cart', './cart.go:8:2: fmt.Printf format %d has arg "a" of wrong type string'],
  },
  {
    tool: 'go build',
    kind: 'build',
    failed: [/^Go build: [1-9]\d* errors$/],
    passed: [/^(?:✓ )?Go build: Success$/],
    failure: [/^\S+\.go:\d+:\d+: \S/, /^\timports .*: import cycle not allowed/],
    yieldsTo: ['go test', 'gotestsum', 'go vet', 'golangci-lint', 'staticcheck'],
    failureSamples: ['# example.com/cart', './cart.go:4:9: undefined: total'],
  },
];

function packagesOf(closingLines: readonly string[]): string {
  const failed = closingLines.filter((line) => line.startsWith('FAIL')).length;
  const ok = closingLines.filter((line) => line.startsWith('ok') && !line.endsWith('[no tests to run]')).length;
  if (failed > 0) return `${count(failed, 'package')} failed, ${ok} ok`;
  if (ok > 0) return `${count(ok, 'package')} ok`;
  return closingLines.some((line) => line.startsWith('Go test')) ? '' : 'no tests to run';
}
