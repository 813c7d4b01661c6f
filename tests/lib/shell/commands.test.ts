import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseShell } from '../../../tools/lib/shell/parse.ts';
import type { SimpleCommand } from '../../../tools/lib/shell/syntax.ts';
import { innerOf } from '../../../tools/lib/shell/unwrap.ts';
import { programName } from '../../../tools/lib/shell/words.ts';
import { filesWrittenBy } from '../../../tools/lib/shell/written-files.ts';
import { unwrap } from './unwrap.ts';

const parse = (source: string) => parseShell(source).script[0]?.pipeline[0] as SimpleCommand;
const textOf = (command: SimpleCommand) => command.words.map((word) => word.text).join(' ');

test('wrappers are taken off, with their own options and operands', () => {
  for (const wrappers of [
    'A=1',
    'env -i -u X - A=1',
    'sudo -Eu root timeout -k 1 --signal=INT 5s nice -n 3',
    '/usr/bin/time -f %e command nohup',
    'xargs -0 -I {} -n1',
    'npx --yes -p git',
    'npm exec --',
    'uv run --with x',
  ]) {
    assert.equal(textOf(unwrap(parse(`${wrappers} git push -f`))), 'git push -f', wrappers);
  }
  for (const bare of ['command -v git', 'env', 'npm test', 'constructor x']) {
    assert.equal(textOf(unwrap(parse(bare))), bare);
  }
  assert.equal(programName(parse(`'C:\\Git\\GIT.EXE' status`)), 'git');
});

test('finds what shells, eval and find would run', () => {
  const cases: [string, string[]][] = [
    ['bash -euo pipefail -lc "a; b" zero', ['a; b']],
    ["sh <<'E'\na\nE", ['a\n']],
    ['bash -s <<< a', ['a']],
    ['bash script.sh <<< a', []],
    ['bash -n', []],
    ['sh', ['stdin']],
    ['eval a "b c"', ['a b c']],
    ['env -S "a b" c', ['a b c']],
    ['flock file -c "a b"', ['a b']],
    ['trap "a b" EXIT', ['a b']],
    ['pwsh -NoProfile -Command a b', ['a b']],
    ['find . -exec a + {} \\; -o -execdir b {} +', ['a + {}', 'b {}']],
  ];
  for (const [source, expected] of cases) {
    const found = innerOf(parse(source)).map((inner) => {
      if (inner.type === 'stdin') return 'stdin';
      return inner.type === 'script' ? inner.source.text : textOf(inner.command);
    });
    assert.deepEqual(found, expected, source);
  }
});

test('finds the files that a command writes', () => {
  const cases = {
    'a > x 2>> y 2>&1 >&- 3>/dev/null < z >& w': 'write x, write y, write w',
    'sed s/a/b/ f': '',
    'sed -n -i.bak s/a/b/ f g': 'write f, write g',
    "sed -i '' -e s/a/b/ f": 'write f',
    'perl -0pi -e s/a/b/ f': 'write f',
    'perl -Mstrict -ne print f': '',
    'sudo tee -a f /dev/null': 'write f',
    'cp -r a b c': 'write c',
    'cp -t d a': 'write d',
    'mv a b': 'write b, remove a',
    'rm -rf -- -a b': 'remove -a, remove b',
    'touch -r ref f': 'write f',
    'mkdir -pm 700 d': 'make-folder d',
    'chmod -x f': 'attributes f',
    'chmod -R 755 d': 'attributes d',
    'dd if=a of=b': 'write b',
    'curl -sSLo f url': 'write f',
    'wget -qO- url': '',
    'patch -p1 < d.patch': 'write .',
    'patch --dry-run f d.patch': '',
    'git apply <<E\n--- a/f\n+++ b/f\nE': 'write f',
    "apply_patch <<'E'\n*** Update File: a b\n*** Move to: c\nE": 'write a b, write c',
    'git checkout main': '',
    'git checkout main -- f': 'write f',
    'git restore --staged f': '',
    'find src -name x -delete': 'write src',
    'tar xzf a.tgz -C d': 'write d',
    'tar -czf a.tgz d': 'write a.tgz',
  };
  for (const [source, expected] of Object.entries(cases)) {
    const written = filesWrittenBy(unwrap(parse(source))).map(({ change, path }) => `${change} ${path.text}`);
    assert.equal(written.join(', '), expected, source);
  }
});
