import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { FINDING } from '../review/desk.ts';
import { commitFiles } from '../support/repository.ts';
import { buttonOn, fieldOn, focusReaches, inBothLanguages, press, sees } from './browser-steps.ts';
import { createStage, eventually } from './stage.ts';

const numbered = (lines: number) => Array.from({ length: lines }, (_, index) => `let v${index + 1} = 0;\n`).join('');
const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();

inBothLanguages('a person reviews three rounds in the page', async (t, words, open) => {
  const { url, developer, reviewer, append } = await createStage(t, { maxRounds: 2 });
  const { reviewing } = words;
  const { id } = developer('start', '--criterion', 'Totals are right');
  reviewer('claim');
  const page = await open(url, `#/reviews/${id}?changes=all`);
  const claim = async () => {
    await press(page, reviewing.claim);
    assert.equal(await fieldOn(page, reviewing.name).inputValue(), 'Ada');
    await press(page, reviewing.claimSubmit);
    await buttonOn(page, reviewing.pass).waitFor();
  };
  const revise = (...options: string[]) => {
    append('cart.js', '// more\n');
    developer('revision', ...options);
  };

  await press(page, reviewing.onLine(2));
  await fieldOn(page, reviewing.name).fill('dev');
  await fieldOn(page, reviewing.takeOver).check();
  await press(page, reviewing.claimSubmit);
  await sees(page, words.reasons.own_change);
  assert.equal(developer('status').claim.reviewer, 'rev');
  await fieldOn(page, reviewing.name).fill('Ada');
  await press(page, reviewing.claimSubmit);
  await focusReaches(page, '.composer textarea');
  await page.keyboard.type('No discount');
  await buttonOn(page, reviewing.onLine(4)).click({ modifiers: ['Shift'] });
  await fieldOn(page, reviewing.criterion).selectOption('AC1');
  await press(page, reviewing.add);
  await focusReaches(page, '.number > button');

  await press(page, reviewing.onRemovedLine(3));
  assert.equal(await fieldOn(page, reviewing.issue).inputValue(), '');
  await fieldOn(page, reviewing.issue).fill('This read better');
  await fieldOn(page, reviewing.severity).selectOption('nit');
  await press(page, reviewing.add);
  await page.reload();
  await page.locator('.diff .unsent').first().waitFor();
  await press(page, reviewing.pass);
  await sees(page, reviewing.blockedByFindings(2));
  await page.keyboard.press('Escape');
  await press(page, reviewing.fail(2));
  await press(page, reviewing.failRound(1));
  await sees(page, words.reviews.statuses.needs_revision);
  const [major, nit] = developer('status').findings;
  assert.deepEqual([major.origin, major.criterion], ['Ada', 'AC1']);
  assert.match(major.rendered, /cart\.js:2-4 \(major\) — No discount$/);
  assert.deepEqual([nit.line, nit.evidence], [3, '-   for (const item of items) sum += item.price;']);

  assert.equal(await buttonOn(page, reviewing.waive).count(), 1);
  await press(page, reviewing.waive);
  await fieldOn(page, reviewing.waiver).fill('A matter of taste');
  await press(page, reviewing.waive);
  await sees(page, words.findings.statuses.waived);

  revise('--resolve', `${major.id}=First try`);
  await claim();
  await press(page, reviewing.fail(0));
  await press(page, reviewing.failRound(2));
  await sees(page, reviewing.noFindings);
  await fieldOn(page, reviewing.reopen).check();
  await fieldOn(page, words.reviews.notes).fill('Still the full price');
  await press(page, reviewing.failRound(2));
  await sees(page, words.reviews.atLimit(2));

  revise('--resolve', `${major.id}=Second try`, '--force');
  await sees(page, words.reviews.roundPast(3, 2));
  await claim();
  await press(page, reviewing.pass);
  await press(page, reviewing.passRound(3));
  await sees(page, reviewing.noEvidence('AC1'));
  await page.keyboard.type('a = b for two carts');
  await fieldOn(page, words.reviews.notes).fill('Sound.');
  await press(page, reviewing.passRound(3));
  await buttonOn(page, words.reviews.actions.complete).waitFor();
  const { verdict } = developer('status');
  assert.deepEqual([verdict.reviewer, verdict.criteriaVerified[0].evidence], ['Ada', 'a = b for two carts']);
  const { raised, answered, reopened, verified, waived } = words.findings.steps;
  assert.deepEqual(await texts(page, '.exchange :is(strong, .said)'), [
    ...[raised('Ada'), answered('dev'), 'First try', reopened('Ada'), 'Still the full price'],
    ...[answered('dev'), 'Second try', verified('Ada')],
    ...[raised('Ada'), waived('Ada'), 'A matter of taste'],
  ]);

  append('README.md', 'Discounts.\n');
  await page.reload();
  await sees(page, words.edits.documentation);
  assert.equal(await page.getByText(words.reviews.stale).count(), 0);
  append('cart.js', '// late\n');
  await page.reload();
  await sees(page, words.reviews.stale);
});

