// The manual is held to the product: its commands run, and what it names exists.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { TOOL_FORMATS } from '../tools/handoff/checks/output/tool-formats.ts';
import { TASK_RUNNER_NAMES } from '../tools/handoff/checks/task-runners.ts';
import { createSandbox, executable, fixture, repositoryRoot } from './support/sandbox.ts';
import { assertFitsSchema } from './support/schema.ts';

const SAMPLE_ID = '9f37378e-1e58-4ffa-96bb-11b5db0e917d';
const COMMON_FLAGS = ['--json', '--help'];

const read = (file: string) => fs.readFileSync(path.join(repositoryRoot, file), 'utf8');
const pagesIn = (folder: string) =>
  fs
    .readdirSync(path.join(repositoryRoot, folder))
    .flatMap((name) => (name.endsWith('.md') ? `${folder}/${name}` : []));
const pages = ['README.md', 'SKILL.md', ...pagesIn('docs'), ...pagesIn('refs')];
const bins = Object.keys(JSON.parse(read('package.json')).bin);
const flagsIn = (text: string): string[] => text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];
const codeBlocks = (text: string, language: string) =>
  Array.from(text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')), ([, code]) => code);

const helper = createSandbox({ after });
/** Each command, such as `handoff review start`, with the flags and exit codes that its own help gives. */
const verbs = new Map(verbsUnder([]));

function verbsUnder(words: string[]): [string, { flags: string[]; exitCodes: string[]; help: string }][] {
  const help = helper.run('handoff', [...words, '--help']).stdout;
  const namesIn = (rows: string) => Array.from(rows.matchAll(/^ {2}(\S.*?)(?: {2}|$)/gm), ([, name]) => name);
  const namesUnder = (heading: string) => namesIn(help.split(`${heading}:\n`)[1].split('\n\n')[0]);
  if (/^Usage: .* VERB /.test(help))
    return namesIn(help.split('\n\nUsage: ')[0]).flatMap((name) => verbsUnder([...words, name]));
  const flags = flagsIn(namesUnder('Options').join(' ')).filter((flag) => !COMMON_FLAGS.includes(flag));
  return [[['handoff', ...words].join(' '), { flags, exitCodes: namesUnder('Exit codes'), help }]];
}

/** The verb that a command line starts with, under either name of its program. */
function verbOf(line: string) {
  const words = line
    .replace('handoff-kit', 'handoff-install')
    .replace(/^handoff-/, 'handoff ')
    .split(' ');
  return [3, 2].map((length) => words.slice(0, length).join(' ')).find((verb) => verbs.has(verb));
}

test('INTEGRATION lists every verb, with exactly its flags and exit codes', () => {
  const rows = Array.from(read('docs/integration.md').matchAll(/^\| `(handoff [^\n]*?)` \| (.*) \| (.*) \|$/gm));
  assert.deepEqual(
    new Map(rows.map(([, line, flags, exitCodes]) => [verbOf(line), [flagsIn(flags), exitCodes.split(', ')]])),
    new Map([...verbs].map(([verb, { flags, exitCodes }]) => [verb, [flags, exitCodes]])),
  );
});

test('every flag that a page or a help text gives to a verb exists', () => {
  const command = new RegExp(`(?<![\\w/-])(?:${bins.join('|')}) [a-z]+(?: [^\\s\`|#&;]+)*`, 'g');
  const texts = [
    ...pages.map((page) => [page, read(page)]),
    ...[...verbs].map(([verb, { help }]) => [`${verb} --help`, help]),
  ];
  const unknown = texts.flatMap(([origin, text]) =>
    Array.from(text.matchAll(command)).flatMap(([line]) => {
      const known = verbs.get(verbOf(line) ?? '')?.flags;
      const own = line.replace(/"[^"]*"|'[^']*'/g, '').split(/ -- |"/)[0];
      return flagsIn(own)
        .filter((flag) => known && ![...known, ...COMMON_FLAGS].includes(flag))
        .map((flag) => `${origin}: ${verbOf(line)} ${flag}`);
    }),
  );
  assert.deepEqual(unknown, []);
});

