// What the built executables load. These run a copy of dist/, so that they can take files away from it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import nodeModule from 'node:module';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { createSandbox, executable, repositoryRoot } from '../support/sandbox.ts';

const LISTS_WHAT_WAS_LOADED = `process.on('exit', () => require('node:fs').writeFileSync(__filename + '.json',
  JSON.stringify({ files: Object.keys(require.cache), builtins: process.moduleLoadList })));`;
const PACKAGE = ['dist', 'schemas', 'templates', 'package.json', 'permission-policy.json'];
const CACHE = 'dist/compile-cache';
const needsCache = { skip: !('enableCompileCache' in nodeModule) && 'this Node has no compile cache' };

const toolCall = (command: string) => JSON.stringify({ tool_name: 'Bash', tool_input: { command } });

function copyOfPackage(t: TestContext) {
  const sandbox = createSandbox(t);
  const inCopy = (name: string) => path.join(sandbox.folder, 'package', name);
  const filter = (file: string) => file !== path.join(repositoryRoot, CACHE);
  for (const name of PACKAGE) fs.cpSync(path.join(repositoryRoot, name), inCopy(name), { recursive: true, filter });
  const preload = sandbox.write('../loaded.cjs', LISTS_WHAT_WAS_LOADED);
  const run = (command: string, input = '') => {
    const [name, ...words] = command.split(' ');
    const script = inCopy(path.relative(repositoryRoot, executable(name)));
    const options = { cwd: sandbox.cwd, env: sandbox.env, input, encoding: 'utf8' } as const;
    const result = spawnSync(process.execPath, ['--require', preload, script, ...words], options);
    const { files, builtins } = JSON.parse(fs.readFileSync(`${preload}.json`, 'utf8'));
    const bundles: string[] = files.filter((file) => /[\\/]bundles[\\/]/.test(file));
    const slowBuiltins = builtins.filter((loaded) => /^NativeModule (?:crypto|child_process|os|tty)$/.test(loaded));
    return { ...result, bundles, slowBuiltins };
  };
  return { sandbox, inCopy, run };
}

test('a quick run loads one bundle', (t) => {
  const { sandbox, run } = copyOfPackage(t);
  const source = sandbox.write('session.txt', 'user: Add tax.\nassistant: Done.\n');
  const build = `handoff build --session tax --source ${source}`;
  for (const command of [build, 'handoff list', 'handoff show tax', 'handoff continue tax', 'handoff --version']) {
    const { status, bundles } = run(command);
    assert.deepEqual([status, bundles.length], [0, 1], command);
  }
  for (const command of ['handoff-review status R-0000', 'handoff review status R-0000']) {
    const { stderr, bundles } = run(command);
    assert.deepEqual([stderr.includes('R-0000'), bundles.length], [true, 1], command);
  }
});

test('a part exports plain values, which another part calls with no getter between', () => {
  const folder = path.join(repositoryRoot, 'dist/bundles');
  const name = fs.readdirSync(folder).find((file) => /^describe-/.test(file));
  const exported = Object.getOwnPropertyDescriptors(nodeModule.createRequire(import.meta.url)(path.join(folder, name)));
  assert.equal(typeof exported.describeSession.value, 'function');
});

test('a passing hook and evaluate load one bundle, and none of the slow built-ins', (t) => {
  const { run } = copyOfPackage(t);
  for (const [command, input] of [
    ['handoff-runtime evaluate -- npm test'],
    ['handoff runtime evaluate -- npm test'],
    ['handoff-runtime hook --harness claude-code', toolCall('cd src && npm test > out.txt')],
    ['handoff-kit hook stop --harness claude-code', '{"session_id": "a"}'],
  ]) {
    const { status, stderr, bundles, slowBuiltins } = run(command, input);
    assert.deepEqual([status, stderr, bundles.length, slowBuiltins], [0, '', 1, []], command);
  }
});

test('PowerShell is parsed by a part that other commands do not load', (t) => {
  const { run } = copyOfPackage(t);
  const { status, bundles } = run('handoff-runtime evaluate -- pwsh -c git push');
  assert.equal(status, 4);
  assert.ok(bundles.length > 1);
});

test("a verb loads no other verb's code", (t) => {
  const { bundles } = copyOfPackage(t).run('handoff verify --help');
  const names = bundles.map((file) => path.basename(file).split('-')[0]);
  assert.deepEqual(
    ['verify', 'build', 'continue', 'gate'].filter((verb) => names.includes(verb)),
    ['verify'],
  );
});

test('compiled code is kept beside the source, privately, and never overrides it', needsCache, (t) => {
  const { sandbox, inCopy, run } = copyOfPackage(t);
  const { stdout, bundles } = run('handoff --version');
  assert.equal(fs.statSync(inCopy(CACHE)).mode & 0o777, 0o700);
  assert.deepEqual([fs.readdirSync(sandbox.home), fs.readdirSync(sandbox.env.TMPDIR)], [[], []]);

  const cached = (fs.readdirSync(inCopy(CACHE), { recursive: true }) as string[])
    .map((name) => inCopy(`${CACHE}/${name}`))
    .filter((file) => fs.statSync(file).isFile());
  assert.ok(cached.length > 0);
  for (const file of cached) fs.writeFileSync(file, fs.readFileSync(file).fill(7, 40));
  assert.equal(run('handoff --version').stdout, stdout);

  fs.writeFileSync(bundles[0], 'console.log("edited")');
  assert.equal(run('handoff --version').stdout, 'edited\n');
});

test('a cache that cannot be made is no error', needsCache, (t) => {
  const { sandbox, inCopy, run } = copyOfPackage(t);
  fs.writeFileSync(inCopy(CACHE), '');
  const { status, stderr } = run('handoff --version');
  assert.deepEqual([status, stderr, fs.readdirSync(sandbox.env.TMPDIR)], [0, '', []]);
});
