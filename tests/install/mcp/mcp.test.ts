import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { repositoryRoot } from '../../support/sandbox.ts';
import { createMachine, SKILL, snapshot } from '../machine.ts';

const NAME = 'handoff-kit';
const STATE = '.claude.json';
const CONFIG = '.codex/config.toml';
const RECORD = `.claude/skills/${SKILL}/install-record.json`;
const CLAUDE = ['--harness', 'claude', '--mcp'];
const ALL = ['--harness', 'claude,codex,gemini,qwen,copilot,opencode,pi,dsh', '--mcp'];

test('each harness gets an entry in its own form, which approves nothing, and remove leaves no file', (t) => {
  const { sandbox, at, read, readJson, kit } = createMachine(t);
  kit(...ALL, '--dry-run');
  assert.deepEqual(snapshot(sandbox.home), {});

  const { stdout, stderr } = kit(...ALL, '--json');

  const launcherOf = (harness: string) =>
    `${JSON.parse(stdout).copies.find(({ harnesses }) => harnesses.includes(harness)).folder}/bin/handoff`;
  const usual = (harness: string) => ({ command: launcherOf(harness), args: ['mcp'] });
  const expected = {
    [STATE]: { type: 'stdio', ...usual('claude-code') },
    '.gemini/settings.json': usual('gemini-cli'),
    '.qwen/settings.json': usual('qwen-code'),
    '.copilot/mcp-config.json': { type: 'local', ...usual('copilot-cli'), tools: ['*'] },
    '.pi/agent/mcp.json': usual('pi'),
  };
  for (const [file, entry] of Object.entries(expected)) {
    assert.deepEqual(readJson(file), { mcpServers: { [NAME]: entry } });
    assert.equal(fs.statSync(at(file)).mode & 0o777, 0o600);
  }
  assert.deepEqual(readJson('.config/opencode/opencode.json').mcp, {
    [NAME]: { type: 'local', command: [launcherOf('opencode'), 'mcp'] },
  });
  assert.equal(
    read(CONFIG).replace(/^env_vars = .*\n/m, ''),
    `[mcp_servers.${NAME}]\ncommand = "${launcherOf('codex')}"\nargs = ["mcp"]\n`,
  );
  assert.match(stderr, /DeepSeek Harness has no file of MCP servers/);

  const installed = snapshot(sandbox.home);
  kit(...ALL);
  kit('update');
  assert.deepEqual(snapshot(sandbox.home), installed);
  kit('remove');
  assert.deepEqual(snapshot(sandbox.home), {});
});

for (const [layout, text] of Object.entries({
  'no keys': '{}\n',
  'no servers yet': '{\n\t"mcpServers": {},\n\t"10": 12345678901234567890\n}',
  'a server of theirs': '{\r\n  "mcpServers": {\r\n    "db": { "command": "db" }\r\n  }\r\n}\r\n',
  'a pasted picture in the history': JSON.stringify({ history: ['A'.repeat(12 << 20)] }),
})) {
  test(`remove --mcp gives back every byte, and leaves the skill: ${layout}`, (t) => {
    const { read, readJson, write, kit, skillFolders } = createMachine(t);
    write(STATE, text);
    kit(...CLAUDE);
    assert.deepEqual(readJson(STATE).mcpServers[NAME].args, ['mcp']);
    kit('remove', '--mcp');
    kit('update');
    assert.ok(read(STATE) === text);
    assert.deepEqual(skillFolders(), ['.claude/skills']);
  });
}

test('a file that we made stays once it holds something else', (t) => {
  const { readJson, write, kit } = createMachine(t);
  kit(...CLAUDE);
  write(STATE, JSON.stringify({ ...readJson(STATE), numStartups: 1 }));
  kit('remove');
  assert.deepEqual(readJson(STATE), { numStartups: 1 });
});

