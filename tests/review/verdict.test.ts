import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { globsOverlap } from '../../tools/review/reviewer/globs.ts';
import { CART, createDesk, FINDING } from './desk.ts';

test('whoever wrote the change cannot judge it', (t) => {
  const { as, developer, fail, append } = createDesk(t);
  developer('start');
  for (const verb of ['claim', 'pass', 'fail']) assert.equal(developer.expect(3, [verb]).code, 'not_authorized');
  const [nit] = fail({ ...FINDING, severity: 'nit' });
  developer.expect(3, ['waive', nit, '--note', 'Mine']);
  append('cart.js', '// helped\n');
  as('helper')('revision', '--resolve', nit);
  as('helper').expect(3, ['pass']);
});

test('a pass needs evidence for exactly the criteria', (t) => {
  const { developer, reviewer } = createDesk(t);
  developer('start', '--criterion', 'Fast', '--criterion', 'Small');
  const pass = (...entries: string[]) => [
    'pass',
    '--notes',
    'Read',
    ...entries.flatMap((entry) => ['--verified', entry]),
  ];
  assert.deepEqual(reviewer.refused(2, /Unverified: AC2 "Small"/, ...pass('AC1=yes')).unverified, [
    { id: 'AC2', text: 'Small' },
  ]);
  reviewer.refused(2, /Unknown criterion "Cheap"/, ...pass('AC1=yes', 'AC2=yes', 'Cheap=yes'));
  reviewer.refused(2, /AC1 has more than one/, ...pass('AC1=yes', 'Fast=yes', 'AC2=yes'));
  reviewer.refused(2, /AC1 .* has 0.*AC2 .* has 501/, ...pass('AC1= ', `AC2=${'x'.repeat(501)}`));
  assert.equal(reviewer(...pass('AC1=y', `AC2=${'😀'.repeat(500)}`)).status, 'awaiting_documentation');
});

test('checks are run each round under the policy, and a failing one blocks a pass', (t) => {
  const { sandbox, developer, reviewer, fail } = createDesk(t);
  const { checks } = developer('start', '--check', 'echo looking; echo ran >> check.log; test -f fixed');
  assert.deepEqual([checks[0].passed, checks[0].exitCode, checks[0].output], [false, 1, 'looking\n']);
  assert.match(developer('brief').brief, /FAILED: echo looking[\s\S]*changed while the checks ran.*check\.log/);
  reviewer.refused(4, /failing check blocks a pass/, 'pass');
  const [id] = fail(FINDING);
  assert.equal(developer('status').stale, false, "what a check writes is no change of the developer's");
  sandbox.write('fixed', '');
  assert.equal(developer('revision', '--resolve', id).checks[0].passed, true);
  reviewer('pass');

  const [refused] = developer('start', '--new', '--check', 'git clean -fdx').checks;
  assert.deepEqual([refused.passed, refused.exitCode], [false, null]);
  assert.match(refused.outcome, /^not run: /);
  assert.ok(fs.existsSync(path.join(sandbox.cwd, 'fixed')));
});

test('one invalid finding stores none', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  fs.rmSync(path.join(sandbox.cwd, 'README.md'));
  developer('start');
  const submit = (status: number, findings: unknown) =>
    reviewer.expect(status, ['fail', '--findings', '-'], { input: JSON.stringify(findings) });
  const faults = [
    [{ severity: 'huge' }, /severity/],
    [{ actual: ' ' }, /actual/],
    [{ file: 'other.js' }, /"other.js" is not a file/],
    [{ file: '../cart.js' }, /not a file/],
    [{ line: 6 }, /has 5 lines/],
    [{ file: null }, /no "file"/],
    [{ criterion: 'AC1' }, /Unknown criterion/],
  ] as const;
  for (const [fault, message] of faults) assert.match(submit(2, [FINDING, { ...FINDING, ...fault }]).message, message);
  assert.match(submit(2, Array(11).fill(FINDING)).message, /at most 10/);
  assert.match(submit(2, []).message, /at least one finding/);
  assert.deepEqual(developer('status').findings, []);

  const places = [
    { file: './cart.js', line: '5' },
    { file: path.join(sandbox.cwd, 'cart.js') },
    { file: 'README.md', line: 1 },
  ];
  const { findings, nudge } = submit(
    0,
    [...places, {}, {}, { severity: 'Nit', fix: null }].map((place) => ({ ...FINDING, ...place })),
  );
  assert.deepEqual(
    findings.slice(0, 3).map(({ file, line }) => `${file}:${line}`),
    ['cart.js:5', 'cart.js:3', 'README.md:1'],
  );
  assert.equal(new Set(findings.map(({ id }) => id)).size, 6);
  assert.match(nudge, /6 findings/);
});

