import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { comparable } from '../../../tools/handoff/sessions/scope.ts';
import { type ClaudeLog, claudeLog } from '../../support/claude-log.ts';
import { findSystemProgram, fixture } from '../../support/sandbox.ts';
import { createStore, FAKE_KEY, textsOf } from '../store.ts';

function createHome(t) {
  const store = createStore(t);
  store.git(['init']);
  let minute = 0;
  return {
    ...store,
    /** Each session is later than the one before. */
    addSession(id: string, cwd = store.cwd, script: (log: ClaudeLog) => unknown = (log) => log.user(`Task of ${id}`)) {
      const log = claudeLog(id, cwd);
      script(log);
      minute++;
      const later = log.text().replaceAll('2026-01-05T09', `2026-01-${10 + minute}T09`);
      return store.write(path.join(store.home, '.claude/projects/lossy-name', `${id}.jsonl`), later);
    },
    ids: (...args: string[]) =>
      store
        .succeed('sessions', '--json', ...args)
        .json()
        .map(({ id }) => id),
  };
}

test('sessions are those of the repository, its subfolders and its worktrees, newest first', (t) => {
  const home = createHome(t);
  const beside = (name: string) => path.join(home.folder, name);
  home.git(['commit', '--allow-empty', '-m', 'first']);
  home.git(['worktree', 'add', beside('sibling')]);
  home.git(['init', 'nested']);
  fs.symlinkSync(home.cwd, beside('link'));
  const places = {
    top: home.cwd,
    sibling: beside('sibling'),
    link: beside('link'),
    deleted: path.join(home.cwd, 'gone/deep'),
    similar: `${home.cwd}-old`,
    nested: path.join(home.cwd, 'nested'),
  };
  for (const [id, cwd] of Object.entries(places)) home.addSession(id, cwd);
  home.addSession('child', home.cwd, (log) => log.user('A task.', { isSidechain: true }));

  assert.deepEqual(home.ids(), ['deleted', 'link', 'sibling', 'top']);
  assert.deepEqual(home.ids('--all', '--limit', '2'), ['nested', 'similar']);
  assert.deepEqual(home.ids('--harness', 'codex'), []);
  assert.equal(home.handoff(['sessions', '--harness', 'codx']).status, 2);
});

test('one folder on a Windows drive has one name, and only there is letter case ignored', () => {
  assert.equal(new Set(['\\\\?\\C:\\Work\\x', 'c:/work/X/', '/mnt/c/WORK/x'].map(comparable)).size, 1);
  assert.notEqual(comparable('/home/Work'), comparable('/home/work'));
});

test('a large file is described from its two ends, past large rows, and again once it has grown', (t) => {
  const home = createHome(t);
  const bulk = { type: 'api-request-blob', blob: 'x'.repeat(100_000) };
  const file = home.addSession('big', home.cwd, (log) => {
    log.bare(bulk);
    log.user(`Rotate ${FAKE_KEY}`);
    for (let step = 0; step < 300; step++) log.bash('ls', 0, 'y'.repeat(3000));
    log.say('Done.');
    log.bare(bulk);
  });
  const described = () =>
    home
      .succeed('sessions', '--json')
      .json()
      .map(({ title, ending, captured }) => [title, ending, captured]);
  assert.deepEqual(described(), [['Rotate [REDACTED:anthropic-key]', 'finished', false]]);
  home.succeed('build', 'bi');
  fs.appendFileSync(file, '{"type":"custom-title","customTitle":"Keys"}\n{"type":"user","mess');
  assert.deepEqual(described(), [['Keys', 'finished', true]]);
});

test('a store that cannot be read, or holds no turn, is a warning', (t) => {
  const home = createHome(t);
  home.addSession('good');
  home.write('../home/.local/share/opencode/opencode.db', 'not a database');
  home.write('../home/.codex/sessions/2026/01/05/rollout-2026-01-05T09-00-00-abc.jsonl', '{"kind":"something new"}\n');
  const { stdout, stderr } = home.succeed('sessions', '--all');
  assert.match(stdout, /^good /m);
  assert.match(stderr, /warning: Some OpenCode sessions were skipped/);
  assert.match(stderr, /warning: The Codex store has 1 session file, but no turn could be read/);
});

