import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { buttonOn, fieldOn, inBothLanguages, press, sees } from './browser-steps.ts';
import { createStage, eventually, MARKUP, SOURCE } from './stage.ts';

const REPLY = `## Summary
The **changelog** is updated, as [the guide](https://example.com/guide) says for issue #2. ${MARKUP}

1. Run \`make\`
   - twice

| File | Lines |
|---|---|
| a.md | 3 |`;

const textsOf = (page: Page, selector: string) => page.locator(selector).filter({ visible: true }).allInnerTexts();
const lists = (page: Page, ...titles: string[]) =>
  eventually(async () => String(await textsOf(page, '.row:not(.found-line) .row-title')) === String(titles));

inBothLanguages('a first visit finds a session that was never captured, and reads it', async (t, words, open) => {
  const { url, sandbox, writeLog } = await createStage(t);
  for (let other = 1; other <= 15; other++) writeLog(`other-${other}`, (log) => log.user(`Mend bug ${other}.`));
  const script = (log) => {
    log.user('Prepare the **release**.');
    log.tool('Edit', { file_path: 'a.js', old_string: 'one\nlet n = 1;', new_string: 'one\nlet n = 2;' });
    log.bash('make', 0, 'first line\nsecond line');
    log.say(REPLY);
  };
  writeLog(SOURCE, script, { at: '2025-01-01T12:00:00Z' });
  const page = await open(url);
  await sees(page, words.handoffs.uncaptured);
  await page.getByRole('searchbox').fill('changelogs');
  await lists(page, 'Prepare the **release**.');
  assert.deepEqual(await textsOf(page, '.found-line mark'), ['changelog']);
  await page.locator('.found-line', { hasText: `#6 ${words.finding.speakers.agent}` }).click();

  await page.locator('.turn.wanted').waitFor();
  const drawn = await textsOf(page, '.wanted .reply :is(h4, strong, ol code, ol ul, td)');
  assert.deepEqual(drawn, ['Summary', 'changelog', 'make', 'twice', 'a.md', '3']);
  await sees(page, `the guide (https://example.com/guide) says for issue #2. ${MARKUP}`);
  assert.equal(await page.locator('.turn-body :is(a, img, script, b)').count(), 0);
  assert.deepEqual(await textsOf(page, '.turn.user .said'), ['Prepare the **release**.']);
  assert.deepEqual(await textsOf(page, '.diff :is(.removed, .added)'), ['let n = 1;', 'let n = 2;']);
  assert.equal(await page.getByText('second line').isVisible(), false);
  await page.locator('summary', { hasText: words.reading.lines(2, false) }).click();
  await sees(page, 'second line');
  assert.match(await page.locator('.resume code').innerText(), new RegExp(`^cd ${sandbox.cwd} && claude .*${SOURCE}`));
  assert.deepEqual(sandbox.run('handoff', ['list', '--json']).json(), []);

  await press(page, words.handoffs.capture);
  await page.getByRole('link', { name: words.brief, exact: true }).click();
  await page.locator('.brief .reply table').waitFor();
  await page.locator('.brief blockquote', { hasText: 'Prepare the **release**.' }).waitFor();
  writeLog(SOURCE, (log) => [script(log), log.user('Now the tarball.')], { at: '2999-01-01T00:00:00Z' });
  await page.reload();
  await page.getByRole('searchbox').fill('tarball');
  await page.locator('.found-line', { hasText: 'tarball' }).click();
  await page.locator('.turn.wanted', { hasText: 'Now the tarball.' }).waitFor();
  assert.deepEqual(await textsOf(page, '.tabs [aria-current]'), [words.reading.newTurns]);
});

inBothLanguages('rows name their project, and filters narrow the list and a search', async (t, words, open) => {
  const { url, sandbox, writeLog } = await createStage(t);
  const billing = path.join(sandbox.folder, 'billing');
  writeLog('a', (log) => log.user('Round the tax'), { at: '2025-03-03T12:00:00Z' });
  writeLog('b', (log) => log.user('Round the invoice'), { cwd: billing, at: '2025-03-02T12:00:00Z' });
  writeLog('c', (log) => log.user('Mail the invoice'), { cwd: billing, at: '2025-03-01T12:00:00Z' });
  const piped = { session: 'd', harness: 'aider', role: 'user', text: 'Piped', ts: '2025-02-01T12:00:00Z' };
  sandbox.run('handoff', ['build', '--harness', 'aider', '--source', sandbox.write('d.jsonl', JSON.stringify(piped))]);
  const page = await open(url, '#/handoffs', { timezoneId: 'UTC' });
  await lists(page, 'Round the tax', 'Piped');
  await fieldOn(page, words.finding.harness).selectOption('aider');
  await page.locator('.row', { hasText: 'Piped' }).click();
  await sees(page, words.resume.ways.sessionGone);
  assert.equal(await page.locator('.resume code').innerText(), 'handoff continue d');
  await lists(page, 'Piped');

  await fieldOn(page, words.finding.harness).selectOption('');
  await page.getByLabel(words.handoffs.everywhere).check();
  await page.locator('.row', { hasText: 'Mail the invoice' }).getByText('billing').waitFor();
  await fieldOn(page, words.finding.project).selectOption('billing');
  await lists(page, 'Round the invoice', 'Mail the invoice');
  await fieldOn(page, words.finding.to).fill('2025-03-01');
  await lists(page, 'Mail the invoice');
  await fieldOn(page, words.finding.to).fill('');
  await page.getByRole('searchbox').fill('rounding');
  await lists(page, 'Round the invoice');
  await fieldOn(page, words.finding.from).fill('2025-03-03');
  await page.getByRole('link', { name: words.finding.clear }).click();
  await page.locator('.row', { hasText: 'Round the tax' }).first().waitFor();
});