test('hooks and the server share a file, and come and go apart', (t) => {
  const { at, readJson, kit } = createMachine(t);
  const keys = () => Object.keys(readJson('.gemini/settings.json')).sort();
  kit('--harness', 'gemini', '--mcp', '--hooks', '--guard');
  assert.deepEqual(keys(), ['hooks', 'mcpServers']);
  kit('remove');
  assert.ok(!fs.existsSync(at('.gemini/settings.json')));
  kit('--harness', 'gemini', '--mcp', '--hooks', '--guard');
  kit('remove', '--mcp', '--guard');
  assert.deepEqual(keys(), ['hooks']);
  kit('update', '--mcp');
  kit('remove', '--hooks');
  assert.deepEqual(keys(), ['mcpServers']);
});

test("a server of our name that is the user's is reported and never touched, and the other harnesses are served", (t) => {
  const { at, read, write, kit, expect } = createMachine(t);
  const wrapped = { command: 'nice', args: [`${at('.claude/skills', SKILL)}/bin/handoff`, 'mcp'] };
  for (const theirs of [{ command: 'handoff', args: ['mcp'] }, wrapped, null]) {
    const text = JSON.stringify({ mcpServers: { [NAME]: theirs } });
    write(STATE, text);
    const { stderr } = expect(1, ['--harness', 'claude,codex', '--mcp', '--force']);
    assert.match(stderr, /\.claude\.json has an MCP server named "handoff-kit" that the installer did not write/);
    assert.match(read(CONFIG), /mcp_servers/);
    kit('update');
    kit('remove');
    assert.equal(read(STATE), text);
  }
});

for (const text of ['{\n// mine\n}', '[]', '{"mcpServers": []}']) {
  test(`a file that cannot be understood is left alone, and matters only to --mcp: ${JSON.stringify(text)}`, (t) => {
    const { read, write, kit, expect } = createMachine(t);
    write(STATE, text);
    assert.match(expect(1, CLAUDE).stderr, /\.claude\.json.*left alone/);
    kit('update');
    kit('remove');
    assert.equal(read(STATE), text);
  });
}

test('the copy stays for as long as an entry that cannot be removed points at it', (t) => {
  const { read, write, kit, expect, skillFolders } = createMachine(t);
  kit(...CLAUDE);
  write(STATE, `${read(STATE)},`);
  expect(1, ['remove']);
  assert.deepEqual(skillFolders(), ['.claude/skills']);
});

test('update restores a missing entry, and an entry follows its copy with what the user has set in it', (t) => {
  const { at, readJson, write, kit } = createMachine(t);
  const file = '.config/opencode/opencode.json';
  kit('--harness', 'opencode', '--mcp');
  fs.rmSync(at(file));
  kit('update');
  const entry = readJson(file).mcp[NAME];
  write(file, JSON.stringify({ mcp: { [NAME]: { ...entry, command: [...entry.command, '/code'], enabled: false } } }));

  kit('--harness', 'claude');

  const command = [`${at('.claude/skills', SKILL)}/bin/handoff`, 'mcp', '/code'];
  assert.deepEqual(readJson(file).mcp[NAME], { type: 'local', command, enabled: false });
  assert.ok(!fs.existsSync(at(STATE)));
});

test('remove leaves the server of a copy elsewhere for as long as that copy is there', (t) => {
  const { at, readJson, kit } = createMachine(t);
  kit(...CLAUDE, '--skills-dir', at('elsewhere'));
  kit('remove');
  assert.equal(readJson(STATE).mcpServers[NAME].command, `${at('elsewhere', SKILL)}/bin/handoff`);
  fs.rmSync(at('elsewhere'), { recursive: true });
  kit('remove');
  assert.deepEqual(readJson(STATE), {});
});

test('CLAUDE_CONFIG_DIR moves the file, and a linked file stays a link', (t) => {
  const { at, readJson, write, expect } = createMachine(t);
  write('dotfiles/state.json', '{}');
  fs.mkdirSync(at('work'));
  fs.symlinkSync('../dotfiles/state.json', at('work', STATE));
  expect(0, CLAUDE, { env: { CLAUDE_CONFIG_DIR: at('work') } });
  assert.ok(readJson('dotfiles/state.json').mcpServers[NAME]);
  assert.ok(!fs.existsSync(at(STATE)));
});

