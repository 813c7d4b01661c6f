import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { sha256 } from '../../tools/lib/seal/sha256.ts';
import { initRepository } from '../support/repository.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { createMachine, SKILL, snapshot } from './machine.ts';

const COPY = `.claude/skills/${SKILL}`;
const RECORD = `${COPY}/install-record.json`;

describe('install', () => {
  test('takes the harnesses that have a program or a folder, and says what it wrote and what to try', (t) => {
    const { sandbox, at, kit, skillFolders } = createMachine(t);
    fs.mkdirSync(at('.claude'));
    fs.writeFileSync(path.join(sandbox.binFolder, 'qwen'), '', { mode: 0o755 });

    const { stdout } = kit();

    assert.deepEqual(skillFolders(), ['.claude/skills', '.qwen/skills']);
    assert.ok(stdout.includes(at(COPY)) && stdout.includes('"review my PR"'), stdout);
    assert.deepEqual(fs.readdirSync(sandbox.home).sort(), ['.claude', '.qwen']);
    assert.ok(!fs.existsSync(at('.claude/settings.json')), 'Hooks are opt-in.');
  });

  test("records the version and every file's hash", (t) => {
    const { at, kit, readJson } = createMachine(t);
    kit('--harness', 'claude');
    const record = readJson(RECORD);
    const { 'install-record.json': _, ...hashes } = snapshot(at(COPY), (file) => sha256(fs.readFileSync(file)));
    assert.deepEqual(record.files, hashes);
    assert.equal(record.packageVersion, kit('--version').stdout.trim());
    assertFitsSchema('install-record', record);
  });

  test('a dry run reports the same and writes nothing; a second install writes nothing', (t) => {
    const { sandbox, kit } = createMachine(t);
    const args = ['install', '--harness', 'claude,copilot', '--hooks', '--guard', '--json'];
    const planned = kit(...args, '--dry-run').json();
    assert.deepEqual(fs.readdirSync(sandbox.home), []);
    assert.deepEqual(kit(...args).json(), { ...planned, dryRun: false });

    const before = snapshot(sandbox.home);
    const { copies, hooks } = kit(...args).json();
    kit('--harness', 'claude');
    assert.deepEqual(snapshot(sandbox.home), before);
    assert.deepEqual(new Set([...copies, ...hooks].map(({ status }) => status)), new Set(['unchanged']));
  });

  test("--project goes to the repository's top, and leaves the home folder alone", (t) => {
    const { sandbox, expect, skillFolders } = createMachine(t);
    initRepository(sandbox);
    const cwd = path.dirname(sandbox.write('src/cart.js', ''));
    expect(0, ['--project', '--harness', 'claude,codex,copilot'], { cwd });
    assert.deepEqual(skillFolders(sandbox.cwd), ['.claude/skills', '.codex/skills']);
    assert.deepEqual(fs.readdirSync(sandbox.home), []);
    assert.match(expect(0, ['--harness', 'codex']).stderr, /Codex finds the skill in more than one place/);
  });

  test("follows a harness's own variable for its folder", (t) => {
    const { at, expect, skillFolders } = createMachine(t);
    expect(0, ['--harness', 'claude,codex'], { env: { CLAUDE_CONFIG_DIR: at('one'), CODEX_HOME: at('two') } });
    assert.deepEqual(skillFolders(), ['one/skills', 'two/skills']);
  });

  test('bad usage is exit 2, and a failed write exit 1, each with its cause', (t) => {
    const { sandbox, write, expect } = createMachine(t);
    assert.match(expect(2, []).stderr, /No coding agent was found.*--harness/);
    assert.match(expect(2, ['--harness', 'codx']).stderr, /Did you mean.*codex/);
    expect(2, ['--project', '--skills-dir', 'x']);
    assert.deepEqual(fs.readdirSync(sandbox.home), []);
    write('.claude', 'a file');
    assert.match(expect(1, ['--harness', 'claude', '--json']).json().message, /\.claude.*not a folder/);
  });

  test("someone else's skill of that name is replaced only with --force", (t) => {
    const { read, write, kit, expect } = createMachine(t);
    write(`${COPY}/SKILL.md`, 'mine');
    assert.match(expect(1, ['--harness', 'claude']).stderr, /--force/);
    kit('remove');
    assert.equal(read(COPY, 'SKILL.md'), 'mine');
    kit('--harness', 'claude', '--force');
    assert.match(read(COPY, 'SKILL.md'), /^---/);
  });

  test('a link to the package itself is never written through', (t) => {
    const { at, release, shell } = createMachine(t);
    const { folder } = release('1.0.0');
    fs.mkdirSync(at('.claude/skills'), { recursive: true });
    fs.symlinkSync(folder, at(COPY));
    const before = snapshot(folder);
    assert.equal(shell(`node ${folder}/dist/install.cjs --harness claude --force`).status, 1);
    assert.deepEqual(snapshot(folder), before);
  });
});

