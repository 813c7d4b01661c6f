// The package as a user gets it, by each route, in an empty folder. It needs the npm registry: `npm run test:package`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createSandbox, repositoryRoot, type Sandbox } from '../support/sandbox.ts';
import { doMainJobs, runIn } from './main-jobs.ts';
import { npm, npmSettings } from './npm.ts';

const workshop = createSandbox({ after });
const source = workshop.cwd;
let tarball: string;
let packed: string[];

// Packed from a copy of the sources, so that nothing built or ignored in this checkout can help.
before(() => {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of execFileSync('git', listing, { cwd: repositoryRoot, encoding: 'utf8' }).split('\0')) {
    const from = path.join(repositoryRoot, file);
    if (fs.lstatSync(from, { throwIfNoEntry: false })?.isFile()) fs.cpSync(from, path.join(source, file));
  }
  workshop.git(['init', '--quiet']);
  workshop.git(['add', '--all']);
  workshop.git(['commit', '--quiet', '--message', 'Release']);
  fs.symlinkSync(path.join(repositoryRoot, 'node_modules'), path.join(source, 'node_modules'));
  const [{ filename, files }] = JSON.parse(npm(workshop, ['pack', '--json', '--pack-destination', workshop.folder]));
  tarball = path.join(workshop.folder, filename);
  packed = files.map((file) => file.path);
});

/** Installs into the folder above the working one, and puts its executables on the PATH as `npm exec` would. */
function installLocally(sandbox: Sandbox, spec: string) {
  sandbox.write('../package.json', '{}');
  npm(sandbox, ['install', '--prefix', sandbox.folder, spec]);
  sandbox.env.PATH += `${path.delimiter}${sandbox.folder}/node_modules/.bin`;
}

function useLibrary(sandbox: Sandbox) {
  const script = `import { loadHandoff, gatherReviewEvidence } from 'handoff-kit';
    const { changedFiles } = await gatherReviewEvidence({ includeWorkingTree: true });
    console.log((await loadHandoff('tax')).payload.goal, changedFiles.join());`;
  assert.match(runIn(sandbox, ['node', sandbox.write('../use.mjs', script)]), /^Add tax.* cart\.js\n$/);
}

test('the tarball holds only what runs and its manual, and all that the manifest names', () => {
  const runs =
    /^(?:dist\/(?!.*\.map$|compile-cache)|docs\/|refs\/|schemas\/|templates\/|(?:LICENSE|README\.md|SKILL\.md|[\w.-]+\.(?:json|yml))$)/;
  assert.deepEqual(
    packed.filter((file) => !runs.test(file)),
    [],
  );
  const { bin, exports, dependencies } = JSON.parse(fs.readFileSync(path.join(source, 'package.json'), 'utf8'));
  const exported = Object.values(exports).flatMap((target) =>
    typeof target === 'string' ? target : Object.values(target as object),
  );
  for (const file of [...Object.values(bin), ...exported]) assert.ok(packed.includes(path.normalize(file)), file);
  assert.equal(dependencies, undefined);
});

test('every relative link in its Markdown leads to a file in the tarball', () => {
  const links = packed.filter((file) => file.endsWith('.md')).flatMap(relativeLinksIn);
  const isPacked = (target: string) => packed.some((file) => file === target || file.startsWith(`${target}/`));
  assert.ok(links.length > 0);
  assert.deepEqual(
    links.filter(({ target }) => !isPacked(target)),
    [],
  );
});

function relativeLinksIn(file: string) {
  const prose = fs.readFileSync(path.join(source, file), 'utf8').replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, '');
  return [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: |(?:src|href)=")([^\s)"#]+)/gm)]
    .filter(([, link]) => !/^[a-z]+:/.test(link))
    .map(([, link]) => ({ file, target: path.posix.join(path.posix.dirname(file), link).replace(/\/$/, '') }));
}

test('from the tarball, locally', async (t) => {
  const sandbox = createSandbox(t);
  installLocally(sandbox, tarball);
  await doMainJobs(sandbox);
  useLibrary(sandbox);
});

test('from the tarball, with -g', async (t) => {
  const sandbox = createSandbox(t);
  npm(sandbox, ['install', '--global', '--prefix', sandbox.folder, tarball]);
  await doMainJobs(sandbox);
});

test('through npx, whose cache the skill then outlives', async (t) => {
  const sandbox = createSandbox(t);
  const cache = path.join(sandbox.folder, 'npx-cache');
  assert.ok(sandbox.provide('npx'));
  const npx = (...words: string[]) =>
    runIn(sandbox, ['npx', '--yes', '--offline', ...words], { ...npmSettings, npm_config_cache: cache });
  assert.match(npx('--package', tarball, 'handoff', '--version'), /^\d/);
  const { copies } = JSON.parse(npx(`file:${tarball}`, '--harness', 'claude-code', '--json'));

  fs.rmSync(cache, { recursive: true });

  sandbox.env.PATH += `${path.delimiter}${copies[0].folder}/bin`;
  await doMainJobs(sandbox, { installs: false });
});

test('from a git URL', async (t) => {
  const sandbox = createSandbox(t);
  // npm clones with submodules, which git does in a shell script.
  assert.ok(sandbox.provide('basename', 'sed', 'uname'));
  installLocally(sandbox, `git+${pathToFileURL(source)}`);
  await doMainJobs(sandbox);
  useLibrary(sandbox);
});

test('from a git URL with -g, which takes --install-links and says so', async (t) => {
  const sandbox = createSandbox(t);
  assert.ok(sandbox.provide('basename', 'sed', 'uname'));
  const words = ['install', '--global', '--prefix', sandbox.folder, `git+${pathToFileURL(source)}`];
  assert.throws(() => npm(sandbox, words), /add --install-links/);
  npm(sandbox, [...words, '--install-links']);
  await doMainJobs(sandbox);
});

test('on Node 18', { skip: process.platform !== 'linux' && 'the pinned Node 18 is for Linux' }, async (t) => {
  const sandbox = createSandbox(t);
  installLocally(sandbox, tarball);
  const pinned = path.join(sandbox.folder, 'node18');
  fs.cpSync(new URL('node18', import.meta.url), pinned, { recursive: true });
  npm(sandbox, ['ci', '--ignore-scripts', '--prefix', pinned]);
  const node = path.join(sandbox.binFolder, 'node');
  fs.rmSync(node);
  fs.symlinkSync(path.join(pinned, `node_modules/node-linux-${process.arch}/bin/node`), node);
  assert.match(runIn(sandbox, ['node', '--version']), /^v18\./);

  await doMainJobs(sandbox);
  useLibrary(sandbox);
});
