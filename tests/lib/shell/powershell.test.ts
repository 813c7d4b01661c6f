import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseIn } from '../../../tools/lib/shell/parse-in.ts';
import { bindParameters } from '../../../tools/lib/shell/powershell/parameters.ts';
import { parsePowerShell } from '../../../tools/lib/shell/powershell/parse.ts';
import type { SimpleCommand } from '../../../tools/lib/shell/syntax.ts';
import { innerOf } from '../../../tools/lib/shell/unwrap.ts';
import { scriptsIn } from '../../../tools/lib/shell/words.ts';
import { filesWrittenBy } from '../../../tools/lib/shell/written-files.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { show } from './show.ts';

const firstCommand = (source: string) => parsePowerShell(source).script[0]?.pipeline[0] as SimpleCommand;

const VALID: [string, string][] = [
  ['', ''],
  ['CD C:\\dev\\app\\; .\\run.ps1 a#b # c', '[Set-Location·C:\\dev\\app\\];[.\\run.ps1·a#b];'],
  ['a && b || c; d & e', '[a]&&[b]||[c];[d]&[e];'],
  ['a `\r\n  b <# c\n #> d |\n select -l 5\n | sls x', '[a·b·d]|[Select-Object·-l·5]|[Select-String·x];'],
  [`a 'it''s' "say ""x"" \`"y\`"\`t\\" b\` c '' --t="d e"`, `[a·it's·say "x" "y"\t\\·b c··--t=d e];`],
  ["a @'\nit's -> $(x)\n '@\n'@ b", "[a·it's -> $(x)\n '@·b];"],
  ['a @"\r\n"q" > $(x)\r\n"@; b', '[a·$<[x];>];[b];'],
  ['$Out = npm test 2>&1', '[out:=$<[npm·test·2>&1];>];'],
  ["$env:ci='1'; [int]$n = 2", '[CI:=1];[n:=2];'],
  ['$file = Join-Path $env:TEMP "a.md"', '[file:=$env:TEMP/a.md];'],
  ['$seen[(a)] += b', 'expression($<[a];>, $<[b];>);'],
  ['a *> log 2> $null >> more *>&1 b>c', '[a·b>c·&>log·2>/dev/null·>>more·2>&1];'],
  ['$n -gt 1 -and\n "a > b" -ne $m > out', 'expression($n -gt 1 -and\n "a > b" -ne $m, >out);'],
  ['a (b).Count @(c; d) @{ k = e; j = 1 } @rest x, y', '[a·$<[b];>·$<[c];[d];>·$<[e];>$<expression(1);>·@rest·x,y];'],
  [
    'ls | ? { $_.Length -gt 1 } | % { b $_ }',
    '[Get-ChildItem]|[Where-Object·$<expression($_.Length -gt 1);>]|[ForEach-Object·$<[b·$_];>];',
  ],
  ['& "C:\\My Tools\\t.exe" a; . .\\env.ps1; & { b } 2>&1', '[C:\\My Tools\\t.exe·a];[.\\env.ps1];group([b];, 2>&1);'],
  ['if (a) { b }\nelseif (c) { d } else { exit 1 }', 'if([a];, [b];, [c];, [d];, [exit·1];);'],
  ['foreach ($F in ls) { b $f }', 'for(f, $<[Get-ChildItem];>, [b·$f];);'],
  ['for ($i = 0; $i -lt 2; $i++) { a }', 'while([i:=0];expression($i -lt 2);expression($i++);, [a];);'],
  ['do { a } until (b)', 'while([a];, [b];);'],
  ['switch -Regex ($x) { a { b } default { c } }', 'case(-Regex, $x, a, default, [b];, [c];);'],
  ['try { a } catch [A.B], [C] { b } finally { c }', 'try([a];, [b];, [c];);'],
  [
    'function f { param([Parameter(Mandatory=$true)]$p) a }',
    'function(f, expression([Parameter(Mandatory=$true)]$p);[a];);',
  ],
  ['cmd --% /c "a b" $x; y | b', '[cmd·/c·a b·$x;·y]|[b];'],
  ['7z a; 1..3 | b; format-thing', '[7z·a];expression(1..3)|[b];[format-thing];'],
];

for (const [source, structure] of VALID) {
  test(`parses ${JSON.stringify(source)}`, () => {
    const { script, problem } = parseIn('powershell', source);
    assert.deepEqual([show(script), problem], [structure, undefined]);
  });
}

test('names what is not valid, and keeps the commands around it', () => {
  const cases = [
    ['a; b "c', '[a];[b·c];', 'a closing " is missing'],
    ['a } b', '[a];[b];', '} is out of place'],
    ['a &&', '[a]&&', 'nothing follows &&'],
    ['if (a) { b', 'if([a];, [b];);', 'a closing } is missing'],
    ['a >', '[a];', 'nothing follows >'],
    ['a << E', '[a·<<·E];', 'PowerShell has no < operator'],
  ];
  for (const [source = '', structure, problem] of cases) {
    const parsed = parsePowerShell(source);
    assert.deepEqual([show(parsed.script), parsed.problem], [structure, problem]);
  }
});

