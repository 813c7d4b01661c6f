// What a successor needs from the brief, in process: the work in hand, decisions, the plan, findings and the working set.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import fc from 'fast-check';
import { renderBrief } from '../../tools/handoff/brief/brief.ts';
import { excerpt } from '../../tools/handoff/prose/excerpt.ts';
import { worthInReply } from '../../tools/handoff/prose/findings.ts';
import type { Turn } from '../../tools/transcript/turn.ts';
import { FUZZ } from '../support/fuzz.ts';
import { createSandbox } from '../support/sandbox.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { edited, fold, GO_FAIL, ran } from './checks/fold.ts';

const { surroundings } = createSandbox({ after });
const user = (text: string, facts = {}): Turn => ({ kind: 'prompt', text, ...facts });
const agent = (text: string): Turn => ({ kind: 'message', text });
const tool = (name: string, input: object, facts = {}, result = {}): Turn[] => [
  { kind: 'call', tool: name, callId: name, text: JSON.stringify(input), ...facts },
  { kind: 'result', callId: name, text: 'ok', ...result },
];
const times = <T>(amount: number, make: (index: number) => T) =>
  Array.from({ length: amount }, (_, index) => make(index));
const chatter = (amount: number) =>
  times(amount, (index) => [
    user(`Nudge the margin of box ${index} by a pixel or two. ${'Thanks. '.repeat(12)}`),
    agent('Nudged.'),
  ]).flat();

