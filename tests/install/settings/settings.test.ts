import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { createMachine, SKILL } from '../machine.ts';

const SETTINGS = '.claude/settings.json';
const group = (command: string) => ({ matcher: '', hooks: [{ type: 'command', command }] });
const THEIRS = {
  model: 'opus',
  hooks: { Stop: [group('notify')], PreToolUse: [group('handoff-runtime hook --harness claude-code')], Idle: [] },
  env: { NAME: 'Zoë' },
};

const LAYOUTS = {
  'two spaces': `${JSON.stringify(THEIRS, undefined, 2)}\n`,
  'tabs and CRLF': JSON.stringify(THEIRS, undefined, '\t').replaceAll('\n', '\r\n'),
  'one line': JSON.stringify(THEIRS),
  'short lists on one line': '{\n\t"permissions": { "allow": ["Read", "Edit"] },\n\t"hooks": { "Stop": [{}] }\n}',
  'what printing anew would change': '{\n  "b": 1.0,\n\n  "10": 12345678901234567890,\n  "name": "Zo\\u00eb\\/"\n}\n\n',
  'no keys': '{}\n',
  'no hooks': '{\n    "model": "opus"\n}\n',
};

for (const [layout, text] of Object.entries(LAYOUTS)) {
  test(`ours are appended, and removing them gives back every byte: ${layout}`, (t) => {
    const { read, readJson, write, kit } = createMachine(t);
    write(SETTINGS, text);
    kit('--harness', 'claude', '--hooks', '--guard');
    const { hooks } = readJson(SETTINGS);
    for (const event of ['Stop', 'PreCompact', 'SessionEnd', 'SessionStart', 'PreToolUse']) {
      assert.deepEqual(hooks[event].slice(0, -1), JSON.parse(text).hooks?.[event] ?? []);
      assert.ok(hooks[event].at(-1).hooks[0].command.includes(SKILL));
    }
    kit('remove');
    assert.equal(read(SETTINGS), text);
  });
}

test('a linked settings file stays a link, and keeps its mode', (t) => {
  const { at, readJson, write, kit } = createMachine(t);
  fs.chmodSync(write('dotfiles/claude.json', '\ufeff{"model":"opus"}'), 0o664);
  fs.mkdirSync(at('.claude'));
  fs.symlinkSync('../dotfiles/claude.json', at(SETTINGS));
  kit('--guard');
  assert.deepEqual(Object.keys(readJson('dotfiles/claude.json').hooks), ['PreToolUse']);
  assert.ok(fs.lstatSync(at(SETTINGS)).isSymbolicLink());
  assert.equal(fs.statSync(at(SETTINGS)).mode & 0o777, 0o664);
});

for (const text of [
  '{\n// mine\n"model": "opus"}',
  '```json\n{}\n```',
  '[]',
  '{"hooks": []}',
  '{"hooks": {"Stop": "notify"}}',
]) {
  test(`settings that cannot be understood are left alone, and the other harnesses served: ${JSON.stringify(text)}`, (t) => {
    const { read, readJson, write, expect } = createMachine(t);
    write(SETTINGS, text);
    assert.match(expect(1, ['--harness', 'claude,codex', '--hooks']).stderr, /settings\.json.*left alone/);
    assert.equal(read(SETTINGS), text);
    assert.ok(readJson('.codex/hooks.json').hooks.Stop);
  });
}

test('where the harness reads comments, hooks and the server come and go, and the comments stay', (t) => {
  const { read, write, kit } = createMachine(t);
  const original = '{\n  // keep the dark theme\n  "ui": { "theme": "Dracula" } /* really */\n}\n';
  write('.gemini/settings.json', original);
  kit('--harness', 'gemini-cli', '--hooks', '--mcp');
  assert.match(read('.gemini/settings.json'), /keep the dark theme.*really.*AfterAgent.*mcpServers/s);
  kit('remove');
  assert.equal(read('.gemini/settings.json'), original);
});

test('the copy stays for as long as a hook that cannot be removed points at it', (t) => {
  const { read, write, kit, expect, skillFolders } = createMachine(t);
  kit('--harness', 'claude', '--guard');
  write(SETTINGS, `${read(SETTINGS)},`);
  expect(1, ['remove']);
  assert.deepEqual(skillFolders(), ['.claude/skills']);
});