test('only a minor finding or a nit can be waived, and then needs no answer', (t) => {
  const { developer, reviewer, fail, append } = createDesk(t);
  developer('start');
  const [major] = reviewer('fail', '--issue', 'No test').findings;
  assert.deepEqual([major.severity, major.actual, major.file], ['major', 'No test', undefined]);
  reviewer.refused(2, /only a minor one or a nit/, 'waive', major.id, '--note', 'Later');
  append('cart.js', '// tested\n');
  developer('revision', '--resolve', major.id);
  const [minor] = fail({ ...FINDING, severity: 'minor' });
  assert.equal(reviewer('waive', minor, '--note', 'As elsewhere').findings[1].status, 'waived');
  developer('revision');
  assert.deepEqual(
    reviewer('pass').findings.map(({ status }) => status),
    ['verified', 'waived'],
  );
});

test('each earlier finding says whether its line has changed', (t) => {
  const { sandbox, developer, reviewer, fail } = createDesk(t);
  developer('start');
  const ids = fail(
    FINDING,
    { ...FINDING, line: 4 },
    { ...FINDING, file: 'README.md', line: null },
    { ...FINDING, file: null, line: null },
  );
  fs.rmSync(path.join(sandbox.cwd, 'cart.js'));
  sandbox.write('basket.js', `// moved\n${CART.replace('item.price', 'cost(item)')}`);
  developer('revision', ...ids.flatMap((id) => ['--resolve', id]));
  assert.deepEqual(
    reviewer('claim').priorFindings.map(({ id, linesChanged, currentLine }) => [id, linesChanged, currentLine]),
    [
      [ids[3], null, null],
      [ids[2], false, null],
      [ids[1], false, 5],
      [ids[0], true, null],
    ],
  );
});

test('of those who act at once, one wins; a claim can be released', async (t) => {
  const { as, developer } = createDesk(t);
  const race = async (actors: string[], ...args: string[]) =>
    Promise.all(actors.map((actor) => as(actor).start(...args).ended));
  const starts = await race(['dev', 'dev', 'dev'], 'start');
  assert.equal(new Set(starts.map(({ stdout }) => JSON.parse(stdout).id)).size, 1);
  assert.deepEqual((await race(['a', 'b', 'c'], 'claim')).map(({ status }) => status).sort(), [0, 4, 4]);
  const holder = developer('status').claim.reviewer;
  as('d').refused(4, new RegExp(`claimed by ${holder}`), 'pass');
  as('d').expect(4, ['next']);
  as('d').expect(3, ['release']);
  assert.equal(as(holder)('release').claim, null);
  assert.deepEqual(
    (await race(['a', 'b', 'c'], 'fail', '--issue', 'Slow')).map(({ status }) => status).sort(),
    [0, 4, 4],
  );
  assert.equal(developer('status').findings.length, 1);
});

test('siblings collide by files, by globs, or by both adding a migration', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  const start = (...args: string[]) => developer('start', '--new', ...args).id;
  sandbox.write('db/migrations/001.sql', '');
  const own = start('--parent', 'EPIC', '--files', 'src/**/*.ts', '--files', 'db');
  const overlapping = start('--parent', 'EPIC', '--files', 'src/cart/*');
  const migrating = start('--parent', 'EPIC', '--files', 'api/migrations/*.py');
  start('--parent', 'EPIC', '--files', 'docs/**');
  start('--parent', 'OTHER', '--files', 'src/**');
  assert.deepEqual(
    reviewer('claim', own).collisionContext.map(({ id, overlap, bothAddMigrations }) => [
      id,
      overlap,
      bothAddMigrations,
    ]),
    [
      [migrating, [], true],
      [overlapping, ['src/**/*.ts'], false],
    ],
  );
});

test('two globs overlap where some path fits both', () => {
  const overlapping = [
    'src/** src/a/b.ts',
    'src src/a.ts',
    '**/*.ts src/a*',
    'a/{b,c}/*.js a/c/x.?s',
    './a/ a',
    '**/x a/**',
  ];
  const apart = ['src/*.ts src/*.js', 'src/* src/a/b.ts', 'src src-old/a', '**/*.ts **/*.md', 'a/{b,c} a/d'];
  for (const pair of overlapping) assert.ok(globsOverlap(...(pair.split(' ') as [string, string])), pair);
  for (const pair of apart) assert.ok(!globsOverlap(...(pair.split(' ') as [string, string])), pair);
});

test('a finding whose path is nearly right is told the right one', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  sandbox.write('src/tax.js', '// Tax\n');
  developer('start');
  for (const file of ['tax.js', 'b/src/tax.js', 'src/tax.js:1']) {
    const { message } = reviewer.expect(2, ['fail', '--findings', '-'], {
      input: JSON.stringify([{ ...FINDING, file }]),
    });
    assert.match(message, /such as "src\/tax\.js"/);
  }
});