test('binds named, abbreviated and positional parameters', () => {
  const cases = {
    'select Name, Id -l 5': { Property: ['Name', 'Id'], Last: ['5'] },
    'Select-Object -First:3 -Unique:$false': { First: ['3'] },
    "sls -ea Stop -not '-x' a.log": { ErrorAction: ['Stop'], NotMatch: [], Pattern: ['-x'], Path: ['a.log'] },
    'sls -Patt x "a,b.log"': { Pattern: ['x'], Path: ['a,b.log'] },
  };
  for (const [source, expected] of Object.entries(cases)) {
    const bound = [...(bindParameters(firstCommand(source)) ?? [])];
    assert.deepEqual(Object.fromEntries(bound.map(([name, words]) => [name, words.map(({ text }) => text)])), expected);
  }
  assert.equal(bindParameters(firstCommand('git status')), undefined);
});

test('finds the files that cmdlets write', () => {
  const cases = {
    'Set-Content -Enc utf8 src\\a.txt "text"': 'write src\\a.txt',
    'ac -Value x -LiteralPath a': 'write a',
    'Out-File -Append -FilePath a': 'write a',
    'tee -Variable out': '',
    'tee a': 'write a',
    'ni -ItemType Directory -Force d': 'make-folder d',
    'New-Item -Path d -Name a': 'write d/a',
    'del a, b -Recurse -ErrorAction Ignore': 'remove a, remove b',
    'rm -rf a b': 'remove a, remove b',
    'Remove-Item Env:\\CI': '',
    'Remove-Item a -WhatIf': '',
    'copy -Dest b a': 'write b',
    'mv a b -Force': 'write b, remove a',
    'ren src\\a b': 'write src\\b, remove src\\a',
    'Clear-Content a': 'write a',
    'Export-Csv a -NoTypeInformation': 'write a',
    'iwr $url -OutFile a': 'write a',
    'Expand-Archive a.zip d': 'write d',
    'npm test > $NULL': '',
    '.\\install.ps1 a b': '',
  };
  const writtenBy = (command: SimpleCommand) =>
    filesWrittenBy(command)
      .map(({ change, path }) => `${change} ${path.text}`)
      .join(', ');
  for (const [source, expected] of Object.entries(cases))
    assert.equal(writtenBy(firstCommand(source)), expected, source);

  const call = firstCommand('[System.IO.File]::WriteAllText("$dir\\a", $text.Replace("x", "y"))');
  const [[statement]] = scriptsIn(call.words[0].parts);
  assert.equal(writtenBy(statement.pipeline[0]), 'write $dir\\a');
});

test('finds what pwsh and powershell are told to run', () => {
  const cases = {
    'pwsh -NoProfile -ExecutionPolicy Bypass -Comm "a; b"': 'powershell: a; b',
    'powershell.exe -nop a b': 'powershell: a b',
    [`pwsh -enc ${Buffer.from('a b', 'utf16le').toString('base64')}`]: 'powershell: a b',
    'pwsh -File scripts\\test.ps1 -c x': 'scripts\\test.ps1 -c x',
    'pwsh -ep Bypass test.ps1': './test.ps1',
    'pwsh -Command { a }': '',
    'pwsh -Version': '',
  };
  for (const [source, expected] of Object.entries(cases)) {
    const found = innerOf(firstCommand(source)).map((inner) =>
      inner.type === 'script'
        ? `${inner.shell}: ${inner.source.text}`
        : inner.command.words.map(({ text }) => text).join(' '),
    );
    assert.equal(found.join(), expected, source);
  }
});

test('deep nesting is a problem, not a stack overflow', () => {
  for (const opener of ['(', '"$(', '@{', '@{a=', '{', '[', '$a[', '$a.b(', '$a.(', '$a=', 'if(', 'return ', 'try{']) {
    assert.match(parsePowerShell(opener.repeat(20_000)).problem ?? '', /nests deeper/, opener);
  }
});

test('very long flat input is read whole', () => {
  assert.equal(parsePowerShell('a b;'.repeat(50_000)).script.length, 50_000);
  assert.equal(firstCommand(`a "${'`"'.repeat(200_000)}"`).words[1]?.text.length, 200_000);
});

const fragments = [
  ...'\'"`\\$@(){}[]<>|&;#=,.-*\n\t a1',
  ...'if else foreach in switch try catch --% <# #> ::'.split(' '),
];
const soup = fc
  .array(fc.constantFrom(...fragments, '$(', "@'\n", "\n'@", '@"\n', '\n"@'), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.join(''));

test('any text parses, and a first statement is never lost', () => {
  fc.assert(
    fc.property(soup, (text) => firstCommand(`first;${text}`).words[0]?.text === 'first'),
    FUZZ,
  );
});

test('quoted arguments come back as they were', () => {
  const quote = fc.constantFrom(
    (text: string) => `'${text.replace(/['‘’]/g, '$&$&')}'`,
    (text: string) => `"${text.replace(/["“”`$]/g, '`$&')}"`,
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.string({ unit: 'binary' }), soup)), quote, (args, quoted) => {
      const words = firstCommand(['run', ...args.map(quoted)].join(' ')).words.map(({ text }) => text);
      assert.deepEqual(words, ['run', ...args]);
    }),
    FUZZ,
  );
});
