import assert from 'node:assert/strict';
import { test } from 'node:test';
import { workContext } from '../../../tools/handoff/digest/work-context.ts';
import { fold, GO_LINT_FAIL, GO_PASS, PYTEST_FAIL, PYTEST_PASS, ran, standings } from './fold.ts';

const { lineOf } = workContext('/repo', []);
const each = (list: string) => list.split(',').map((line) => line.trim());
const kindsIn = (line: string) => lineOf(line).checks.map(({ check }) => check.kinds.join() || 'any');

test('a check is known by what its command means, under any wrapper', () => {
  const byKind = {
    test: `npm t, pnpm --filter web run test:unit, yarn jest, CI=1 timeout 60 pytest -x, node --test, node test/cart.test.js,
      bash -c "npm test", pnpm -w test, npm run test:server, npx jest@29, node node_modules/jest/bin/jest.js, node --run test,
      python -u -W error -m unittest, coverage run -m pytest, cargo +nightly test, make fmt test, ./gradlew testDebugUnitTest,
      docker compose -f ci.yml exec -T app pytest, docker run --rm -v .:/app node sh -c "npm test", mise run test:ci, mise test,
      mise exec -- go test ./..., just test, task test:unit, nx run web:test, nx run-many -t test, turbo run test --filter=web,
      tox, tox -e py312, nox -s tests, poetry run pytest, rtk go test ./..., direnv exec . bun test, op run -- pytest, wsl pytest,
      pixi run test, hatch run test, ./test.sh, bash scripts/run-tests.sh, script/test, bun --filter web test, RUN=pytest; $RUN -q`,
    lint: 'uv run ruff check, cargo clippy, go vet ./..., npx prettier . --check, cargo fmt --check, ./scripts/lint.sh, just fmt-check',
    types: 'npx tsc -p ., python3 -m mypy src, pnpm check-types, bun run typecheck',
    build: 'make, ./gradlew build, go test -c ./e2e, npm run build:types, mvn package',
    any: 'make -j4 check, mvn -q verify, scripts/check, nox, npm run ci',
  };
  for (const [kind, lines] of Object.entries(byKind)) {
    for (const line of each(lines)) assert.deepEqual(kindsIn(line), [kind], line);
  }
});

test('what only names a check, or runs one as an experiment, is none', () => {
  const others = `npm install, npm ci, bun -e "await test()", npm i -D jest, echo npm test, git commit -m "npm test", grep -r pytest ., tsc --version, make clean,
    npm run test:watch, cat test/a.test.js, node server.js, test -f x, /usr/bin/test -f x, which eslint, tsc -v, make -n test,
    npm run gen:types, npm -w test install, node build, docker exec app pip install pytest, mise install, mise run fmt,
    bun scripts/seed.ts, bash -n test.sh, cd /tmp/clone && go test ./..., cd "$(mktemp -d)" && pytest, python /tmp/test_repro.py`;
  for (const line of each(others)) assert.deepEqual(kindsIn(line), [], line);
});

test('a check is named as it can be run', () => {
  assert.deepEqual(
    standings(ran('npm run -s lint && npm run test && make -C web test && pnpm -F api lint')).reverse(),
    ['passed npm run lint', 'passed npm test', 'passed cd web && make test', 'passed pnpm lint # in api'],
  );
});

test("a command that prints a runner's summary is a check whatever its name", () => {
  assert.deepEqual(standings(ran('./dev go', 1, PYTEST_FAIL)), ['failed ./dev go']);
  assert.deepEqual(standings(ran('./dev go', 1, PYTEST_FAIL), ran('./dev go | tail -1', 0, PYTEST_PASS)), [
    'passed ./dev go',
  ]);
  assert.deepEqual(fold(ran('xt all', 0, GO_PASS)).checks[0].kinds, ['test']);
});

test("a hook's failure is settled by the next commit that gets through", () => {
  const refused = ran('git commit -m "Sum"', 1, GO_LINT_FAIL);
  assert.deepEqual(standings(refused, ran('git commit --no-verify -m "Sum"')), ['failed git commit']);
  assert.deepEqual(standings(refused, ran('git commit -m "Sum, tidied"')), []);
});

test('old output that is only displayed is no check', () => {
  for (const line of each(`cat ci.log, gh run view 7 --log-failed, docker logs ci, tail -5 out.txt, ./notify; cat ci.log,
    git show HEAD, tmux capture-pane -p, python3 -c "print(open('x').read())"`)) {
    assert.deepEqual(standings(ran(line, 0, PYTEST_FAIL), ran(line, 0, PYTEST_PASS)), [], line);
  }
  assert.deepEqual(standings(ran('cat old.log; pytest >/dev/null; true', 0, PYTEST_PASS)), ['unknown pytest']);
});

test('PowerShell is read as PowerShell', () => {
  const powershell = (line: string, exitCode: number, output = '') =>
    ran(line, exitCode, output, { shell: 'powershell' });
  const failing = 'Tests Passed: 1, Failed: 1, Skipped: 0, Inconclusive: 0, NotRun: 0';
  assert.deepEqual(standings(powershell('cd web\\app; go test ./... 2>&1 | select -Last 5', 0, GO_PASS)), [
    'passed cd web/app && go test ./...',
  ]);
  assert.deepEqual(standings(powershell('$r = invoke-pester', 0, failing)), ['failed Invoke-Pester']);
  assert.deepEqual(standings(powershell('Invoke-Pester -Output None', 0)), ['unknown Invoke-Pester -Output None']);
  const quoting = fold(powershell("$b = @'\nIt's a -> b\nnpm test\n'@\ngh issue comment 3 --body $b > $null", 0));
  assert.deepEqual([quoting.checks, quoting.lastCodeEdit], [[], null]);
});
