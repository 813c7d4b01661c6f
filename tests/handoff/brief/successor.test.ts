// What a successor needs from the brief, in process: the work in hand, decisions, the plan, findings and the working set.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import fc from 'fast-check';
import { renderBrief } from '../../../tools/handoff/brief/brief.ts';
import { condense } from '../../../tools/handoff/digest/rules.ts';
import { excerpt } from '../../../tools/handoff/prose/excerpt.ts';
import { worthInReply } from '../../../tools/handoff/prose/findings.ts';
import type { Turn } from '../../../tools/transcript/turn.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { edited, fold, GO_FAIL, ran } from '../checks/fold.ts';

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

test('a command that the agent is waiting for is named, and its polls are not', () => {
  const poll = (index: number): Turn[] => [
    { kind: 'call', tool: 'write_stdin', callId: `poll-${index}`, text: '{"session_id":7,"chars":""}' },
    { kind: 'result', callId: `poll-${index}`, outputOf: 'watch', running: true, text: 'queued' },
  ];
  const watch: Turn[] = [
    { kind: 'call', callId: 'watch', command: 'gh run watch 12', text: '' },
    { kind: 'result', callId: 'watch', running: true, text: 'queued' },
  ];
  const { under } = briefOf(user('Get CI green.'), watch, times(10, poll).flat().slice(0, -1));
  assert.match(under('How it ended'), /`gh run watch 12` \(#2\) was still running/);
  assert.doesNotMatch(under('How it ended'), /write_stdin/);
  const ended: Turn = { kind: 'result', callId: 'late', outputOf: 'watch', exitCode: 0, text: 'done' };
  assert.deepEqual(fold(user('Get CI green.'), watch, ended).runningCommands, []);
  assert.deepEqual(fold(user('Get CI green.'), watch, agent('Left it.'), user('Add a footer.')).runningCommands, []);
});

test('a call with no result is named once, readably, and only if repeating it could do harm', () => {
  const ending = (facts: object) =>
    briefOf(user('Go.'), { kind: 'call', callId: 'last', text: '{"old":"a\\nb"}', ...facts }).under('How it ended');
  assert.deepEqual(ending({ command: 'cd /repo\n./migrate \\\n --all\n./seed' }).match(/`.*`/g), [
    '`./migrate --all ⏎ ./seed`',
  ]);
  assert.match(ending({ command: 'cd /other && ./seed' }), /`cd \/other && .\/seed`/);
  assert.match(ending({ files: ['a.ts'] }), /outcome of the edit to `a.ts` \(#2\) is unknown/);
  assert.doesNotMatch(ending({ reads: ['a.ts'] }), /check before repeating/);
  assert.match(briefOf(user('Go.'), ran('npm test')[0]).under('Checks'), /`npm test` \(#2\) had not ended/);
});

test('like steps in a row are one step, and a failed edit says that it changed nothing', () => {
  const refused = tool('Edit', { new_string: 'retry();' }, { files: ['b.ts'] }, { failed: true });
  const { under } = briefOf(user('Go.'), times(4, () => edited('a.ts')).flat(), refused);
  assert.equal(under('How it ended').match(/Edited `a.ts`/g)?.length, 1);
  assert.match(under('How it ended'), /`b.ts` \(#10\), which failed, so the change was not made/);
});

test('the last remarks of an unfinished turn are kept, and those of a finished one are not', () => {
  const remark = `The first run broke while it fetched a module, so I will run it again and then log it. ${'More. '.repeat(9)}`;
  const work = [user('Ship it.'), agent(remark), ...ran('./ci'), agent('Checking.'), ...ran('./ci')];
  assert.match(briefOf(work).under('How it ended'), /#2, the agent, while at work:\n> The first run[\s\S]*> Checking/);
  assert.doesNotMatch(briefOf(work, agent('Shipped.')).brief, /The first run/);
});

test('a reply from before the latest request is not taken for its answer', () => {
  const { under } = briefOf(user('Add a header.'), agent('All done.'), user('Add a footer.'), edited('a.ts'));
  assert.match(under('How it ended'), /last words, from before the latest request:\n> All done/);
});

test('what the user answered since the latest request stands with the work in hand', () => {
  const answer = (text: string): Turn => ({ kind: 'answer', text: `Asked: Where?\nAnswered: ${text}` });
  const { under } = briefOf(user('Plan.'), answer('Board A'), agent('Done.'), user('File it.'), answer('Board B'));
  assert.match(under('Work in hand'), /File it[\s\S]*Board B/);
  assert.match(under('What the user said'), /Board A/);
});

test('words that report back or point back bring the reply that they follow, and a new request does not', () => {
  const asked = (reply: string, text: string) => fold(user('Go.'), agent(reply), user(text)).prompts[1].asked?.text;
  const restart = 'Restart the editor. After that the import can begin.';
  for (const text of ['session resumed.', 'done, continue', "ok, let's implement this"])
    assert.equal(asked(restart, text), restart, text);
  assert.equal(asked(restart, 'Mark the task as done in the tracker'), undefined);
  assert.equal(asked('Hello! How can I help you today?', 'write a page about pears'), undefined);
  assert.equal(asked('Shall I page it?', 'sécurise le formulaire ?'), undefined);
});

test('an answer by number finds its list a few replies back', () => {
  const list = `Three things are left to do, in the order of their worth to those who use the page every day:\n\n1. Cache the totals.\n2. Page the export.\n3. Drop the old route.`;
  const before = [user('What is left?'), agent(list), user('do 1'), agent('Cached.')];
  const task = fold(before, user('ok, do 3 next')).currentTask ?? '';
  assert.match(task, /Drop the old route\.\nAnswered: ok, do 3 next$/);
  assert.equal(fold(before, user('do 7 next')).prompts[2].asked, undefined);
  assert.equal(fold(before, user('test 2 is red')).prompts[2].asked, undefined);
});

test('an old plan and an old "yes" with its question outlast later chatter', () => {
  const plan = tool('Plan', {}, { plan: { status: 'approved', text: '# Export\n\n1. Add a cursor.' } });
  const { brief } = briefOf(
    user('Plan it.'),
    plan,
    agent('Shall I drop the old table?'),
    user('yes'),
    agent('Gone.'),
    chatter(300),
  );
  for (const kept of ['Add a cursor', 'drop the old table']) assert.ok(brief.includes(kept), kept);
});

test('a declaration counts as edited only if its code changed', () => {
  const changed = (old_string: string, new_string: string) =>
    fold(edited('a.go', { old_string, new_string })).declarations.map(({ added, edited }) => ({ added, edited }));
  const neighbour = '// Sum adds.\nfunc Sum() {';
  assert.deepEqual(changed(neighbour, `func Tax() {\n}\n\n${neighbour}`), [{ added: ['Tax'], edited: [] }]);
  const whole = 'func Sum() {\n}';
  assert.deepEqual(changed(whole, `${whole}\n\n// Tax taxes.\nfunc Tax() {\n}`), [{ added: ['Tax'], edited: [] }]);
  assert.deepEqual(changed('import {\n', 'import {\n\ttype Cart,\n\ttype Tally\n'), []);
  assert.deepEqual(changed('x', 'const (\r\n\tLimit = 3\r\n)\r\n'), [{ added: ['Limit'], edited: [] }]);
});

test("of a forge's commands only a few that look at the work are listed", () => {
  const looks = ['pr view 7', 'pr diff 7', 'run list', 'run view 9', 'pr checks 7'];
  const others = ['run rerun 9', 'project item-add 6', 'label list', 'api repos/a/b/pulls/7/comments -f body=x'];
  const { commandsThatWorked } = fold([...looks, ...others].flatMap((args) => ran(`gh ${args}`)));
  assert.deepEqual(
    commandsThatWorked.map(({ text }) => text),
    ['gh pr checks 7', 'gh run view 9', 'gh run list'],
  );
});

test('a cut leaves no scrap of a sentence and no announcement of what was cut, and keeps a verdict', () => {
  const filler = 'The lines were moved about a little. '.repeat(40);
  for (const end of ['\n', '\r\n']) {
    const review = [
      'It works like this:',
      `\`\`\`${end}${filler}${end}\`\`\``,
      filler,
      '## Verdict',
      'Reject.',
      filler,
    ];
    const kept = excerpt(review.join(end + end), 700, worthInReply);
    assert.match(kept, /Verdict\s+Reject\./);
    assert.doesNotMatch(kept, /works like this|[^.\s]\s*\[…/);
  }
  const request = condense(`${filler}Never force a push, e.g. to main. The page must:\n${filler}`, 500);
  assert.match(request, /^The lines.*little\. \[….*Never force a push, e\.g\. to main\. \[…[^\]]*\] +The lines[^:]*$/s);
});

test('bookkeeping and answered questions are no steps, and a patch is an edit to its files', () => {
  const { under } = briefOf(
    user('Go.'),
    tool('ask_user', { question: 'Where?' }),
    tool('patch', { text: 'raw' }, {}, { files: ['a.ts'] }),
    tool('Todo', {}, { todos: [{ text: 'Round cents', status: 'pending' }] })[0],
  );
  assert.deepEqual(under('How it ended').match(/^- .*/gm), ['- Edited `a.ts` (#4)']);
});

test('a plan that the agent gave as a reply is quoted once', () => {
  const plan = `# Export\n\n1. Add a cursor.\n${'2. Add the route and its test.\n'.repeat(5)}`.trim();
  const reply: Turn = { ...agent(`${plan}\n\nShall I begin?`), plan: { status: 'proposed', text: plan } };
  for (const after of [
    [],
    [user('yes')],
    [user('Name the route after the report that it is for, and add a header row.'), agent('Fine.')],
  ])
    assert.equal(briefOf(user('Plan it.'), reply, after).brief.match(/Add a cursor/g)?.length, 1);
});

test('work that moved to another checkout says so', () => {
  const ending = (file: string) => briefOf(user('Go.'), ran('cd /wt/tally && ls'), edited(file)).under('How it ended');
  assert.match(ending('/wt/tally/src/a.ts'), /last edit to code \(#4\) was in `\/wt\/tally`, outside/);
  assert.doesNotMatch(ending('/repo/src/a.ts'), /outside/);
});

test('a short remark that only led to the next call goes when its turn has ended', () => {
  const work = [
    user('Go.'),
    agent('The issue is the type annotation. Let me look at it:'),
    ...ran('ls'),
    agent('Next.'),
    ...ran('ls'),
  ];
  assert.match(briefOf(work).brief, /type annotation/);
  assert.doesNotMatch(briefOf(work, agent('All of it is in place. '.repeat(8))).brief, /type annotation/);
});

test('a short question in any script is quoted whole, and once', () => {
  const question = '案は二つあります。\r\n\r\n1. キャッシュを追加する\r\n2. ページングする\r\n\r\nどちらにしますか？';
  const { brief, under } = briefOf(user('速くして。'), agent(question), user('2でお願いします'));
  assert.match(under('Work in hand'), /案は二つあります。\n>\n> 1\.[\s\S]*2でお願いします/);
  assert.equal(brief.match(/どちらに/g)?.length, 1);
});
