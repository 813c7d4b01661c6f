import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { FUZZ } from '../../support/fuzz.ts';
import {
  edited,
  fold,
  GO_FAIL,
  GO_LINT_FAIL,
  GO_PASS,
  PYTEST_FAIL,
  PYTEST_PASS,
  ran,
  VITEST_FAIL,
  VITEST_PASS,
} from './fold.ts';

/** A line, or a line with its output. */
type Said = string | [string, string];

const turnsOf = (said: Said, exitCode: number) =>
  typeof said === 'string' ? ran(said, exitCode) : ran(said[0], exitCode, said[1]);
const isSettled = (failing: Said, passing: Said) =>
  fold(turnsOf(failing, 1), turnsOf(passing, 0)).checks.every(({ result }) => result === 'passed');

const SETTLED: [Said, Said][] = [
  ['go test -run TestTally ./tally -v', ['mise run test', GO_PASS]],
  [
    'go test -tags integration ./e2e/...',
    ['mise run test:ci', `[test:ci] $ go test -tags=integration -race ./...\n${GO_PASS}`],
  ],
  ['cd tally && go test -run TestTally', 'go test ./...'],
  ['go test ./tally -run TestTallyRounds', 'cd tally && go test -run TestTally'],
  ['go build ./...', 'go test ./...'],
  ['pytest tests/test_a.py --lf', 'make test'],
  ['uv run pytest tests/test_a.py', 'pytest -q --timeout 60'],
  ['npx vitest run cart', ['pnpm test', VITEST_PASS]],
  ['npm run lint', 'npm run lint:fix'],
  ['npm run lint:fix', 'pnpm lint'],
  ['mise run lint:go', 'mise run lint'],
  ['npm run test:unit', 'npm test'],
  [
    ['golangci-lint run ./cart/...', GO_LINT_FAIL],
    ['mise run lint', '0 issues.'],
  ],
  [['npm test', `> vitest run\n${VITEST_FAIL}`], 'npx vitest run'],
  [
    ['mise run test', GO_FAIL],
    ['mise run check', `0 issues.\n${GO_PASS}`],
  ],
  ['pnpm --filter @shop/web test', ['pnpm -r test', `@shop/web test: ${VITEST_PASS}`]],
  ['cd packages/web && npm run check', ['npm run check', '> @shop/web@1.0.0 check']],
  ['docker compose run --rm api pytest -k sum', 'docker compose run api pytest'],
  ['cargo fmt --check', 'cargo fmt --all && cargo test'],
  ['go test -c ./tally', 'go test ./tally -run TestTally'],
  ['cd packages/web && npx tsc', ['npm run check', '> npm run check --workspaces\n> tsc --noEmit']],
  ['cd cmd/tally && go test ./cmd/tally', 'go test ./cmd/tally'],
  ['npm test -- a.test.ts', 'npm test -- a.test.tsx'],
  ['python test_repro.py', 'rm test_repro.py && pytest'],
];

const STANDING: [Said, Said][] = [
  ['docker compose run api pytest', 'docker compose run web pytest'],
  ['docker compose run api pytest', 'pytest'],
  ['pnpm --filter api test', 'pnpm --filter web test'],
  ['pnpm --filter api test', ['pnpm test', VITEST_PASS]],
  ['cd api && go test ./...', ['go test ./...', GO_PASS]],
  ['cd web && npm test', 'npm test'],
  ['npm test', 'cd web && npm test'],
  [
    ['mise run lint', GO_LINT_FAIL],
    ['mise run test', GO_PASS],
  ],
  [['npm test', 'a.ts(1,1): error TS2304: Cannot find name x.'], 'npx tsc'],
  ['npm run test:e2e', ['npm test', VITEST_PASS]],
  ['go test -tags=integration ./...', ['mise run test', GO_PASS]],
  [
    ['pytest tests/e2e/test_a.py', PYTEST_FAIL],
    ['make test', `pytest tests/unit\n${PYTEST_PASS}`],
  ],
  [['pytest', PYTEST_FAIL], 'npm test'],
  [
    ['pytest', PYTEST_FAIL],
    ['make test', GO_PASS],
  ],
  ['pytest', 'pytest --lf'],
  ['pytest', 'pytest -m "not slow"'],
  ['go test ./...', 'go test -short ./...'],
  ['go test ./...', 'go build ./...'],
  ['cargo test', 'cargo test tally'],
  ['mise run test', ['mise run test -- -run TestTally', `[test] $ go test ./... -run TestTally\n${GO_PASS}`]],
  ['npx jest -c e2e.config.js', 'npx jest'],
];

for (const [cases, expected] of [
  [SETTLED, true],
  [STANDING, false],
] as const) {
  for (const [failing, passing] of cases) {
    const [one, other] = [failing, passing].map((said) => [said].flat()[0]);
    test(`${other} ${expected ? 'settles' : 'does not settle'} ${one}`, () => {
      assert.equal(isSettled(failing, passing), expected);
    });
  }
}

test('what a task runs is remembered, since tail cuts that line off', () => {
  const shown = ran('mise run test:ci', 0, `[test:ci] $ go test -tags=integration ./...\n${GO_PASS}`);
  const { checks, settledRuns } = fold(
    shown,
    ran('go test -tags=integration ./e2e', 1),
    ran('mise run test:ci | tail -2', 0, GO_PASS),
  );
  assert.deepEqual([checks.map(({ result }) => result), settledRuns], [['passed'], 2]);
});

test('a run that stopped at its linter does not take over the failure of a test', () => {
  const { checks } = fold(
    ran('go test ./tally', 1, GO_FAIL),
    ran('make check', 2, `go test ./...\n${GO_LINT_FAIL}`),
    ran('golangci-lint run'),
  );
  assert.deepEqual(
    checks.filter(({ result }) => result === 'failed').map(({ check }) => check),
    ['go test ./tally'],
  );
});

test('a pass that began before a failure does not settle it by ending later', () => {
  const [call, result] = ran('go test ./...', 0, GO_PASS);
  assert.equal(fold(call, ran('go test ./tally', 1, GO_FAIL), result).checks[0].result, 'failed');
});

test('runs that give way to a later one leave the same standing as when each is judged at once', () => {
  const run = fc.constantFrom<Parameters<typeof ran>>(
    ...['go test ./...', 'go test ./tally', 'go test ./cart'].flatMap((line): Parameters<typeof ran>[] => [
      [line, 0, GO_PASS],
      [line, 1, GO_FAIL],
      [line, 1, 'bash: go: command not found'],
    ]),
  );
  const standing = (runs: Parameters<typeof ran>[], between: string) =>
    fold(runs.flatMap((args) => [...ran(...args), ...(between === '' ? edited('notes.md') : ran(between))])).checks;
  const failures = (checks: ReturnType<typeof standing>) =>
    checks.filter(({ result }) => result === 'failed').length > 0;
  fc.assert(
    fc.property(fc.array(run, { maxLength: 12 }), (runs) => {
      const [waited, atOnce] = [standing(runs, ''), standing(runs, 'ls')];
      assert.equal(failures(waited), failures(atOnce));
      assert.deepEqual(waited[0], atOnce[0]);
    }),
    FUZZ,
  );
});