test("the installer waits for Claude Code's lock, and keeps what was written under it", async (t) => {
  const { sandbox, at, read, readJson, write } = createMachine(t);
  const lock = at(`${STATE}.lock`);
  write(STATE, '{"numStartups": 1}');
  fs.mkdirSync(lock);
  const inAnHour = new Date(Date.now() + 3_600_000);
  fs.utimesSync(lock, inAnHour, inAnHour);

  const { ended } = sandbox.start('handoff-kit', CLAUDE);
  const hasCopy = () => fs.existsSync(at(RECORD)) && !read(RECORD).includes('"replacing"');
  while (!hasCopy()) await Promise.race([pause(20), ended.then(() => assert.fail('It did not wait.'))]);
  await pause(200);
  assert.deepEqual(readJson(STATE), { numStartups: 1 });
  write(STATE, '{"numStartups": 2}');
  fs.rmdirSync(lock);

  assert.equal((await ended).status, 0);
  assert.deepEqual([readJson(STATE).numStartups, Object.keys(readJson(STATE).mcpServers)], [2, [NAME]]);
});

test('a lock that nobody keeps fresh is taken over', (t) => {
  const { at, kit } = createMachine(t);
  fs.mkdirSync(at(`${STATE}.lock`));
  fs.utimesSync(at(`${STATE}.lock`), 0, 0);
  kit(...CLAUDE);
  assert.ok(fs.existsSync(at(STATE)) && !fs.existsSync(at(`${STATE}.lock`)));
});

test("a project's entries name no place on this machine, and run from any folder of a clone", (t) => {
  const { sandbox, at, read, readJson, shell, expect } = createMachine(t);
  const [original, clone] = [at('shop'), at("Ann's clone")];
  fs.mkdirSync(path.join(original, 'src'), { recursive: true });
  shell('git init --quiet', { cwd: original });
  const { mcp } = JSON.parse(expect(0, [...ALL, '--project', '--json'], { cwd: original }).stdout);
  assert.equal(mcp.length, 7);
  for (const { file } of mcp) assert.ok(!read(file).includes(sandbox.folder), file);

  fs.renameSync(original, clone);
  const { command, args } = readJson(clone, '.mcp.json').mcpServers[NAME];
  assert.deepEqual([command, args[0]], ['sh', '-c']);
  assert.match(shell(args[1].replace(/mcp$/, '--version'), { cwd: path.join(clone, 'src') }).stdout, /^\d+\.\d+/);
  expect(0, ['remove', '--project'], { cwd: clone });
  assert.deepEqual(
    Object.keys(snapshot(clone)).filter((file) => !file.startsWith('.git/')),
    [],
  );
});

test('Codex is told to pass on each variable that moves a store, a config or a harness', (t) => {
  const { read, kit } = createMachine(t);
  kit('--harness', 'codex', '--mcp');
  const passed = JSON.parse(/^env_vars = (.*)/m.exec(read(CONFIG))?.[1] ?? '');
  const tools = path.join(repositoryRoot, 'tools');
  const sources = snapshot(tools, (file) => fs.readFileSync(file, 'utf8'));
  const finders = Object.keys(sources).filter((file) => /(?:folders|store|handoff-root)\.ts$/.test(file));
  const used = finders.flatMap((file) => sources[file].match(/(?<=\benv\.)[A-Z_]+/g) ?? []);
  // Codex passes the home folder by itself, and the session of another harness is not the one that is calling.
  const needed = used.filter((name) => !/^(?:HOME|USERPROFILE|\w+_(?:SESSION|THREAD)_(?:ID|FILE))$/.test(name));
  assert.ok(needed.includes('HANDOFFS_ROOT') && needed.includes('CLAUDE_CONFIG_DIR'));
  assert.deepEqual(
    needed.filter((name) => !passed.includes(name)),
    [],
  );
});

test("a record has the release's form until it names a server, and the release's form again afterwards", (t) => {
  const { readJson, kit } = createMachine(t);
  const form = () => [readJson(RECORD).version, readJson(RECORD).harnesses['claude-code']];
  kit('--harness', 'claude');
  assert.deepEqual(form(), [1, { hooks: false, guard: false }]);
  kit('update', '--mcp');
  assert.deepEqual(form(), [2, { hooks: false, guard: false, mcp: { added: 'file' } }]);
  kit('remove', '--mcp');
  assert.deepEqual(form(), [1, { hooks: false, guard: false }]);
});