test('the page on checks names every task runner and every summary that is read', () => {
  const named = read('docs/checks.md')
    .split(/[,|.]\s+|\sand\s|\sfor\s/)
    .map((name) => name.trim());
  const known = [...TASK_RUNNER_NAMES, ...TOOL_FORMATS.map(({ tool }) => tool)];
  assert.deepEqual(
    known.filter((name) => !named.includes(name)),
    [],
  );
});

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (file: string) =>
    (read(file).match(/^#+ .*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)).flatMap(([link, file, anchor]) => {
      const target = file === '' ? page : path.join(path.dirname(page), file);
      return fs.existsSync(path.join(repositoryRoot, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
});

/** A repository with an uncommitted change, the sample session that made it, and our commands on the PATH. */
function createProject(t) {
  const sandbox = createSandbox(t);
  for (const bin of bins) fs.symlinkSync(executable(bin), path.join(sandbox.binFolder, bin));
  sandbox.write('src/cart.js', 'exports.total = (sum, discount) => sum - discount;\n');
  sandbox.write('files.txt', 'src/cart.js\n');
  for (const args of [['init'], ['config', 'user.name', 'developer'], ['add', '.'], ['commit', '-m', 'Add the cart']])
    sandbox.git(args);
  sandbox.write('src/cart.js', 'exports.total = (sum, discount) => sum * (1 - discount / 100);\n');
  const session = `.claude/projects/-home-dev-shop-api/${SAMPLE_ID}.jsonl`;
  const log = fs.readFileSync(fixture('stopped-midway.jsonl'), 'utf8');
  sandbox.write(path.join(sandbox.home, session), log.replaceAll('/home/dev/shop-api', sandbox.cwd));
  const shell = (line: string) =>
    spawnSync('sh', ['-c', line], { cwd: sandbox.cwd, env: sandbox.env, encoding: 'utf8' });
  return { ...sandbox, shell };
}

test("the README's commands run, each to the exit code that it states", (t) => {
  const { shell } = createProject(t);
  const lines = codeBlocks(read('README.md').split('\n## Use\n')[1], 'sh').join('').trim().split('\n');
  assert.ok(lines.length >= 10);
  for (const line of lines) {
    const { status, stdout, stderr } = shell(line);
    assert.equal(status, Number(/# exit (\d)/.exec(line)?.[1] ?? 0), `${line}\n${stdout}${stderr}`);
  }
  assertFitsSchema('handoff', JSON.parse(shell('handoff show 9f37 --json').stdout));
});

test("the README's brief is an excerpt of what npm start prints", (t) => {
  const { env } = createSandbox(t);
  const demo = spawnSync(process.execPath, ['--import=tsx', 'scripts/demo.ts'], {
    cwd: repositoryRoot,
    env,
    encoding: 'utf8',
  });
  assert.equal(demo.status, 0, demo.stderr);
  for (const part of codeBlocks(read('README.md'), 'markdown')[0].trim().split('\n\n'))
    assert.ok(demo.stdout.includes(part), part);
});

test("the walkthrough's commands run, and print what it shows", (t) => {
  const { shell } = createProject(t);
  const blocks = Array.from(read('docs/walkthrough.md').matchAll(/```(sh|text)\n(.*?)\n```/gs));
  assert.ok(blocks.length >= 10);
  let printed = '';
  for (const [, language, code] of blocks) {
    for (const line of code.split('\n')) {
      if (language === 'text') {
        for (const piece of line.split('…'))
          assert.ok(printed.includes(piece.replace(/ +/g, ' ').trim()), `${piece}\n${printed}`);
        continue;
      }
      const { status, stdout, stderr } = shell(line);
      assert.equal(status, Number(/# exit (\d)/.exec(line)?.[1] ?? 0), `${line}\n${stdout}${stderr}`);
      printed = stdout.replace(/ +/g, ' ');
    }
  }
});
