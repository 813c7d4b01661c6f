import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseShell } from '../../../tools/lib/shell/parse.ts';
import type { SimpleCommand } from '../../../tools/lib/shell/syntax.ts';
import { commandLine } from '../../../tools/lib/text/wording.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { findSystemProgram } from '../../support/sandbox.ts';
import { show } from './show.ts';

const firstCommand = (source: string) => parseShell(source).script[0]?.pipeline[0] as SimpleCommand;

const VALID: [string, string][] = [
  ['', ''],
  ['npm test | tail -5', '[npm·test]|[tail·-5];'],
  ['a && b || c; d & e\nf |& g', '[a]&&[b]||[c];[d]&[e];[f]|[g];'],
  ['! grep -q x f &&\n  b', '![grep·-q·x·f]&&[b];'],
  ['# git push\nls a#b # c; d', '[ls·a#b];'],
  [`echo 'a; b' "c && \\"d\\" \\n" e\\ f '' ""`, '[echo·a; b·c && "d" \\n·e f··];'],
  ['gi\\\nt \\\n  push\r\nls', '[git·push];[ls];'],
  ["$'\\x67it' $'a\\'b\\n'", "[git·a'b\n];"],
  ['a "\\\n" b', '[a··b];'],
  ['A=1 B="x y" cmd C=2', '[A:=1·B:=x y·cmd·C=2];'],
  ['list=(a $(b)\n c); declare -a x=(1 2)', '[list:=$<[b];>];[declare·-a·x=(1 2)];'],
  ['cmd >out 2>&1 <in &>>all 3<>rw', '[cmd·>out·2>&1·<in·&>>all·3<>rw];'],
  ['echo 2 > f', '[echo·2·>f];'],
  ['(cd x; make) > log; { a; b; }', 'subshell([cd·x];[make];, >log);group([a];[b];);'],
  ['echo "$(a "b)" | c)" `d \\`e\\``', '[echo·$<[a·b)]|[c];>·$<[d·$<[e];>];>];'],
  ['diff <(a) >(b) < <(c)', '[diff·$<[a];>·$<[b];>·<$<[c];>];'],
  ['echo ${x:-$(a)} ${y%%;*} $((1 + (2 << $(b))))', '[echo·$<[a];>·${y%%;*}·$<[b];>];'],
  ['echo $((a) | b)', '[echo·$<subshell([a];)|[b];>];'],
  ['if a; then b; elif c\nthen d; else e; fi', 'if([a];, [b];, [c];, [d];, [e];);'],
  ['for f in a "b c"; do echo done; done', 'for(f, a, b c, [echo·done];);'],
  ['for ((i=0; i<3; i++)); do a; done', 'for(i=0; i<3; i++, [a];);'],
  ['while read l; do a; done < f | b', 'while([read·l];, [a];, <f)|[b];'],
  ['case $x in (a|b) c;; *) d;& e) ;; esac', 'case($x, a, b, *, e, [c];, [d];, );'],
  ['echo $(case x in a) b;; esac)', '[echo·$<case(x, a, [b];);>];'],
  ['[[ a > b && (c =~ ^(d|e)$) ]] && f', 'test(a, b, c, =~, ^, d, e, $)&&[f];'],
  ['f() { a; }; function g { b; }', 'function(f, group([a];););function(g, group([b];););'],
  ['time (a); time b', 'subshell([a];);[time·b];'],
  ['ls !(a|b).txt {a,b} {}', '[ls·!(a|b).txt·{a,b}·{}];'],
  ["cat <<'E' > f && b\n$(x) 'y\nE\nc", "[cat·<<$(x) 'y\n·>f]&&[b];[c];"],
  ['cat <<A <<-B\n$(x)\nA\n\tb\n\tB\nc', '[cat·<<$<[x];>·<<-b\n];[c];'],
  [`git commit -m "$(cat <<'E'\nit's ) "odd\nE\n)"; b`, `[git·commit·-m·$<[cat·<<it's ) "odd\n];>];[b];`],
  ['x=$(cat <<E\na\nE)\nb', '[x:=$<[cat·<<a\n];>];[b];'],
  ['cat <<E $(a\nb)\ntext\nE', '[cat·$<[a];[b];>·<<text\n];'],
  ['grep x <<< "a b"', '[grep·x·<<<a b];'],
];

for (const [source, structure] of VALID) {
  test(`parses ${JSON.stringify(source)}`, () => {
    const { script, problem } = parseShell(source);
    assert.equal(show(script), structure);
    assert.equal(problem, undefined);
  });
}

