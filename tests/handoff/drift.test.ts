import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { presenceOf } from '../../tools/handoff/drift/edit-presence.ts';
import { commitFiles } from '../support/repository.ts';
import { AFTER_THE_SESSIONS, createProject, driftIn, GOAL } from './project.ts';

const edit = (log, file, old_string, new_string) => log.tool('Edit', { file_path: file, old_string, new_string });
const RATE = 'export const rate = 19;';

function cloneOf(project) {
  const clone = path.join(project.folder, 'clone');
  project.git(['clone', '--quiet', project.cwd, clone]);
  return clone;
}

test('a clone that lacks the edits is told so, and its checks are not called fresh', (t) => {
  const project = createProject(t, (log) => {
    log.user(GOAL);
    edit(log, 'tax.js', 'export {};', RATE);
    log.tool('Write', { file_path: 'new.js', content: 'const fresh = true;\n' });
    log.bash('rm old.js');
    log.bash("sed -i 's/1/2/' script.js");
    log.bash('npm test', 0, '# pass 1\n# fail 0');
  });
  commitFiles(project, { 'old.js': 'old\n', 'script.js': '1\n' });
  const clone = cloneOf(project);

  const { stdout } = project.carryOn('aaaa', '--cwd', clone);
  assert.match(stdout, /Passed: `npm test`.*It ran on code that is not all here/);
  assert.doesNotMatch(stdout, /No code changed since/);
  assert.deepEqual(driftIn(stdout).trimEnd().split('\n').slice(1), [
    "- `tax.js` lacks the session's edit (#2).",
    '- `new.js` is not here, though the session wrote it (#4).',
    '- `old.js` is still here, though the session deleted it (#6).',
    "- `script.js` lacks the session's change (#8): nothing here has changed it since the session began.",
  ]);

  const work = { 'tax.js': `${RATE}\r\n`, 'new.js': 'const fresh=true', 'script.js': '2\n' };
  for (const [name, text] of Object.entries(work)) project.write(path.join(clone, name), text);
  fs.rmSync(path.join(clone, 'old.js'));
  const after = project.carryOn('aaaa', '--cwd', clone).stdout;
  assert.match(after, /No code changed since/);
  assert.equal(driftIn(after), '- `script.js` could not be compared: the record lacks the text of its change.\n');
});

test("an edit that was taken back in the session's own folder is missing, and a failed one is not", (t) => {
  const project = createProject(t, (log) => {
    log.user(GOAL);
    edit(log, 'tax.js', 'export {};', RATE);
    log.tool('Edit', { file_path: 'tax.js', old_string: 'nothing', new_string: 'never written' }, 'Not found', true);
  });
  project.write('tax.js', RATE);
  assert.equal(driftIn(project.carryOn().stdout), 'None seen.\n');
  fs.utimesSync(project.write('tax.js', 'export {};\n'), AFTER_THE_SESSIONS, AFTER_THE_SESSIONS);
  assert.match(driftIn(project.carryOn().stdout), /MISSING.*\n- `tax.js` lacks the session's edit \(#2\)\.\n$/);
});

test("the session's commit is missing until it is here, under its own id or another", (t) => {
  const project = createProject(t);
  const clone = cloneOf(project);
  const hash = commitFiles(project, { 'a.js': '1\n' }, 'Add the helper').slice(0, 7);
  project.addSession('bbbb', (log) => {
    log.user(GOAL);
    log.bash('git commit -m Draft', 0, '[main 1234567] Draft');
    log.bash('git commit --amend -m "Add the helper"', 0, `[main ${hash}] Add the helper`);
  });
  const driftOfClone = () => driftIn(project.carryOn('bbbb', '--cwd', clone).stdout);
  assert.equal(driftIn(project.carryOn('bbbb').stdout), 'None seen.\n');
  project.git(['fetch', '--quiet'], { cwd: clone });
  assert.match(driftOfClone(), new RegExp(`MISSING.*\n- The session's commit \`${hash}\` \`Add the helper\`.*\n$`));
  const later = { GIT_COMMITTER_DATE: new Date(Date.now() + 3_600_000).toISOString() };
  project.git(['cherry-pick', hash], { cwd: clone, env: later });
  assert.equal(driftOfClone(), 'None seen.\n');
});

test('a session in a subfolder is compared there, and a missing note leaves the checks standing', (t) => {
  const project = createProject(t);
  commitFiles(project, { 'web/app.js': RATE });
  const work = (log) => {
    log.user(GOAL);
    edit(log, 'app.js', 'export {};', RATE);
    log.tool('Write', { file_path: 'PLAN.md', content: 'A plan' });
  };
  project.addSession('bbbb', work, 'D:\\shop\\web');
  assert.equal(
    driftIn(project.carryOn('bbbb').stdout),
    '- `web/PLAN.md` is not here, though the session wrote it (#4).\n',
  );
});

const CASES: [string, [string, string][], string, number[]][] = [
  ['reformatted', [['f()', "call('a', b)"]], 'call(\n  "a",\n  b,\n);', []],
  [
    'only the last edit lacking',
    [
      ['a = 1', 'a = 2'],
      ['b = 1', 'b = 2'],
    ],
    'a = 2\nb = 1',
    [2],
  ],
  [
    'written over in part',
    [
      ['x', 'total(price, count)'],
      ['count', 'amount'],
    ],
    'total(price, amount)',
    [],
  ],
  [
    'written over whole',
    [
      ['x', 'first try'],
      ['', 'second try'],
    ],
    'second try',
    [],
  ],
  [
    'taken back',
    [
      ['limit = 1', 'limit = 2'],
      ['limit = 2', 'limit = 1'],
    ],
    'limit = 1',
    [],
  ],
  ['new text within the old', [['limit = 10', 'limit = 1']], 'limit = 10', [1]],
  [
    'new text that stands elsewhere',
    [['def f():\n return a - b', 'def f():\n return a + b']],
    'return a + b\ndef f():\n return a - b',
    [1],
  ],
  ['a removal lacking', [['keep()\ndebug()', 'keep()']], 'keep()\ndebug()', [1]],
  ['a note that a linter dropped', [['close()', 'close() //nolint:errcheck']], 'close()', []],
  [
    'rewritten by a tool before a later edit',
    [
      ['first()', 'second()'],
      ['b = 1', 'b = 2'],
    ],
    'third()\nb = 2',
    [],
  ],
  [
    'only the first edit taken back',
    [
      ['a = 1', 'a = 2'],
      ['b = 1', 'b = 2'],
    ],
    'a = 1\nb = 2',
    [1],
  ],
  ['a removal made', [['keep()\ndebug()', 'keep()']], 'keep()', []],
  ['redacted', [['key = none', 'key = "[REDACTED:secret]"']], 'key = "abc"', []],
];

test('edits are looked for without their layout, and as later edits left them', () => {
  for (const [name, texts, content, missing] of CASES) {
    const edits = texts.map(([before, after], index) => ({ seq: index + 1, before, after }));
    assert.deepEqual(presenceOf(edits, content).missing, missing, name);
  }
});
