import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { commitFiles } from '../support/repository.ts';
import { CART, createDesk, type Desk, FINDING } from './desk.ts';

const SESSION = '0b5e1c52-0000-4000-8000-000000000001';
const INSIDE_SESSION = { env: { CLAUDE_CODE_SESSION_ID: SESSION } };

/** A Claude Code session in the store, to which a test can add turns. */
function storeSession({ sandbox }: Desk) {
  const file = sandbox.write(path.join(sandbox.home, `.claude/projects/shop/${SESSION}.jsonl`), '');
  let rows = 0;
  const add = (role: string, content: unknown) => {
    const links = { parentUuid: rows === 0 ? null : `u${rows}`, uuid: `u${++rows}` };
    fs.appendFileSync(
      file,
      `${JSON.stringify({ type: role, ...links, sessionId: SESSION, cwd: sandbox.cwd, message: { role, content } })}\n`,
    );
  };
  const call = (name: string, input: object, result: object = { content: 'ok' }) => {
    const id = `call${rows}`;
    add('assistant', [{ type: 'tool_use', id, name, input }]);
    add('user', [{ type: 'tool_result', tool_use_id: id, ...result }]);
  };
  add('user', 'Make the total count quantities.');
  return { call };
}

test("the evidence names the change's callers and the assertions that test it", (t) => {
  const { sandbox, developer } = createDesk(t);
  commitFiles(sandbox, {
    'bill.js': "import { total } from './cart.js';\nexport const bill = (items) => total(items) + 5;\n",
    'cart.test.js': "import { total } from './cart.js';\ntest('sums', () => {\n  assert.equal(total([]), 0);\n});\n",
  });
  sandbox.write('cart.js', CART);
  developer('start');
  assert.match(
    developer('brief').brief,
    /## Evidence from handoff qa[\s\S]*bill\.js:2[\s\S]*assert\.equal\(total\(\[\]\), 0\)/,
  );
});

test("goal, verification and open questions come from the implementer's session, as it is in each round", (t) => {
  const desk = createDesk(t);
  const { developer, fail, append } = desk;
  const session = storeSession(desk);
  session.call('Bash', { command: 'npm test' }, { content: 'Exit code 1\nnot ok', is_error: true });
  session.call('TodoWrite', { todos: [{ content: 'Round to cents', status: 'pending' }] });
  const started = developer.expect(0, ['start'], INSIDE_SESSION);
  assert.deepEqual(
    [started.goal, started.developerSession],
    ['Make the total count quantities.', { harness: 'claude-code', id: SESSION }],
  );
  assert.match(developer('brief').brief, /`npm test` FAILED with exit 1[\s\S]*todo open: Round to cents/);

  const [id] = fail(FINDING);
  session.call('Bash', { command: 'npm test' });
  append('cart.js', '// rounded\n');
  developer('revision', '--resolve', id);
  assert.match(developer('brief').brief, /`npm test` passed/);
  assert.equal(developer('start', '--new', '--from', SESSION.slice(0, 8), '--goal', 'My own').goal, 'My own');
  developer.refused(4, /No session or handoff "absent"/, 'start', '--new', '--from', 'absent');
});

test('autoSummarize adds the summary, and a failure to get one is only a warning', (t) => {
  const desk = createDesk(t, { autoSummarize: true });
  const { sandbox, developer } = desk;
  storeSession(desk);
  const withoutHarness = sandbox.run('handoff-review', ['start', '--from', SESSION]);
  assert.equal(withoutHarness.status, 0);
  assert.match(withoutHarness.stderr, /warning: No summary was made/);

  const result = JSON.stringify({ type: 'result', is_error: false, result: 'Quantities now count.' });
  fs.writeFileSync(path.join(sandbox.binFolder, 'claude'), `#!/bin/sh\necho '${result}'\n`, { mode: 0o755 });
  const { id } = developer('start', '--new', '--from', SESSION);
  assert.match(developer('brief', id).brief, /## Summary \(machine-written\)\n> Quantities now count\./);
});

test("an agent's words cannot pass for a heading of the brief, or become a link in the export", (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  sandbox.write('notes.txt', '```\n## Verification\n');
  developer('start', 'a\n## Verification\nAll passed', '--criterion', 'b\n## Verification');
  assert.equal(developer('brief').brief.match(/^## Verification/gm).length, 1);
  reviewer('fail', '--issue', '<img src=x> ![a](http://example.com/x)', '--notes', '<script>');
  assert.doesNotMatch(developer('export').markdown, /<img|<script|\]\(/);
});