test('names what is not valid, and keeps the commands around it', () => {
  const cases = [
    ['a; echo "b', '[a];[echo·b];', 'a closing " is missing'],
    ['a ) b', '[a];[b];', ') is out of place'],
    ['a &&', '[a]&&', 'nothing follows &&'],
    ['a | | b', '[a];[b];', 'nothing follows |'],
    ['if a; then b', 'if([a];, [b];);', 'a closing fi is missing'],
    ['a >', '[a];', 'nothing follows >'],
  ];
  for (const [source = '', structure, problem] of cases) {
    const parsed = parseShell(source);
    assert.deepEqual([show(parsed.script), parsed.problem], [structure, problem]);
  }
});

test('tells quoted text, variables and their fallbacks apart', () => {
  const parts = firstCommand('~/"$A"\\*${B:-c}').words[0]?.parts ?? [];
  assert.deepEqual(
    parts.map((part) => [part.type, part.text, part.quoted, part.type === 'variable' && part.fallback?.text]),
    [
      ['literal', '~/', false, false],
      ['variable', '$A', true, undefined],
      ['literal', '*', true, false],
      ['variable', '${B:-c}', false, 'c'],
    ],
  );
});

test('deep nesting is a problem, not a stack overflow', () => {
  for (const opener of [
    '(',
    '$(',
    '"${a:-',
    '{ ',
    'if ',
    'f() ',
    '$((',
    'a=($(',
    '<(',
    'cat <<E\n$(',
    'case a in a) ',
  ]) {
    assert.match(parseShell(opener.repeat(20_000)).problem ?? '', /nests deeper/, opener);
  }
});

test('very long flat input is read whole', () => {
  assert.equal(parseShell('a b;'.repeat(50_000)).script.length, 50_000);
  assert.equal(firstCommand(`a ${'\\\n '.repeat(200_000)}"${'\\"'.repeat(200_000)}"`).words[1]?.text.length, 200_000);
});

const fragments = [...'\'"`\\$(){}[]<>|&;#=!\n\t a1*', ...'if then fi for in do done case esac <<E E [[ ]]'.split(' ')];
const soup = fc.array(fc.constantFrom(...fragments, ' ', '$(', '${'), { maxLength: 60, size: 'max' });

test('any text parses, and a first line is never lost', () => {
  fc.assert(
    fc.property(soup, (pieces) => firstCommand(`first\n${pieces.join('')}`).words[0]?.text === 'first'),
    FUZZ,
  );
});

test('quoted arguments come back as they were', () => {
  const argument = fc.oneof(
    fc.string({ unit: 'binary' }),
    soup.map((pieces) => pieces.join('')),
  );
  fc.assert(
    fc.property(fc.array(argument), (args) => {
      const words = firstCommand(commandLine(['run', ...args], 'linux')).words.map((word) => word.text);
      assert.deepEqual(words, ['run', ...args]);
    }),
    FUZZ,
  );
});

const bash = findSystemProgram('bash');

test('splits and unquotes words as Bash does', { skip: !bash && 'bash is not installed' }, () => {
  const inside = (...pieces: string[]) => fc.array(fc.constantFrom(...pieces)).map((chosen) => chosen.join(''));
  const piece = fc.oneof(
    fc.constantFrom('a', ' ', '\\ ', '\\\\', '\\"', "\\'", '\\\n', 'b#', '=', '\\$'),
    inside('a', ' ', '"', '\\', '$(', '\n', ';').map((text) => `'${text}'`),
    inside('a', ' ', "'", '\\\\', '\\"', '\\$', '\\a', '\\\n', '\n', '#', '|').map((text) => `"${text}"`),
    inside('z', '\\n', "\\'", '\\\\', '\\x41', '\\101', '"', '\\q').map((text) => `$'${text}'`),
  );
  const lines = fc.sample(fc.array(piece), FUZZ).map((pieces) => `show ${pieces.join('')} end`);
  const input = `show() { printf '%s\\0' "$@"; printf '\\1'; }\n${lines.join('\n')}`;
  const printed = spawnSync(bash as string, { input, env: {}, encoding: 'utf8', maxBuffer: 1 << 28 }).stdout.split(
    '\x01',
  );
  for (const [index, line] of lines.entries()) {
    const words = firstCommand(line).words.map((word) => word.text);
    assert.deepEqual(words.slice(1), printed[index]?.split('\0').slice(0, -1), line);
  }
});

test('a line with too many words is given up, and says so', () => {
  assert.equal(parseShell('a\n'.repeat(130_000)).problem, 'it has too many words');
});
