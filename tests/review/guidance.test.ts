import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDisputed, resolutionsIn } from '../../tools/review/auto/implementer.ts';
import { readReview } from '../../tools/review/store/read.ts';
import { createDesk, FINDING } from './desk.ts';

test('the next step follows the claim, the feedback and the round limit', (t) => {
  const { developer, reviewer, fail, append } = createDesk(t, { maxRounds: 2 });
  developer('start');
  assert.match(reviewer('claim').next, /^rev has claimed/);
  const [id] = fail(FINDING);
  assert.match(developer('status').next, /"feedback"/);
  assert.doesNotMatch(developer('feedback').next, /"feedback"/);
  append('cart.js', '// more\n');
  developer('revision', '--resolve', id);
  assert.match(reviewer('fail', '--reopen', id).next, /"revision --force"/);
});

test('documentation that complete accepted does not make the pass stale', (t) => {
  const { developer, reviewer, append } = createDesk(t);
  developer('start');
  reviewer('pass');
  append('README.md', 'Totals count quantities.\n');
  assert.equal(developer('status').stale, true);
  developer('complete');
  assert.doesNotMatch(developer('export').markdown, /stale/);
  append('cart.js', '// later\n');
  assert.match(developer('export').markdown, /stale/);
});

test('a second start warns of edits that the round lacks, and of nothing that is the same', (t) => {
  const { sandbox, append } = createDesk(t);
  const start = () => sandbox.run('handoff-review', ['start', '--base', 'HEAD']).stderr;
  start();
  assert.doesNotMatch(start(), /warning/);
  append('cart.js', '// later\n');
  assert.match(start(), /Round 1 does not cover the edits/);
});

test("a review's id is not taken for the text of a note", (t) => {
  const { developer } = createDesk(t);
  const { id } = developer('start');
  developer.refused(2, /TEXT is missing/, 'note', id, '--scope', 'evidence');
});

test("each finding gets its own answer from the implementer's reply", (t) => {
  const { developer, fail, folderOf } = createDesk(t);
  const { id } = developer('start');
  const [first, second] = fail(FINDING, { ...FINDING, line: 2 });
  const { review } = readReview(folderOf(id));
  const notes = (reply: string) => resolutionsIn(review, reply).map(({ note }) => note);

  assert.deepEqual(notes(`1. **${first}:** \`total\` is fixed\r\n- [${second}] — --force is gone`), [
    '`total` is fixed',
    '--force is gone',
  ]);
  assert.deepEqual(notes(`${first}: I will look\n${second}=b\n${first}: a`), ['a', 'b']);
  const [unanswered] = resolutionsIn(review, `${first}:\n${second}: DISPUTED`);
  assert.equal(isDisputed(unanswered), false);
  assert.equal(isDisputed(resolutionsIn(review, `${first}: **DISPUTED** it holds`)[0]), true);
  assert.match(notes('I added the discount.')[0] ?? '', /no answer.*I added the discount\.$/);
  const token = `ghp_${'aB3x'.repeat(9)}`;
  assert.doesNotMatch(notes(`${first}: ${'x'.repeat(980)} ${token}`).join(), /ghp_aB3x/);
});

test('the feedback shows what a failing check printed', (t) => {
  const { developer, fail } = createDesk(t);
  developer('start', '--check', 'node -e "console.log(6 * 7); process.exit(1)"');
  fail(FINDING);
  assert.match(developer('feedback').message, /## Failing checks\n- FAILED: .*\n```text\n42\n```/);
});

test('a refusal names the setting or the field at fault', (t) => {
  createDesk(t, { reviewer: { harness: 'nope' } }).developer.refused(2, /reviewer\.harness is "nope"/, 'start');
  const { developer, reviewer } = createDesk(t);
  developer('start');
  const input = JSON.stringify([{ ...FINDING, actual: ' ' }]);
  assert.match(reviewer.expect(2, ['fail', '--findings', '-'], { input }).message, /actual.*(missing|required)/);
});