function briefOf(...turns: (Turn | Turn[])[]) {
  const payload = fold(...turns);
  assertFitsSchema('handoff', payload);
  const brief = renderBrief(payload, 16_000, surroundings);
  const under = (heading: string) => brief.split(/^## /m).find((part) => part.startsWith(heading)) ?? '';
  return { payload, brief, under };
}

test('the brief opens with the current request, and the goal stays the first', () => {
  const { payload, under, brief } = briefOf(
    user('/mod'),
    user('Which port?'),
    agent('8080.'),
    user('Add a CSV export.'),
    edited('a.ts'),
  );
  assert.deepEqual([payload.goal, payload.currentTask], ['Which port?', 'Add a CSV export.']);
  assert.equal(brief.match(/^## .*/m)?.[0], '## Work in hand');
  assert.match(under('Work in hand'), /> Add a CSV export\./);
  assert.match(under('First request'), /> Which port\?/);
  assert.doesNotMatch(brief, /\/mod/);
});

test('the current request is traced back to what it asks', () => {
  const task = (...turns: (Turn | Turn[])[]) => fold(user('Say hello.'), agent('Hello.'), ...turns).currentTask;
  const review = 'Two faults:\n\n1. The total is not rounded.\n2. The tax is doubled.';
  assert.equal(
    task(user('Port the picker.'), agent('Half done.'), user('go on'), agent('Nearly.'), user('ok, continue')),
    'Port the picker.',
  );
  assert.match(
    task(user('Review it.'), agent(review), user('fix them')) ?? '',
    /^Review it\.\n\nAsked: .*not rounded.*doubled\.\nAnswered: fix them$/s,
  );
  assert.match(
    task(user('Is it slow?'), agent('It is. Shall I add an index?'), user('yes')) ?? '',
    /Shall I add an index\?\nAnswered: yes$/,
  );
  assert.equal(task(user('Port the picker.'), edited('a.ts'), user('Use tabs.')), 'Port the picker.\n\nUse tabs.');
  assert.equal(
    task({ kind: 'slash-command', text: '/audit the cart' }, agent('Done.'), {
      kind: 'slash-command',
      text: '/model big',
    }),
    '/audit the cart',
  );
});

test('a first request that is done with is shortened, and keeps its rules', () => {
  const filler = 'The layout follows the old drawing. '.repeat(100);
  const { under } = briefOf(
    user(`${filler}Never touch the vendor folder. ${filler}`),
    agent('Done.'),
    user('Add a footer.'),
  );
  assert.ok(under('First request').length < 1300);
  assert.match(under('First request'), /Never touch the vendor folder\./);
});

test('work that stopped midway shows its last steps, with the code of the last edit', () => {
  const change = { old_string: 'a();', new_string: 'a();\nretryOnce(a);' };
  const { under } = briefOf(
    user('Add a retry.'),
    agent('Next the callers.'),
    edited('a.ts', change),
    tool('Grep', { pattern: 'retryOnce' }),
    ran('./probe', 3),
  );
  assert.match(
    under('How it ended'),
    /> Next the callers\.[\s\S]*Edited `a.ts`.*\n.*\n {2}retryOnce\(a\);[\s\S]*Searched for `retryOnce`[\s\S]*Ran `.\/probe` \(#7\), exit 3/,
  );
});

test('a short answer keeps its question, however long ago it was given', () => {
  const padding = 'Some background on the design that nobody needs again.\n\n'.repeat(30);
  const options = `${padding}**Option A:** keep a mutable table.\n\n**Option B:** use an append-only ledger.\n\n${padding}Which do you prefer?`;
  const numbered = `Q5. Which port?\n\nQ6. May I round to whole grams?\n\n${padding}`;
  const { under } = briefOf(
    user('Design it.'),
    agent(options),
    user('B'),
    agent(numbered),
    user('q6) yeah fair'),
    agent('Noted.'),
    chatter(200),
  );
  assert.match(
    under('What the user said'),
    /append-only ledger[\s\S]*#3:\n> B\n[\s\S]*whole grams[\s\S]*#5:\n> q6\) yeah fair/,
  );
});

test('a new request is not taken for an answer', () => {
  const { prompts } = fold(
    user('List them.'),
    agent('1. One\n2. Two'),
    user('Make the heading of the report use level 2 everywhere.'),
  );
  assert.equal(prompts[1].asked, undefined);
});

test("when an answer to a question tool must shrink, the user's choice stays", () => {
  const answers = times(
    40,
    (index): Turn => ({
      kind: 'answer',
      text: `Asked: Which store ${index}? ${'It matters. '.repeat(60)}\nAnswered: Postgres ${index} (offered as: ${'Sturdy. '.repeat(90)})`,
    }),
  );
  assert.match(briefOf(user('Design it.'), answers).brief, /Which store 39\?.*\n> Answered: Postgres 39/);
});

test('the approved plan is shown once, and a rejected one is not', () => {
  const plan = '# Export\n\n1. Add a cursor.\n2. Add the route.';
  const proposed = (text: string, status: string) =>
    tool('Plan', {}, { plan: { status: 'proposed', text } }, { plan: { status } });
  const { under, brief } = briefOf(
    user('Plan it.'),
    proposed(plan, 'approved'),
    proposed('Rewrite everything.', 'rejected'),
  );
  assert.match(under('Plan'), /#2, approved by the user at #3:\n> # Export[\s\S]*Add the route/);
  assert.doesNotMatch(brief, /Rewrite everything/);
  const pasted = briefOf(
    user(`Implement the following plan:\n\n${plan}`, { plan: { status: 'approved', text: plan } }),
  ).brief;
  assert.equal(pasted.match(/Add a cursor/g)?.length, 1);
});

test("causes, dead ends and sub-agents' reports outlast later chatter, as claims", () => {
  const filler = (index: number) => [
    user(`Step ${index}.`),
    agent(`Changed ${index}. ${'All the lines were moved. '.repeat(40)}`),
  ];
  const { under } = briefOf(
    user('Why is it slow?'),
    agent('The root cause is that every read reopens the port. I tried pooling, which did not help.'),
    times(200, filler).flat(),
    tool('Task', {}, {}, { text: 'The tare is applied twice.', report: { task: 'Trace the drift' } }),
  );
  assert.match(
    under('What the agent found (its claims'),
    /#2, the agent.*\n> The root cause is that every read reopens the port/,
  );
  assert.match(under('Sub-agents (their claims'), /"Trace the drift":\n> The tare is applied twice/);
});

test('commits, pushes, pull requests and the branch are given as observed', () => {
  const { payload, under } = briefOf(
    user('Ship it.'),
    ran('git switch -c tally', 0, "Switched to a new branch 'tally'"),
    ran('git commit -am "Count pears"', 0, '[tally 7c1d2e9] Count pears\n 1 file changed'),
    ran('git commit -q -m "Count quinces"; git log --oneline -1', 0, 'abc1234 Count quinces'),
    ran('git commit -qm "Nothing"; git status', 0, 'nothing to commit, working tree clean'),
    ran('git push', 1, ' ! [rejected] tally -> tally (fetch first)'),
    ran('git push -u origin tally', 0, ' * [new branch]      tally -> tally'),
    ran('gh pr create --title Tally', 0, 'https://example.com/orchard/pull/7'),
    ran('cd /tmp/try && git commit -m Try', 0, '[main 1111111] Try'),
    ran('cat notes', 0, '[main 2222222] Old'),
  );
  assert.deepEqual(
    payload.milestones.map(({ kind, hash }) => hash ?? kind),
    ['branch', '7c1d2e9', 'abc1234', 'push', 'opened'],
  );
  assert.match(under('Already done'), /Committed 7c1d2e9 on `tally`: `Count pears`[\s\S]*pull\/7 Tally/);
  assert.equal(payload.branch, 'tally');
  assert.equal(
    fold(
      ran('git switch main', 0, "Switched to branch 'main'"),
      ran('git checkout abc1234', 0, "Note: switching to 'abc1234'."),
    ).branch,
    null,
  );
});

test('the working set has declarations, files read, and commands that worked', () => {
  const patch =
    '*** Begin Patch\n*** Update File: b.py\n@@ def total(items):\n-    return 0\n+    return tax()\n+def tax():\n*** End Patch';
  const { under } = briefOf(
    user('Go.'),
    tool('Read', {}, { reads: ['/repo/docs/design.md'] }),
    ran("sed -n '1,9p' src/util.go"),
    edited('a.go', {
      old_string: 'func oldSum() {}\nfunc (c *Cart) Total() {',
      new_string: 'type Tally struct{}\nfunc (c *Cart) Total() int {',
    }),
    tool('apply_patch', { input: patch }, { files: ['b.py'] }),
    ran('rm c.go'),
    ran('mise run fmt'),
    ran('CI=1 uv run pytest -q'),
    ran('npm run nothing', 1),
    ran('gh pr merge 7'),
    agent('Done.'),
  );
  assert.match(
    under('Files changed'),
    /`c.go` \(#\d+, deleted or moved\)\n.*`b.py`.*added `tax`; edited `total`\n.*`a.go`.*added `Tally`; edited `Total`; removed `oldSum`/,
  );
  assert.match(under('Files read'), /src\/util.go[\s\S]*docs\/design.md/);
  assert.deepEqual(under('Commands that worked').match(/`.*`/g), ['`CI=1 uv run pytest -q`', '`mise run fmt`']);
});

test('old chatter starves neither the rules nor the state', () => {
  const { brief, under } = briefOf(
    user('Go.'),
    agent('Gone.'),
    user('Do not rename the tables.'),
    edited('src/picker.ts'),
    chatter(300),
    ran('go test ./...', 1, GO_FAIL),
  );
  for (const kept of ['Do not rename the tables.', 'src/picker.ts', 'TestTally']) assert.ok(brief.includes(kept), kept);
  assert.match(
    under('Not shown'),
    /^Not shown\n- \d+ user messages omitted: `handoff show case --user --turns \d+\.\.\d+`\n$/,
  );
});

test('nothing is cut while there is room', () => {
  const replies = times(12, (index) => [
    user(`Look at part ${index}.`),
    agent(`Part ${index}: ${'it holds together. '.repeat(50)}`),
  ]).flat();
  assert.doesNotMatch(briefOf(replies).brief, /Not shown|bytes cut/);
});

test('a summary is cut by section: pending work and errors stay, and its preamble goes', () => {
  const lines = (word: string) => times(150, (index) => `   - ${word} ${index} was looked at with care.`).join('\n');
  const text = `Analysis:\n${lines('Musing')}\n\nSummary:\n1. Files and Code Sections:\n${lines('File')}\n${lines('More')}\n${lines('Yet more')}\n\n2. Errors and fixes:\n   - Doubled line ends.\n\n3. Pending Tasks:\n   - Wire the button.`;
  const { brief } = briefOf(user('Go.'), { kind: 'summary', text });
  assert.match(brief, /Doubled line ends[\s\S]*Wire the button/);
  assert.doesNotMatch(brief, /Musing/);
});

test('an open todo that many requests have passed by says so', () => {
  const todo = tool('Todo', {}, { todos: [{ text: 'Round cents', status: 'pending' }] });
  assert.match(
    briefOf(user('Go.'), todo, chatter(5)).under('Open todos'),
    /Round cents \(#2, not touched in the last 5 requests\)/,
  );
  assert.match(briefOf(user('Go.'), todo, chatter(1)).under('Open todos'), /Round cents \(#2\)/);
});

test('an excerpt fits its room, and every piece of it stands in the text, in order', () => {
  const line = fc.oneof(
    fc.constantFrom('', '## Cause', '```', '- item:', '1. The root cause is here.'),
    fc.lorem({ maxCount: 60 }),
    fc.string({ unit: 'grapheme' }),
  );
  const property = fc.property(
    fc.array(line, { maxLength: 60 }),
    fc.integer({ min: 80, max: 2000 }),
    (lines, maxBytes) => {
      const text = lines.join('\n');
      const kept = excerpt(text, maxBytes, worthInReply);
      assert.ok(Buffer.byteLength(kept) <= maxBytes);
      let from = 0;
      for (const piece of kept.split(/\s*\[…[\d,]+ bytes cut…\]\s*/)) {
        from = text.indexOf(piece, from);
        assert.ok(from >= 0, piece);
      }
    },
  );
  fc.assert(property, FUZZ);
});