describe('update', () => {
  test("replaces the old release's files, keeps edits and additions, and with --force only additions", (t) => {
    const { at, read, write, kit, expect, release } = createMachine(t);
    release('0.0.1', { 'refs/OLD.md': 'old', 'refs/VALIDATOR.md': 'old' }).kit('--harness', 'claude');
    write(`${COPY}/SKILL.md`, 'edited');
    write(`${COPY}/refs/MINE.md`, 'added');
    fs.rmSync(at(COPY, 'LICENSE'));

    for (const _ of ['once', 'again']) assert.match(kit('update').stdout, /edited them.*\n.*SKILL\.md/);

    assert.equal(read(COPY, 'SKILL.md'), 'edited');
    assert.notEqual(read(COPY, 'refs/VALIDATOR.md'), 'old');
    assert.ok(!fs.existsSync(at(COPY, 'refs/OLD.md')));
    assert.deepEqual(
      expect(1, ['verify', '--json'])
        .json()
        .copies[0].faults.map(({ problem }) => problem),
      ['SKILL.md differs from what was installed.'],
    );
    kit('update', '--force');
    kit('verify');
    assert.equal(read(COPY, 'refs/MINE.md'), 'added');
  });

  test('installs nothing new', (t) => {
    const { at, kit, expect, skillFolders } = createMachine(t);
    fs.mkdirSync(at('.codex'));
    assert.match(expect(1, ['update']).stderr, /not installed/);
    kit('--harness', 'claude');
    kit('update');
    assert.match(expect(1, ['update', '--harness', 'codex']).stderr, /not installed for Codex/);
    assert.deepEqual(skillFolders(), ['.claude/skills']);
  });

  test('a damaged record needs --force, and a newer one is refused by name', (t) => {
    const { write, readJson, kit, expect } = createMachine(t);
    kit('--harness', 'claude');
    write(RECORD, JSON.stringify({ ...readJson(RECORD), version: 3 }));
    assert.match(expect(1, ['update', '--force']).stderr, /version 3, newer/);
    write(RECORD, '{"files":');
    assert.match(expect(1, ['update']).stderr, /install-record\.json is not valid JSON.*--force/);
    kit('install', '--force');
    assert.deepEqual(Object.keys(readJson(RECORD).harnesses), ['claude-code']);
  });
});

describe('remove', () => {
  test('takes what we wrote, and no edit, no other skill and no store', (t) => {
    const { sandbox, write, kit } = createMachine(t);
    kit('--harness', 'claude,codex');
    write('.claude/skills/other/SKILL.md', 'other');
    write(`${COPY}/refs/VALIDATOR.md`, 'edited');
    const inTheCopy = { input: 'user: Hello', env: { HANDOFFS_ROOT: `~/${COPY}/store` } };
    assert.equal(sandbox.run('handoff', ['build', '--source', '-'], inTheCopy).status, 0);
    const theirs = Object.keys(snapshot(sandbox.home)).filter((file) => /\/(?:other|store)\//.test(file));

    assert.match(kit('remove').stdout, /Kept.*\n.*VALIDATOR\.md/);

    assert.deepEqual(Object.keys(snapshot(sandbox.home)), [`${COPY}/refs/VALIDATOR.md`, ...theirs]);
    assert.deepEqual(fs.readdirSync(path.join(sandbox.home, '.codex/skills')), []);
    assert.match(kit('remove').stdout, /Nothing to remove/);
  });

  test('a copy can remove itself', (t) => {
    const { at, kit, shell } = createMachine(t);
    kit('--skills-dir', at('skills'));
    assert.equal(shell(`${at('skills', SKILL)}/bin/handoff-kit remove --skills-dir ${at('skills')}`).status, 0);
    assert.deepEqual(fs.readdirSync(at('skills')), []);
  });

  test('a record cannot name a file outside its folder', (t) => {
    const { read, write, readJson, kit, expect } = createMachine(t);
    kit('--harness', 'claude');
    write('notes', 'precious');
    write(RECORD, JSON.stringify({ ...readJson(RECORD), files: { '../../../notes': sha256('precious') } }));
    assert.match(expect(1, ['remove']).stderr, /outside its folder/);
    kit('remove', '--force');
    assert.equal(read('notes'), 'precious');
  });
});

describe('no harness sees the skill twice', () => {
  test('a copy moves as the harnesses that share a folder come and go', (t) => {
    const { write, kit, expect, skillFolders } = createMachine(t);
    kit('--harness', 'opencode');
    write(`.config/opencode/skills/${SKILL}/SKILL.md`, 'edited');
    assert.match(expect(1, ['--harness', 'claude']).stderr, /you have edited SKILL\.md/);
    assert.deepEqual(skillFolders(), ['.config/opencode/skills']);
    kit('--harness', 'claude', '--force');
    assert.deepEqual(skillFolders(), ['.claude/skills']);
    kit('remove', '--harness', 'claude');
    assert.deepEqual(skillFolders(), ['.config/opencode/skills']);
  });

  test('folders that are links to each other, even before they exist, get one copy', (t) => {
    const { at, read, kit } = createMachine(t);
    fs.mkdirSync(at('.claude'));
    fs.symlinkSync('../.agents/skills', at('.claude/skills'));
    const { copies } = kit('--harness', 'codex,claude,gemini', '--json').json();
    assert.deepEqual(
      copies.map(({ folder }) => folder),
      [at('.agents/skills', SKILL)],
    );
    assert.match(read(COPY, 'SKILL.md'), /^---/);
    assert.match(kit('remove', '--harness', 'codex').stderr, /Codex still finds the skill/);
    assert.match(read(COPY, 'SKILL.md'), /^---/);
  });

  test('a copy that was put in a shared folder by name serves those that read it', (t) => {
    const { at, kit, skillFolders } = createMachine(t);
    kit('--skills-dir', at('.agents/skills'));
    kit('--harness', 'codex,pi');
    assert.deepEqual(skillFolders(), ['.agents/skills']);
  });
});

test('whoever types uninstall is pointed to remove', (t) => {
  assert.match(createMachine(t).expect(2, ['uninstall']).stderr, /Did you mean remove\?/);
});

test('remove says that an edited skill stays in sight without its commands', (t) => {
  const { write, kit } = createMachine(t);
  kit('--harness', 'claude');
  write(`${COPY}/SKILL.md`, 'Mine');
  assert.match(kit('remove').stderr, /still find your edited SKILL\.md/);
});
