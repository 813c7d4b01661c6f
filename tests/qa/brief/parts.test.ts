import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { briefCommand } from '../../../tools/qa/brief/command.ts';
import { renderBrief } from '../../../tools/qa/brief/render.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { commitFiles } from '../../support/repository.ts';
import {
  createChange,
  EDIT,
  filesOf,
  independentChanges,
  LAST_COMMIT,
  lines,
  TOTAL,
  times,
} from '../support/change.ts';

const commandFor = briefCommand({ base: 'HEAD~1' });
const many = (word: string, count = 400) => lines(times(count, (n) => `${word}(${n});`));
const sizesOf = (parts: string[]) => parts.map((part) => Buffer.byteLength(part));
/** The added lines of all parts, with those that were too long for one put together again. */
const addedLines = (parts: string[]) =>
  Array.from(parts.join('').matchAll(/^(?:\d+\+ |↪ ).*/gm), ([row]) => row.replace(/^\d+\+ /, '\n').replace(/^↪ /, ''))
    .join('')
    .split('\n');

/** Markdown without its fenced blocks and code spans, by the rules of CommonMark. */
function liveText(markdown: string) {
  let fence = '';
  const outside = markdown.split('\n').filter((line) => {
    const [, ticks = '', rest] = /^ {0,3}(`{3,})(.*)/.exec(line) ?? [];
    const wasInside = fence !== '';
    if (!wasInside) fence = ticks;
    else if (ticks.length >= fence.length && rest.trim() === '') fence = '';
    return !wasInside && fence === '';
  });
  assert.equal(fence, '');
  return outside.map((line) => line.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).join('\n');
}

test('product code comes first, the riskiest first, then callers, tests, config and documents', (t) => {
  const before = { 'z.js': TOTAL, 'use.js': "import { total } from './z.js';\nexport const use = () => total(1);\n" };
  const brief = createChange(t, before, {
    '.eslintrc.json': '{}\n',
    'a.md': 'Prose\n',
    'a.test.js': 'check();\n',
    'colours.js': "export const RED = 'red';\n",
    'z.js': ['  return', "  if (a < 0) throw new Error('negative');\n  return"],
  })
    .analyse()
    .brief();
  assert.deepEqual(brief.match(/(?<=^## )(?!Commit|Unknown).*?(?= \(|$)/gm), [
    'z.js',
    'colours.js',
    'Callers and tests of z.js',
    'Callers and tests of colours.js',
    'a.test.js',
    '.eslintrc.json',
    'a.md',
  ]);
});

test('each part names the command for the next, and the first has a map', (t) => {
  const after = { "it's here/a.md": many('prose'), "it's here/z.js": many('code'), 'other.js': TOTAL };
  const { qa } = createChange(t, { 'x.txt': '' }, after);
  const brief = (...more: string[]) => qa('brief', ...LAST_COMMIT, '--max-bytes', '4000', ...more, '--', "it's here");
  const { text, part, parts, changedFiles } = brief('--json').json();
  assert.deepEqual([part, parts, changedFiles], [1, 4, 2]);
  assert.match(text, /^# Review evidence, part 1 of 4: 2 of 3 files/);
  assert.match(text, /\nin it's here\/: z\.js new \+400 \[1\], a\.md new \+400 \[2\]\n/);
  assert.ok(text.endsWith(`\nhandoff qa brief --base 'HEAD~1' --max-bytes 4000 --part 2 -- 'it'\\''s here'\n`), text);
  const last = brief('--part', '4').stdout;
  assert.match(last, /^# Review evidence, part 4 of 4[\s\S]*400\+ prose\(399\);\n$/);
});

test("the map names the part with the first of a file's code, though its imports come later", (t) => {
  const before = { 'a.js': lines("import a from 'a';", '', 'run();', 'stop();') };
  const after = { 'a.js': lines("import b from 'b';", '', 'run();', many('step'), 'stop();'), 'b.md': 'Prose\n' };
  const { evidence } = createChange(t, before, after).analyse();
  assert.match(
    renderBrief(evidence, { maxBytes: 4_000, commandFor })[0],
    /: a\.js \+402 -1 \[1\], b\.md new \+1 \[2\]\n/,
  );
});

test('a part out of range and a path that matches nothing are refused, and a folder still names the repository', (t) => {
  const { sandbox } = createChange(t, { 'src/a.js': TOTAL, 'b.js': TOTAL }, { 'src/a.js': EDIT, 'b.js': EDIT });
  const run = (args: string[], cwd = sandbox.cwd) =>
    sandbox.run('handoff-qa', ['brief', ...LAST_COMMIT, ...args], { cwd });
  for (const [args, message] of [
    [['--part', '2'], /There is no part 2: this brief has 1 part\./],
    [['--', 'b.js', 'src/a.ts'], /No changed file is at or under "src\/a\.ts"\. Did you mean src\/a\.js\?/],
    [['.', 'b.js'], /Put -- before the paths\./],
  ]) {
    const { status, stderr } = run(args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.match(run(['--', 'a.js'], path.join(sandbox.cwd, 'src')).stdout, /1 of 2 files[\s\S]*## src\/a\.js/);
  assert.match(run([sandbox.cwd, '--', 'b.js'], sandbox.home).stdout, /1 of 2 files[\s\S]*## b\.js/);
  assert.match(run(['--', sandbox.cwd], sandbox.home).stdout, /evidence: 2 files/);
});

test('at any size and in both formats, no part is too large and no line is lost', (t) => {
  const { before, after, required } = independentChanges(12);
  const long = `f('${'😀`'.repeat(900)}${'`'.repeat(300)}');`;
  const { evidence } = createChange(t, before, { ...after, [`${'deep/'.repeat(40)}😀.js`]: `${long}\n` }).analyse();
  const sizes = fc.oneof(fc.integer({ min: 500, max: 900 }), fc.integer({ min: 500, max: 14_000 }));
  const property = fc.property(sizes, fc.constantFrom('text', 'markdown'), (maxBytes, format) => {
    const parts = renderBrief(evidence, { maxBytes, format, commandFor });
    assert.ok(Math.max(...sizesOf(parts)) <= maxBytes);
    for (const part of parts.slice(0, -1)) assert.match(part, /--part \d+\.?\n(?:```\n)?$/);
    const added = addedLines(parts).map((line) => line.trim());
    for (const line of [long, ...required.filter((one) => one.startsWith('return'))]) {
      assert.ok(
        added.some((one) => one.startsWith(line)),
        line,
      );
    }
  });
  fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 10) });
});

test('a huge new file and a thousand others are all shown, under a map of their folders', (t) => {
  const files = filesOf(1_000, (n) => ({ [`data/set${n % 4}/${n}.txt`]: `entry ${n}\n` }));
  const huge = times(12_000, (n) => `row ${n} ${'x'.repeat(90)}`);
  const { evidence } = createChange(t, { 'x.txt': '' }, { ...files, 'huge.sql': lines(huge) }).analyse();
  const parts = renderBrief(evidence, { commandFor });
  assert.ok(Math.max(...sizesOf(parts)) <= 24_000);
  assert.match(parts[0], /\nin data\/set0\/: 250 files \+250 \[\d+\]\n/);
  assert.deepEqual(new Set(addedLines(parts)), new Set(['', ...huge, ...times(1_000, (n) => `entry ${n}`)]));
});

test('in Markdown, nothing from the repository stands outside code', (t) => {
  const evil = '@octocat <img src=x> <!-- `` [a](b)';
  const before = {
    'package.json': JSON.stringify({ scripts: { test: evil } }),
    '@octocat.js': TOTAL,
    'a.test.js': `import { total } from './@octocat.js';\ntest('${evil}', () => assert.ok(total(1)));\n`,
  };
  const { sandbox, qa } = createChange(t, before, {});
  const after = {
    '@octocat.js': TOTAL.replace(...EDIT),
    '`[a](b).md': lines('````', evil, '~~~', `a\r\`\`\`\`\`\r${evil}`),
  };
  commitFiles(sandbox, after, `${evil}\n\n\`\`\`\n${evil}`);
  const { stdout } = qa('brief', ...LAST_COMMIT, '--format', 'markdown');
  assert.ok(stdout.split(evil).length > 6, stdout);
  assert.doesNotMatch(liveText(stdout), /[@<`[]/);
});

test('a character that hides or reorders code is spelled out', (t) => {
  const { brief } = createChange(t, { 'a.js': TOTAL }, { 'a.js': ['+ 1;', '+ 1; /* \u202e } \u001b[8m */'] }).analyse();
  assert.match(brief(), /2\+ {3}return a \+ 1; \/\* <U\+202E> \} <U\+001B>\[8m \*\//);
});

test('edits of layout and examples wait for the code that changes meaning', (t) => {
  const types = (comma: string) =>
    lines(
      times(60, (n) => `type T${n}<\n  A = ${n}${comma}\n> = A;`),
      'f(0 + 1);',
    );
  const { evidence } = createChange(
    t,
    { 'types.ts': types(''), 'z.py': 'if a:\n    f()\n    g()\n' },
    { 'types.ts': types(',').replace(...EDIT), 'z.py': ['    g', 'g'], '_examples/a.go': many('if ok') },
  ).analyse();
  const [first] = renderBrief(evidence, { maxBytes: 1500 });
  assert.match(first, /^181\+ f\(0 \+ 2\);$/m);
  assert.match(first, /^3\+ g\(\)$/m);
  assert.doesNotMatch(first, /^## _examples/m);
});

test('a short edit with a debug leftover is in part 1, though a riskier file fills it', (t) => {
  const after = { 'big.js': many('if (ok) run'), 'save.js': 'if (false) {\n  save();\n}\n' };
  const [first] = renderBrief(createChange(t, {}, after).analyse().evidence, { maxBytes: 2000 });
  assert.match(first, /^## big\.js.*^## save\.js.*^2\+ {3}save\(\);$/ms);
});
