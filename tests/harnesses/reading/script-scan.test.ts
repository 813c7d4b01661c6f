import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { layoutOf, readPrinted } from '../../../tools/harnesses/reading/script/layout.ts';
import { scanScript } from '../../../tools/harnesses/reading/script/scan.ts';
import { FUZZ } from '../../support/fuzz.ts';

const commandsIn = (source: string) => scanScript(source).calls.map(({ input }) => (input as { cmd: string }).cmd);
/** Scripts here are written with `#{…}` for a template's `${…}`. */
const script = (source: string) => source.replaceAll('#{', '${');

const SCRIPTS: [string, string[]][] = [
  [String.raw`await tools.run({ cmd: 'echo \'a\'\n\u00e9\x41\u{1F600}' })`, ["echo 'a'\néA😀"]],
  ['const dir = "api", cmd = `make -C #{dir} ` + "test"\nawait tools.run({ cmd })', ['make -C api test']],
  ['await tools["run"]({ "cmd": String.raw`dir a\\b` })', ['dir a\\b']],
  ['await Promise.all(["a", "b"].map((cmd) => tools.run({ cmd })))', ['a', 'b']],
  ['const jobs = [["x", "a"], ["y", "b"]]; for (const [name, cmd] of jobs) { await tools.run({ cmd }); }', ['a', 'b']],
  ['const all = ["a", "b"]; for (let i = 0; i < all.length; i++) await tools.run({ cmd: all[i] });', ['a', 'b']],
  ['for (const [, cmd] of Object.entries({ x: "a", y: "b" })) await tools.run({ cmd });', ['a', 'b']],
  ['async function sh(cmd, more = "-q") { return tools.run({ cmd: [cmd, more].join(" ") }) } await sh("a")', ['a -q']],
  [
    'const base = { cmd: "a" }; try { await tools.run({ ...base }) } catch (e) { await tools.run({ cmd: "b" }) }',
    ['a', 'b'],
  ],
  ['for (const file of load("files")) await tools.run({ cmd: `rm #{file}` })', ['rm $UNKNOWN']],
  ['let cmd = "a"; if (load("x")) cmd = "b"; await tools.run({ cmd })', ['$UNKNOWN']],
  ['// tools.run({cmd:"a"})\ntext("tools.run({cmd:\'b\'})"); /["(]/.test(x); await tools.run({ cmd: "c" })', ['c']],
  ['const unused = () => tools.run({ cmd: "a" });', []],
];

for (const [source, commands] of SCRIPTS) {
  test(`the calls of ${JSON.stringify(source)}`, () => assert.deepEqual(commandsIn(script(source)), commands));
}

test('a script that grows without bound is given up, with the calls found so far', () => {
  for (const rest of [
    `let s = "ab"; ${'s = s + s;'.repeat(60)}`,
    'const f = () => { f(); f(); }; f();',
    'const a = []; a.push(a); text(a); tools.run(a);',
    `const a = [1,2,3,4,5,6,7,8,9]; ${'for (const x of a) '.repeat(30)} text(x);`,
    '('.repeat(100_000),
  ]) {
    assert.deepEqual(commandsIn(`tools.run({ cmd: "a" }); ${rest}`), ['a']);
  }
});

test('any run of tokens is scanned to its end', () => {
  const words = 'tools . run ( ) [ ] { } ` " \\ / , ; : ? => = + ... const for of if function return text a map 0 ${';
  const source = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 40 }).map((tokens) => tokens.join(' '));
  fc.assert(
    fc.property(source, (text) => Array.isArray(readPrinted(layoutOf(scanScript(text).prints), text).mixed)),
    { ...FUZZ, numRuns: FUZZ.numRuns * 10 },
  );
});

const printed = (prints: string, output: string) => {
  const source = `const all = await Promise.all([tools.run({}), tools.run({})]); const [a, b] = all; ${prints}`;
  return Object.fromEntries(readPrinted(layoutOf(scanScript(script(source)).prints), output).results);
};

test("each call's part of the output is found by the script's labels, or as JSON", () => {
  const both = { 0: { exit_code: 1, output: 'no\n' }, 1: { exit_code: 0, output: 'yes' } };
  assert.deepEqual(
    printed('for (const r of all) text(`exit #{r.exit_code}\\n#{r.output}`)', 'exit 1\nno\n\nexit 0\nyes'),
    both,
  );
  const asJson = 'all.map(({ exit_code, output }) => ({ exit_code, output }))';
  assert.deepEqual(
    printed(`text(JSON.stringify(${asJson}, null, 2))`, JSON.stringify(Object.values(both), null, 2)),
    both,
  );
  assert.deepEqual(
    printed(
      `${asJson}.forEach(text)`,
      Object.values(both)
        .map((r) => JSON.stringify(r))
        .join('\n'),
    ),
    both,
  );
});

test('a label that a command printed too gives no exit code', () => {
  const prints = 'text(a.output); text("exit " + a.exit_code); text(b.output)';
  assert.equal(printed(prints, 'x\nexit 1\ny')[0].exit_code, 1);
  assert.deepEqual(printed(prints, 'x\nexit 0\n\nexit 1\ny'), {});
});
