import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { HARNESSES } from '../tools/harnesses/index.ts';
import { repositoryRoot } from './support/sandbox.ts';

/** A folder may import from itself and from the rows above its own. */
const LAYERS = [
  ['lib'],
  ['git', 'transcript'],
  ['harnesses'],
  ['handoff', 'runtime', 'capabilities', 'qa'],
  ['review'],
  ['panel', 'install', 'library', 'mcp', 'plugins', 'sync'],
  ['door'],
];

const tools = path.join(repositoryRoot, 'tools');
const sources = (fs.readdirSync(tools, { recursive: true }) as string[])
  .filter((file) => file.endsWith('.ts'))
  .map((file) => {
    const text = fs.readFileSync(path.join(tools, file), 'utf8');
    const imports = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    return { file: file.replaceAll(path.sep, '/'), text, imports };
  });

const folderOf = (file: string) => file.split('/')[0];
const layerOf = (file: string) =>
  file.includes('/') ? LAYERS.findIndex((row) => row.includes(folderOf(file))) : LAYERS.length;
const offenders = (isOffence: (source: (typeof sources)[number]) => boolean) =>
  sources.filter(isOffence).map(({ file }) => file);

test('imports run one way', () => {
  assert.deepEqual(
    offenders(({ file }) => layerOf(file) < 0),
    [],
  );
  const upward = sources.flatMap(({ file, imports }) =>
    imports
      .filter((name) => name.startsWith('.'))
      .map((name) => path.posix.join(path.posix.dirname(file), name))
      .filter((target) => folderOf(target) !== folderOf(file) && layerOf(target) >= layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  assert.deepEqual(upward, []);
});

test('no file imports itself at run time, through however many others', () => {
  // A parser recurses as its grammar does, and a server looks its tasks up in the table of verbs that started it.
  const held = sources.filter(({ file }) => !/^qa\/languages\/\w+\/syntax\/|^(?:mcp|panel)\/verbs\.ts$/.test(file));
  const graph = new Map(held.map(({ file, text }) => [file, runTimeImports(file, text)]));
  const circles: string[] = [];
  const seen = new Set<string>();
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of graph.get(file) ?? []) visit(imported, [...trail, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  assert.deepEqual(circles, []);
});

/** `import()` counts too: it is how the list of harnesses reaches their parts. */
function runTimeImports(file: string, text: string) {
  const { importedFiles } = ts.preProcessFile(text.replace(/^(?:import|export) type \{[^}]*\} from .*/gm, ''));
  return importedFiles.map(({ fileName }) => path.posix.join(path.posix.dirname(file), fileName));
}

test('lib/ and harnesses/ keep their files in folders', () => {
  assert.deepEqual(offenders(({ file }) => /^(?:lib|harnesses)\/[^/]+$/.test(file)).sort(), [
    'harnesses/index.ts',
    'lib/handoff-root.ts',
  ]);
});

test('at run time only node: modules are imported', () => {
  assert.deepEqual(
    offenders(({ imports }) => imports.some((name) => !/^(?:node:|\.\.?\/)/.test(name))),
    [],
  );
  assert.equal(JSON.parse(fs.readFileSync(path.join(repositoryRoot, 'package.json'), 'utf8')).dependencies, undefined);
});

test('only the process runner starts programs, and only git/ runs git', () => {
  assert.deepEqual(
    offenders(({ file, text }) => /node:child_process|nodeChildProcess/.test(text) && !file.startsWith('lib/process/')),
    [],
  );
  assert.deepEqual(
    offenders(({ file, text }) => /runProcess\w*\(\s*\['git'/.test(text) && folderOf(file) !== 'git'),
    [],
  );
});

test('the built-ins that are slow to load are loaded in one way', () => {
  assert.deepEqual(
    offenders(({ text }) => /^(?!import type ).*'node:(?:crypto|child_process|tty)'|globalThis\.crypto/m.test(text)),
    ['lib/process/slow-builtins.ts'],
  );
});

test('one file decodes text, and one lists a folder that may be missing', () => {
  assert.deepEqual(
    offenders(({ text }) => /\b(?:Text|String)Decoder\b/.test(text)),
    ['lib/text/encoding.ts'],
  );
  assert.deepEqual(
    offenders(({ file, text }) => /^(?:harnesses|qa)\//.test(file) && /readFileSync\(.*'utf-?8'/.test(text)),
    [],
  );
  assert.deepEqual(
    offenders(({ text }) => /unlessMissing\(\(\) => (?:fs\.)?readdirSync\([^{\n]*\?\? \[\]/.test(text)),
    ['lib/files/names-in.ts'],
  );
});

/** Some harnesses read the skills of another, and that is a fact about them. */
const withoutSkillFolders = (text: string) => text.replace(/'\.\w+\/skills'/g, '');

/** A family is named after its first member, and any harness may import from it. */
const withoutFamilies = (text: string) => text.replace(/'[./]*\/families\/[^']*'/g, '');

/** Names that are also words of ours. Only an import from such a harness's folder gives it away. */
const ORDINARY_WORDS = ['continue', 'cursor', 'code', 'agent'];

test('a harness is named only in a folder of that name, in a family, and in the list of harnesses', () => {
  for (const { name, title, command = name } of HARNESSES) {
    const isTelling = (word: string) => !ORDINARY_WORDS.includes(word.toLowerCase());
    const words = [name, title, command].filter((word) => word.length > 2 && isTelling(word));
    const asPath = isTelling(name) ? `['"/]${name}['"/]` : `/${name}/`;
    const mention = new RegExp([asPath, ...words.map((word) => `\\b${word}\\b`)].join('|'), 'i');
    // One agent may come in two harnesses, such as `copilot-cli` and `vscode-copilot`.
    const isOwn = (file: string) => file.includes(`/${name}/`) || file.includes(`-${command}/`);
    const mayName = (file: string) => isOwn(file) || /^harnesses\/(?:index\.ts|families\/)/.test(file);
    const strays = offenders(
      ({ file, text }) => !mayName(file) && mention.test(withoutFamilies(withoutSkillFolders(text))),
    );
    assert.deepEqual(strays, [], name);
  }
});

/** Each way to ask the process for what an invocation gives, with the files that may. */
const ASKING_THE_PROCESS = {
  'its folder or environment': [
    /\bprocess\.(?:cwd|chdir|env)\b/,
    ['lib/places/user-folders.ts', 'lib/process/end-tree.ts'],
  ],
  'its surroundings': [
    /\bcurrentSurroundings\b/,
    [
      'lib/places/user-folders.ts',
      'lib/cli/main.ts',
      'library/context.ts',
      // They look for the programs that stand in for node:zlib and node:sqlite, which belong to the process too.
      'lib/files/zstd.ts',
      'harnesses/copilot-cli/todos.ts',
    ],
  ],
  'its arguments or its end': [
    /\bprocess\.(?:argv|exit|exitCode)\b/,
    // The second holds the text of a script for another process.
    ['lib/cli/main.ts', 'capabilities/program-probes.ts'],
  ],
  'its streams': [
    /\bprocess\.std|\{ std\w+ \} = process\b|\bconsole\.\w+\(|\bSTD(?:IN|OUT|ERR) = \d|(?:drain|(?:read|write)\w*Sync)\([012][,)]|\/process-io\.ts/,
    [
      'lib/cli/main.ts',
      'lib/cli/process-io.ts',
      'lib/cli/timely-stdin.ts',
      'mcp/protocol/stdio.ts',
      'library/context.ts',
      'capabilities/program-probes.ts',
    ],
  ],
} as const;

/** An executable, or code that a harness loads into its own process. */
const isAnEntry = (file: string) => !file.includes('/') || /^plugins\/|\/launch-plugin\.ts$/.test(file);

for (const [what, [pattern, allowed]] of Object.entries(ASKING_THE_PROCESS)) {
  test(`no verb asks the process for ${what}`, () => {
    const asking = offenders(({ file, text }) => !isAnEntry(file) && pattern.test(text));
    assert.deepEqual(asking.sort(), [...allowed].sort());
  });
}
