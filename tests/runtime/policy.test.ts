import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { callVerb } from '../../tools/lib/cli/call.ts';
import { memoryIo } from '../../tools/lib/cli/memory-io.ts';
import { verb as evaluate } from '../../tools/runtime/commands/evaluate.ts';
import { isWithin } from '../../tools/runtime/policy/paths.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { createWorkplace, type Workplace } from './workplace.ts';

function judged(place: Workplace, risk: string, target: string, changes = {}, policyFile?: string) {
  const surroundings = { ...place.surroundings, ...changes };
  const options = { risk, target, policy: policyFile };
  const { verdict, classification } = callVerb(evaluate, { options }, { surroundings, io: memoryIo() }).json;
  return `${verdict} ${classification}`;
}

test('places are judged in order, after links and .. are resolved', (t) => {
  const place = createWorkplace(t);
  fs.symlinkSync(place.inHome('.ssh'), path.join(place.project, 'keys'));
  fs.symlinkSync(place.inHome('not-yet'), path.join(place.project, 'dangling'));
  fs.symlinkSync('loop', path.join(place.project, 'loop'));
  for (const [risk, target, expected] of [
    ['R1', 'new/folder/file', 'ALLOWED approved_workspace'],
    ['R1', 'loop/x', 'ALLOWED approved_workspace'],
    ['R1', path.join(place.state, 'x'), 'ALLOWED approved_workspace'],
    ['R1', path.join(place.env.TMPDIR, 'x'), 'ALLOWED approved_workspace'],
    ['R2', 'src', 'NEEDS_AUTH approved_workspace'],
    ['R9', 'src', 'DENIED approved_workspace'],
    ['constructor', 'src', 'DENIED approved_workspace'],
    ['R0', '../repo-old/a', 'DENIED personal_data'],
    ['R1', 'dangling', 'DENIED personal_data'],
    ['R0', 'keys/../Documents', 'DENIED personal_data'],
    ['R0', 'missing/../keys/id_rsa', 'DENIED denied_root'],
    ['R0', '~/.aws/credentials', 'DENIED denied_root'],
    ['R0', '/etc/hosts', 'ALLOWED system_read_only'],
    ['R1', '/etc/hosts', 'DENIED system_read_only'],
    ['R3', '/srv/data', 'DENIED external'],
  ] as const) {
    assert.equal(judged(place, risk, target), expected, `${risk} ${target}`);
  }
});

test('the project is the top of the repository, and never the home folder', (t) => {
  const place = createWorkplace(t);
  assert.equal(judged(place, 'R1', '../a', { cwd: path.join(place.project, 'src') }), 'ALLOWED approved_workspace');
  fs.mkdirSync(place.inHome('.git'));
  for (const cwd of [place.home, place.folder, '/', place.inHome('code')]) {
    assert.equal(judged(place, 'R0', '~/Documents/diary.txt', { cwd }), 'DENIED personal_data', cwd);
  }
  assert.equal(judged(place, 'R1', 'bin/tool', { cwd: '/usr' }), 'DENIED system_read_only');
  assert.equal(place.runtime(['evaluate', '--', 'make'], { cwd: place.home }).status, 3);
  assert.equal(place.runtime(['evaluate', '--', 'echo', 'hi'], { cwd: place.home }).status, 0);
});

test('the temp folder counts, but not the personal data in it or around it', (t) => {
  const place = createWorkplace(t);
  const withTemp = (TMPDIR: string) => ({ env: { ...place.env, TMPDIR } });
  assert.equal(judged(place, 'R1', '~/Documents/a', withTemp(place.folder)), 'DENIED personal_data');
  assert.equal(judged(place, 'R1', '~/tmp/a', withTemp(place.inHome('tmp'))), 'DENIED personal_data');
  assert.equal(judged(place, 'R1', '/var/folders/T/a', withTemp('/var/folders/T')), 'ALLOWED approved_workspace');
  assert.equal(judged(place, 'R1', '/tmp/out.log', withTemp('/scratch')), 'ALLOWED approved_workspace');
  assert.equal(judged(place, 'R1', '/tmp/out.log', { ...withTemp('/tmp/mine'), platform: 'linux' }), 'DENIED external');
});

test("the repository's other worktrees count, and a forged one does not", (t) => {
  const place = createWorkplace(t);
  const git = (...args: string[]) => place.git(args, { cwd: place.project });
  git('init');
  git('commit', '--allow-empty', '-m', 'Start');
  git('worktree', 'add', '../second');
  assert.equal(judged(place, 'R1', '../second/a'), 'ALLOWED approved_workspace');
  assert.equal(judged(place, 'R1', '../repo/a', { cwd: place.inHome('code/second') }), 'ALLOWED approved_workspace');
  place.write('.git/worktrees/forged/gitdir', place.inHome('Documents/.git'));
  assert.equal(judged(place, 'R0', '~/Documents/diary.txt'), 'DENIED personal_data');
});