test('build alone takes the calling session, else the latest that is not ours, and says which', (t) => {
  const home = createHome(t);
  const build = (env = {}) => home.handoff(['build', '--json'], { env });
  assert.equal(build().status, 4);
  for (const id of ['older', 'newer']) home.addSession(id);
  home.addSession('ours', home.cwd, (log) => log.user('[handoff-review] Review this.'));

  assert.match(build().stderr, /latest session: claude-code newer/);
  assert.match(
    build({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'older' }).stderr,
    /the calling session: claude-code older/,
  );
  const unsure = build({ CLAUDECODE: '1' });
  assert.deepEqual([unsure.status, unsure.json().candidates.map(({ id }) => id)], [3, ['newer', 'older']]);
});

test('build ID takes a prefix', (t) => {
  const home = createHome(t);
  for (const id of ['abc', 'abd']) home.addSession(id, '/elsewhere');
  assert.deepEqual(
    ['ab', 'abd', 'x'].map((id) => home.handoff(['build', id]).status),
    [3, 0, 4],
  );
});

test('capture builds what is new or changed, goes on past a bad session, and leaves a removed one out', (t) => {
  const home = createHome(t);
  const capture = () => home.handoff(['capture', '--json']);
  const files = ['a', 'b', 'c'].map((id) => home.addSession(id));
  home.addSession('other', '/elsewhere');
  assert.deepEqual(
    capture()
      .json()
      .built.map(({ id }) => id),
    ['c', 'b', 'a'],
  );

  home.succeed('remove', 'a');
  fs.appendFileSync(path.join(home.root, 'projects/work/c/timeline.jsonl'), 'damage');
  for (const file of files) fs.appendFileSync(file, '{"type":"user","message":{"content":"More."}}\n');
  const run = capture();
  const { built, removed, failed } = run.json();
  assert.deepEqual([run.status, built.map(({ id }) => id), removed, failed.map(({ id }) => id)], [1, ['b'], 1, ['c']]);
  assert.equal(home.succeed('build', 'a', '--json').json().status, 'created');
});

test('a session whose last time is no date is listed by the time of its file', (t) => {
  const home = createHome(t);
  const file = home.addSession('a');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('2026-01-11', '2026-01-41'));
  fs.utimesSync(file, 86_400, 86_400);
  assert.equal(home.succeed('sessions', '--json').json()[0].updatedAt, '1970-01-02T00:00:00.000Z');
});

test("capture files each session by its own folder's config", (t) => {
  const home = createHome(t);
  home.write('handoff.config.json', '{"project": "mine"}');
  home.addSession('here');
  home.addSession('there', '/elsewhere/theirs');
  assert.deepEqual(
    home
      .succeed('capture', '--all', '--json')
      .json()
      .built.map(({ project }) => project),
    ['theirs', 'mine'],
  );
});

test('a compressed or archived rollout is listed once and read, or said to be skipped', {
  skip: !findSystemProgram('zstd') && 'needs zstd',
}, async (t) => {
  const home = createHome(t);
  fs.cpSync(fixture('stores/codex'), home.home, { recursive: true });
  const all = home.ids('--all');
  const day = path.join(home.home, '.codex/sessions/2026/12/25');
  const named = (id: string) => path.join(day, fs.readdirSync(day).find((name) => name.includes(id)) ?? '');
  const parent = named('01a2aba8-aa71');
  fs.mkdirSync(path.join(home.home, '.codex/archived_sessions'));
  execFileSync('zstd', [
    '-q',
    '--rm',
    parent,
    '-o',
    path.join(home.home, '.codex/archived_sessions', `${path.basename(parent)}.zst`),
  ]);
  execFileSync('zstd', ['-q', named('01a2aba8-7579')]);

  if (!('zstdDecompressSync' in (await import('node:zlib')))) {
    assert.match(
      home.succeed('sessions', '--all').stderr,
      /Skipped Codex session 01a2aba8-aa71.*install the zstd program/,
    );
  }
  home.provide('zstd');
  assert.deepEqual(home.ids('--all'), all);
  home.succeed('build', '01a2aba8-da71');
  assert.equal(textsOf(home.payload('01a2aba8-da71').prompts).length, 4);
});

test('handoff alone prints its help off a terminal', (t) => {
  assert.match(createHome(t).succeed().stdout, /^Usage: handoff VERB/);
});
