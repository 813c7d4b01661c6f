import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fold, ran } from './fold.ts';

const outdates = (line: string, facts = {}) => fold(ran(line, 0, '', facts)).lastCodeEdit !== null;
const changed = (line: string) => fold(ran(line)).filesChanged.map(({ path }) => path);

test('formatters, git and inline scripts count as edits to unnamed files', () => {
  for (const line of [
    'npx prettier --write .',
    'npm run lint:fix',
    'mise run fmt',
    'git stash pop',
    'git -C web pull',
    'git switch main',
    'git checkout src/a.js',
    'git checkout -b fix origin/main',
    'git clean -fd',
    'go fmt ./...',
    'npm install -D zod',
    'cargo add serde',
    'awk -i inplace 1 a.js',
    'git ls-files | xargs sed -i s/a/b/',
    "bash -c 'echo x' > a.js",
    'for f in *.js; do echo >> "$f"; done',
    'tmp=$(mktemp); cp "$tmp" a.js',
    "python3 - <<E\nfor name in names: open(name, 'w')\nE",
  ])
    assert.ok(outdates(line), line);
  assert.ok(outdates('Set-Content a.js x', { shell: 'powershell' }));
  for (const line of [
    'cargo fmt --check',
    'git stash list',
    'git commit -am fix',
    'git checkout -b fix',
    'git clean -n',
    'npm install',
    'npm install -g tsx',
    'ls | xargs cat',
    'sed -n 1p a.js',
    'ls 2>/dev/null',
  ])
    assert.ok(!outdates(line), line);
});

test('a write to a temp file outdates nothing, also through a variable', () => {
  for (const line of [
    'out=$(mktemp).js; echo x > "$out"',
    'd="$(mktemp -d)"; echo x > "${d}/a.js"; rm -rf "$d"',
    'export work=/tmp/try; mkdir "$work"; cd "$work"; git checkout main; echo x > a.js',
    'echo x > "${TMPDIR:-/tmp}/a.js"',
    'echo x > $tmpdir/a.js',
    'git -C /tmp/clone pull',
    "python3 -c \"open('/tmp/a.json', 'w')\"",
  ])
    assert.ok(!outdates(line), line);
  assert.ok(!outdates("$f = Join-Path $env:TEMP 'a.js'; 'x' | Set-Content $f", { shell: 'powershell' }));
});

test('a changed file is listed by where it lands', () => {
  assert.deepEqual(changed('cd web && mv a.js src'), ['web/src/a.js', 'web/a.js']);
  assert.deepEqual(changed('f=src/a.js; (cd /tmp); sed -i s/a/b/ "$f"'), ['src/a.js']);
  assert.deepEqual(changed("python3 - <<E\np = Path('src/a.py')\np.write_text('x')\nE"), ['src/a.py']);
});