test('spellings of one path compare alike where the system takes them so', () => {
  for (const file of ['\\\\?\\C:\\Repo\\a', 'c:/repo/a', '/mnt/c/REPO/a', '/c/repo']) {
    assert.ok(isWithin(file, 'C:\\repo', 'win32'), file);
  }
  assert.ok(!isWithin('C:\\repo-old', 'C:\\repo', 'win32'));
  assert.ok(isWithin('/Users/a/.SSH/id', '/Users/a/.ssh', 'darwin'));
  assert.ok(isWithin('/mnt/c/Repo', '/mnt/c/repo', 'linux'));
  assert.ok(!isWithin('/Repo', '/repo', 'linux'));
});

test('evaluate prints the decision, and exits by its verdict', (t) => {
  const { runtime, exists, state } = createWorkplace(t);
  const cases = [
    [['--', 'ls'], 0, 'ALLOWED', 'R0', 'READ_ONLY'],
    [['--', 'never-heard-of'], 0, 'ALLOWED', 'R1', 'WORKSPACE_WRITE'],
    [['--risk', 'R0', '--', 'git', 'push'], 4, 'NEEDS_AUTH', 'R2', 'EXTERNAL_EFFECT'],
    [['--', 'ls && git push -f'], 4, 'NEEDS_AUTH', 'R3', 'DESTRUCTIVE'],
    [['--risk', 'R4', '--', 'ls'], 4, 'NEEDS_AUTH', 'R4', 'IRREVERSIBLE'],
    [['--risk', 'R7', '--', 'ls'], 3, 'DENIED', 'R7', null],
  ] as const;
  for (const [args, ...expected] of cases) {
    const { status, json } = runtime(['evaluate', ...args]);
    assert.deepEqual([status, json().verdict, json().risk, json().level], expected, args.join(' '));
    assert.deepEqual(Object.keys(json()), ['verdict', 'reason', 'risk', 'level', 'classification']);
  }
  for (const args of [[], ['--target', 'a'], ['--risk', 'R0', '--target', ''], ['--target', 'a', '--', 'ls']]) {
    assert.equal(runtime(['evaluate', ...args]).status, 2, args.join(' '));
  }
  assert.ok(!exists(state));
});

test("the user's config replaces the policy, and --policy replaces that", (t) => {
  const place = createWorkplace(t);
  const shipped = place.runtime(['policy']).json();
  assert.equal(shipped.origin, 'default');
  assertFitsSchema('permission-policy', shipped.policy);

  const mine = place.write(place.inHome('policy.json'), { approved_workspaces: ['~/Documents'] });
  place.write(place.inHome('.config/handoff-kit/handoff.config.json'), { policy: mine });
  assert.equal(place.runtime(['policy']).json().source, mine);
  assert.equal(judged(place, 'R1', '~/Documents/a'), 'ALLOWED approved_workspace');
  assert.equal(judged(place, 'R1', 'src/a'), 'DENIED personal_data');

  const odd = place.write('odd.json', { grants: { READ_ONLY: 'allow', WORKSPACE_WRITE: 'maybe' } });
  assert.equal(judged(place, 'R0', 'src', {}, odd), 'ALLOWED approved_workspace');
  assert.equal(judged(place, 'R1', 'src', {}, odd), 'DENIED approved_workspace');
  assert.equal(judged(place, 'R2', 'src', {}, odd), 'DENIED approved_workspace');
});

test('grants may name levels or classes, or list them', (t) => {
  const place = createWorkplace(t);
  for (const grants of [
    { R0: 'allow', R1: 'needs_auth', R2: 'deny' },
    { READ_ONLY: 'allow', WORKSPACE_WRITE: 'deny', R1: 'needs_auth', EXTERNAL_EFFECT: 'allow', R2: 'deny' },
    { allow: ['READ_ONLY', 'R1', 'R2'], needs_auth: ['R1'], deny: ['R2'] },
    { allow: ['R0', 'R2'], needs_auth: ['WORKSPACE_WRITE'], maybe: ['R2'] },
  ]) {
    const file = place.write('grants.json', { grants });
    const verdicts = ['R0', 'R1', 'R2', 'R3'].map((risk) => judged(place, risk, 'src', {}, file).split(' ')[0]);
    assert.deepEqual(verdicts, ['ALLOWED', 'NEEDS_AUTH', 'DENIED', 'DENIED'], JSON.stringify(grants));
  }
});