inBothLanguages('the filter, the place and the words outlast a jump, Back and a reload', async (t, words, open) => {
  const { url, sandbox, writeSession } = await createStage(t);
  writeSession(Array.from({ length: 300 }, (_, index) => `hay ${index + 1}`));
  sandbox.run('handoff', ['build', SOURCE]);
  const page = await open(url, `#/handoffs/${SOURCE}?view=timeline`);
  const scrollTop = () => page.locator('.detail').evaluate((detail) => detail.scrollTop);
  const isAt = async (pageNumber: number, top: number) => {
    await sees(page, words.timeline.page(pageNumber, 3));
    await eventually(async () => Math.abs((await scrollTop()) - top) <= 1);
    const kept = [page.getByRole('searchbox'), fieldOn(page, words.timeline.filter)];
    assert.deepEqual(await Promise.all(kept.map((control) => control.inputValue())), ['hay', 'USER']);
  };
  await page.getByRole('searchbox').fill('hay');
  await page.locator('.found-line').first().waitFor();
  await fieldOn(page, words.timeline.filter).selectOption('USER');
  await sees(page, words.timeline.page(1, 3));
  await press(page, words.timeline.next);
  await sees(page, 'hay 101');
  await page.locator('.detail').evaluate((detail) => detail.scrollTo(0, 900));

  await fieldOn(page, words.timeline.jump).fill('250');
  await page.keyboard.press('Enter');
  await page.locator('.turn.wanted', { hasText: 'hay 250' }).waitFor();
  assert.equal(await page.locator('.turn.agent').count(), 1, 'only the turn that was asked for is an exception');
  await isAt(3, await scrollTop());
  await page.goBack();
  await isAt(2, 900);
  await page.reload();
  await isAt(2, 900);

  await fieldOn(page, words.timeline.filter).selectOption('');
  await sees(page, words.timeline.page(3, 6));
});

inBothLanguages('a changed byte is marked in the list and in a search, and repaired', async (t, words, open) => {
  const { url, sandbox, writeSession, damage } = await createStage(t);
  writeSession(['Add a discount.', 'Half done.'], 'aaaa');
  const gone = writeSession(['Add a voucher.', 'Begun.', 'Go on.', 'Ended.'], 'bbbb');
  for (const id of ['aaaa', 'bbbb']) sandbox.run('handoff', ['build', id]);
  const page = await open(url, '#/handoffs/aaaa');
  await sees(page, words.proof.sealed);
  damage('aaaa', 'HANDOFF.md', 'discount');
  damage('bbbb', 'timeline.jsonl', 'Begun');
  fs.rmSync(gone);
  await page.reload();
  const rowOf = (title: string) => page.locator('.conversation:visible', { hasText: title });
  for (const title of ['discount', 'voucher']) await rowOf(title).getByText(words.damage.damaged).waitFor();
  assert.equal(await page.locator('.captured').count(), 0);

  await sees(page, words.damage.isDamaged);
  await page.locator('.detail').getByRole('button', { name: words.damage.repair }).click();
  await sees(page, words.damage.outcomes.repaired);
  await press(page, words.dismiss);
  await sees(page, words.proof.sealed);

  await page.getByRole('searchbox').fill('ended');
  await rowOf('Ended.').getByText(words.damage.damaged).waitFor();
  await rowOf('Ended.').getByRole('button', { name: words.damage.repair }).click();
  await sees(page, words.damage.outcomes.salvaged);
  await press(page, words.dismiss);
  await rowOf('Ended.').getByText(words.damage.incomplete).waitFor();
  assert.equal(await buttonOn(page, words.damage.repair).count(), 0);
});

inBothLanguages('a todo\'s "#3" is text, and an inherited todo is said not to count', async (t, words, open) => {
  const { url, sandbox, writeLog } = await createStage(t);
  writeLog('first', (log) => [
    log.user('Close them.'),
    log.say('Yes.'),
    log.user('Go.'),
    log.todos(['Fix issue #3', 'pending']),
  ]);
  const prompt = sandbox.run('handoff', ['continue', 'first']).stdout;
  writeLog('second', (log) => [log.user(prompt), log.edit('cart.js'), log.bash('npm test'), log.say('Done.')]);
  sandbox.run('handoff', ['build', 'second']);

  const page = await open(url, '#/handoffs/first');
  for (const area of ['.proof', '.brief']) {
    const todo = page.locator(`${area} li`, { hasText: 'Fix issue #3' });
    await todo.waitFor();
    assert.deepEqual(await todo.getByRole('link').allInnerTexts(), ['#4']);
  }
  await page.locator('.chain').getByRole('link').click();
  await sees(page, words.proof.gatePassed);
  const card = await page.locator('.proof').innerText();
  assert.ok(card.includes(`${words.uncounted.inherited(1)}\n`) && card.includes('Fix issue #3'), card);
  assert.ok(!card.includes(words.proof.gateHint), card);
});