inBothLanguages('the diff: colours, context, marks and a kept place', async (t, words, open) => {
  const { url, sandbox, developer, fail, append } = await createStage(t);
  commitFiles(sandbox, { 'long.js': numbered(100), 'ends.txt': 'one\ntwo\n' });
  sandbox.write('long.js', numbered(100).replace('v50 = 0', 'v50 = "half"'));
  sandbox.write('ends.txt', 'one\r\ntwo');
  sandbox.write('.env.example', 'PORT=3000\n');
  sandbox.write('new.js', numbered(200));
  const { id } = developer('start');
  append('cart.js', '// late\n');
  const page = await open(url, `#/reviews/${id}?changes=all`, { viewport: { width: 800, height: 600 } });
  const file = (name: string) => page.locator('.diff-file', { has: page.locator('summary', { hasText: name }) });
  const long = file('long.js');
  await page.getByRole('dialog').getByText(words.edits.afterSnapshot(1)).waitFor();
  await sees(page, 'PORT=3000');
  assert.deepEqual(await long.locator('.changed').allTextContents(), ['0', '"half"']);
  assert.deepEqual(await long.locator('.added :is(.keyword, .string)').allTextContents(), ['let', '"half"']);
  assert.deepEqual(await texts(page, '.line-end'), ['LF', 'LF', 'CRLF', words.diff.endings.none]);

  await long.getByRole('button', { name: words.changes.linesAbove(20) }).click();
  await long.getByRole('button', { name: words.changes.allLines(26) }).click();
  await long.getByRole('button', { name: words.changes.linesBelow(20) }).click();
  await long.getByRole('button', { name: words.changes.allLines(27) }).click();
  await long.getByText('v100').waitFor();
  assert.equal(await long.locator('tr').count(), 101);

  await fieldOn(page, words.changes.layout).selectOption('sideBySide');
  const cells = await long.locator('tr', { hasText: 'half' }).locator('td').allTextContents();
  assert.deepEqual(cells, ['50', 'let v50 = 0;', '50', 'let v50 = "half";']);
  await file('ends.txt').getByLabel(words.changes.viewed).check();
  await sees(page, words.changes.viewedOf(1, 4));

  await page.locator('nav .file', { hasText: 'new.js' }).click();
  const line = file('new.js').locator('tr', { hasText: 'v120 ' });
  await line.evaluate((row) => row.scrollIntoView({ block: 'center' }));
  const { y } = await line.boundingBox();
  const ids = fail(FINDING, { ...FINDING, file: 'long.js', line: 2 });
  await page.locator('.diff [data-finding]').nth(1).waitFor();
  await page.getByRole('dialog').getByText(words.reviews.stale).waitFor();
  assert.ok(Math.abs((await line.boundingBox()).y - y) <= 2, 'the line has not moved');
  assert.equal(await long.locator('tr[data-key]').count(), 100);

  await page.reload();
  await sees(page, words.changes.viewedOf(1, 5));
  await eventually(() => page.locator('.diffs').evaluate(({ scrollTop }) => scrollTop > 1_000));
  sandbox.write('ends.txt', 'three\n');
  developer('revision', ...ids.flatMap((finding) => ['--resolve', finding]));
  await sees(page, words.changes.viewedOf(0, 5));
});

inBothLanguages('a refused check reads well, and rows name their repository', async (t, words, open) => {
  const { url, sandbox, developer } = await createStage(t);
  developer('start', '--check', 'git push --force origin main');
  const page = await open(url);
  const row = page.locator('.fold', { hasText: words.checks.notRun }).first();
  assert.ok((await row.locator('summary').boundingBox()).height < 70);
  assert.match(await row.locator('.command').first().innerText(), /^handoff runtime authorize .*--force/);
  await sees(page, words.checks.onceApproved);

  await fieldOn(page, words.reviews.everywhere).check();
  await page.reload();
  await page.locator('.row').getByTitle(sandbox.cwd).waitFor();
});