test("a project's policy tightens and cannot loosen", (t) => {
  const place = createWorkplace(t);
  place.write('handoff.config.json', { policy: 'policy.json' });
  place.write('policy.json', {
    approved_workspaces: ['.', '~'],
    denied_roots: ['./secrets'],
    grants: { READ_ONLY: 'allow', WORKSPACE_WRITE: 'allow', EXTERNAL_EFFECT: 'allow' },
    command_rules: [
      { risk: 'R0', commands: ['git push'] },
      { risk: 'R3', commands: ['make reset-*'] },
    ],
  });
  assert.equal(judged(place, 'R0', 'secrets/a'), 'DENIED denied_root');
  assert.equal(judged(place, 'R0', '~/.ssh/id_rsa'), 'DENIED denied_root');
  assert.equal(judged(place, 'R0', '~/Documents/a'), 'DENIED personal_data');
  assert.equal(judged(place, 'R1', 'policy.json'), 'DENIED approved_workspace');
  assert.equal(place.runtime(['evaluate', '--', 'git', 'push']).status, 4);
  assert.equal(place.runtime(['evaluate', '--', 'make', 'reset-db']).status, 3);
});

const OWN_RULE = { risk: 'R3', commands: ['make rotate-keys'] };

test('a policy that extends the default adds to its lists, and changes only the grants that it names', (t) => {
  const place = createWorkplace(t);
  const file = place.write(place.inHome('policy.json'), {
    extends: 'default',
    approved_workspaces: ['~/Documents'],
    denied_roots: ['./vault'],
    secret_files: ['!.env.local'],
    grants: { deny: ['IRREVERSIBLE'] },
    command_rules: [OWN_RULE],
  });
  for (const [command, expected] of [
    ['make rotate-keys', 4],
    ['git push --force', 4],
    ['npm publish', 3],
    ['touch src/a ~/Documents/a', 0],
    ['cat vault/a', 3],
    ['cat ~/.ssh/id_rsa', 3],
    ['cat .env', 4],
    ['cat .env.local', 0],
  ] as const) {
    const { status, stderr } = place.runtime(['evaluate', '--policy', file, '--', command]);
    assert.deepEqual([status, stderr], [expected, ''], command);
  }
});

test("a policy that drops the default's rules keeps its meaning, and draws a warning unless it says so", (t) => {
  const place = createWorkplace(t);
  const file = place.inHome('policy.json');
  const warning = /policy\.json drops (\d+) of the \1 default command_rules\. Add "extends": "default"/;
  for (const [content, isWarned] of [
    [{ command_rules: [OWN_RULE] }, true],
    [{ command_rules: [OWN_RULE], extends: 'none' }, false],
  ] as const) {
    place.write(file, content);
    const set = place.run('handoff', ['config', 'set', 'policy', file]);
    const evaluated = place.runtime(['evaluate', '--', 'git push --force']);
    assert.deepEqual([set.status, evaluated.json().verdict], [0, 'ALLOWED']);
    const said = [
      set.stderr,
      evaluated.stderr,
      place.runtime(['policy']).stderr,
      place.run('handoff', ['doctor']).stdout,
    ];
    for (const text of said) assert.equal(warning.test(text), isWarned, text);
  }
  place.write(file, { approved_workspaces: ['.', '~/Documents'] });
  assert.deepEqual(place.runtime(['policy']).json().warnings, []);
  place.write(file, { extends: 'strict' });
  assert.match(place.run('handoff', ['doctor']).stdout, /policy\.json.*"extends"/);
  assert.match(place.run('handoff', ['config', 'set', 'policy', file]).stderr, /"extends".*allow nothing/s);
});

test("the manual's example policy keeps the default's rules", (t) => {
  const { runtime, write } = createWorkplace(t);
  const manual = fs.readFileSync(path.join(import.meta.dirname, '../../docs/permissions.md'), 'utf8');
  const file = write('example.json', /```json\n(.*?)```/s.exec(manual)[1]);
  for (const command of ['git push --force', 'make rotate-keys']) {
    const { status, stderr } = runtime(['evaluate', '--policy', file, '--', command]);
    assert.deepEqual([status, stderr], [4, ''], command);
  }
});

test('an invalid policy is exit 2 with its cause, never a fallback', (t) => {
  const { runtime, write } = createWorkplace(t);
  for (const [file, cause] of [
    ['missing.json', /does not exist/],
    [write('a.json', '{"grants": {},}'), /no comma after the last item/],
    [write('b.json', { denied_root: [] }), /Did you mean denied_roots/],
    [write('c.json', { denied_roots: '~' }), /"denied_roots" must be of type array/],
  ] as const) {
    const { status, stderr } = runtime(['evaluate', '--policy', file, '--', 'ls']);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});