test('the two kinds of hook come and go apart, and only --hooks sets autoCapture', (t) => {
  const { at, readJson, kit } = createMachine(t);
  const events = () => Object.keys(readJson('.codex/hooks.json').hooks ?? {});
  const config = '.config/handoff-kit/handoff.config.json';
  assert.match(kit('--harness', 'codex', '--guard').stderr, /until you trust it/);
  assert.ok(!fs.existsSync(at(config)));
  assert.match(kit('--harness', 'codex,pi', '--hooks').stderr, /has no command hooks/);
  assert.equal(readJson(config).autoCapture, true);
  assert.equal(events().length, 5);
  kit('remove', '--hooks');
  kit('update');
  assert.deepEqual(events(), ['PreToolUse']);
  kit('remove', '--guard');
  assert.deepEqual(readJson('.codex/hooks.json'), {});
  kit('verify');
});

test("a user's change to our entry stays, and so does a hook of theirs in our group", (t) => {
  const { read, readJson, write, kit } = createMachine(t);
  kit('--harness', 'claude', '--guard');
  const settings = readJson(SETTINGS);
  const [ours] = settings.hooks.PreToolUse;
  ours.hooks[0].timeout = 5;
  ours.hooks.push({ type: 'command', command: 'audit' });
  write(SETTINGS, JSON.stringify(settings));
  kit('update');
  assert.equal(read(SETTINGS), JSON.stringify(settings));
  kit('remove');
  assert.deepEqual(readJson(SETTINGS).hooks.PreToolUse, [{ hooks: [{ type: 'command', command: 'audit' }] }]);
});

test('the hook of another copy is replaced in its place, never doubled', (t) => {
  const { at, readJson, write, kit } = createMachine(t);
  kit('--harness', 'claude', '--guard', '--skills-dir', at('elsewhere'));
  const { hooks } = readJson(SETTINGS);
  write(SETTINGS, JSON.stringify({ hooks: { PreToolUse: [...hooks.PreToolUse, group('audit')] } }));
  kit('--harness', 'claude', '--guard');
  assert.deepEqual(
    readJson(SETTINGS).hooks.PreToolUse.map((item) => item.hooks[0].command),
    [`${at('.claude/skills', SKILL)}/bin/handoff-runtime hook --harness claude-code`, 'audit'],
  );
});

test('a hooks file that is all ours goes with them, even after the copy was deleted by hand', (t) => {
  const { at, readJson, kit } = createMachine(t);
  kit('--harness', 'copilot', '--hooks');
  assert.equal(readJson('.copilot/hooks/handoff-kit.json').version, 1);
  fs.rmSync(at('.copilot/skills'), { recursive: true });
  kit('remove');
  assert.deepEqual(fs.readdirSync(at('.copilot/hooks')), []);
});

test('remove takes the hooks that point at where a project was, or at another clone of it', (t) => {
  const { sandbox, at, readJson, expect } = createMachine(t);
  const [original, clone, moved] = [at("Ann's shop"), at('clone'), at('moved')];
  sandbox.write(`${original}/${SETTINGS}`, '{"model": "opus"}');
  expect(0, ['--project', '--harness', 'claude', '--hooks', '--guard'], { cwd: original });

  fs.cpSync(original, clone, { recursive: true });
  expect(0, ['remove', '--project'], { cwd: clone });
  fs.renameSync(original, moved);
  expect(0, ['remove', '--project'], { cwd: moved });

  for (const project of [clone, moved]) assert.deepEqual(readJson(project, SETTINGS), { model: 'opus' });
});

test('remove leaves the hook of a copy elsewhere for as long as that copy is there', (t) => {
  const { at, read, readJson, kit } = createMachine(t);
  kit('--harness', 'claude', '--guard', '--skills-dir', at('elsewhere'));
  const before = read(SETTINGS);
  kit('remove');
  assert.equal(read(SETTINGS), before);
  fs.rmSync(at('elsewhere'), { recursive: true });
  kit('remove');
  assert.deepEqual(readJson(SETTINGS), {});
});
