import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { identifyProcess, processState } from '../../tools/lib/process/identity.ts';
import { FINDING } from '../review/desk.ts';
import { buttonOn, fieldOn, focusReaches, inBothLanguages, press, sees } from './browser-steps.ts';
import { createStage, eventually, SOURCE } from './stage.ts';

inBothLanguages('Cancel makes nothing, and what was typed is kept', async (t, words, open) => {
  const { url, sandbox, developer, fail, append, install, get } = await createStage(t, {
    reviewer: { harness: 'codex' },
  });
  const [pidFile, quick] = [path.join(sandbox.folder, 'pid'), path.join(sandbox.folder, 'quick')];
  sandbox.provide('sleep');
  install('slow', `[ -e ${quick} ] && exit 0; echo $$ > ${pidFile}; exec sleep 120`);
  const page = await open(url);
  const cancelDuringCheck = async (submit: string) => {
    for (const file of [pidFile, quick]) fs.rmSync(file, { force: true });
    await press(page, submit);
    const check = identifyProcess(await eventually(() => fs.existsSync(pidFile) && Number(fs.readFileSync(pidFile))));
    await press(page, words.cancel);
    await eventually(() => processState(check) !== 'running');
    fs.writeFileSync(quick, '');
  };

  await press(page, words.reviews.start);
  await fieldOn(page, words.reviews.goal).fill('Count the items');
  await fieldOn(page, words.reviews.checks).fill('slow');
  await fieldOn(page, words.route.harness).selectOption({ label: words.route.noReviewer });
  await cancelDuringCheck(words.start.submit);
  await page.reload();
  await press(page, words.reviews.start);
  assert.equal(await fieldOn(page, words.reviews.goal).inputValue(), 'Count the items');
  assert.deepEqual((await get('reviews')).reviews, []);
  await press(page, words.start.submit);
  await sees(page, words.reviews.statuses.awaiting_qa);
  assert.deepEqual([developer('status').reviewer, developer('status').checks[0].passed], [null, true]);

  await press(page, words.reviews.start);
  assert.equal(await fieldOn(page, words.reviews.goal).inputValue(), '');
  await fieldOn(page, words.reviews.criteria).fill('Another');
  await press(page, words.start.submit);
  await sees(page, words.quoted(words.start.isNew));
  assert.doesNotMatch(await page.getByRole('alert').innerText(), /--/);
  await page.keyboard.press('Escape');

  const [finding] = fail({ ...FINDING, severity: 'blocker' });
  append('cart.js', '// discount\n');
  await press(page, words.reviews.actions.revision);
  const answer = fieldOn(page, words.revision.answerTo(finding));
  await answer.fill('  ');
  await press(page, words.revision.submit(2));
  await sees(page, words.revision.unanswered);
  await answer.fill('Discounted now');
  await cancelDuringCheck(words.revision.submit(2));
  await press(page, words.reviews.actions.revision);
  assert.equal(await answer.inputValue(), 'Discounted now');
  assert.equal(developer('status').round, 1);
});

inBothLanguages('Settings keep both writers, and show a refusal in view', async (t, words, open) => {
  const { url, sandbox, get } = await createStage(t);
  const page = await open(url, '#/settings', { viewport: { width: 1366, height: 650 } });
  const language = await page.locator('html').getAttribute('lang');
  await fieldOn(page, words.settings.preset).fill('Mind the locks.');
  await page.locator('[data-key=lang]').selectOption(language === 'en' ? 'zh-Hant' : 'en');
  await page.locator('[data-key=lang]').selectOption(language);
  await fieldOn(page, words.settings.preset).focus();
  sandbox.run('handoff', ['config', 'set', 'reviewer.harness', 'codex']);
  await press(page, words.settings.save);
  await page.getByText(words.settings.saved, { exact: true }).waitFor();
  assert.deepEqual((await get('settings')).reviewer, { harness: 'codex', preset: 'Mind the locks.' });

  await fieldOn(page, words.route.model).fill('two words');
  await page.keyboard.press('Enter');
  const { y, height } = await page.getByRole('alert').boundingBox();
  assert.ok(y >= 0 && y + height <= 650, `the cause is at ${y}`);
  await press(page, words.drafts.discard);
  assert.equal(await fieldOn(page, words.route.model).inputValue(), '');
});

inBothLanguages('the focus stays somewhere useful at 800 px', async (t, words, open) => {
  const { url, developer, fail, writeSession } = await createStage(t);
  developer('start');
  fail(FINDING);
  writeSession(['Add a discount.', 'Half done.']);
  const page = await open(url, '#/reviews', { viewport: { width: 800, height: 600 } });
  await page.locator('.row').press('Enter');
  await focusReaches(page, '.detail');

  await buttonOn(page, words.reviews.actions.feedback).press('Enter');
  await sees(page, words.reviews.feedbackSent);
  await page.keyboard.press('Escape');
  await focusReaches(page, `[data-key="${words.reviews.actions.feedback}"]`);
  await page.getByRole('link', { name: words.changes.title }).press('Enter');
  await page.reload();
  await page.locator('.diff').waitFor();
  await page.keyboard.press('Escape');
  await focusReaches(page, '.detail');
  await page.locator('.back').press('Enter');
  await focusReaches(page, '.row');

  await page.goto(`${url}#/handoffs/${SOURCE}`);
  await buttonOn(page, words.handoffs.capture).press('Enter');
  await page.locator('.brief').waitFor();
  await focusReaches(page, '.detail');
});

inBothLanguages('a supplement and its route outlive Escape', async (t, words, open) => {
  const { url, writeSession } = await createStage(t);
  writeSession(['Add a discount.', 'Half done.']);
  const page = await open(url, `#/handoffs/${SOURCE}`);
  await press(page, words.handoffs.continue);
  await page.getByRole('dialog').getByLabel(words.route.harness).selectOption('codex');
  await fieldOn(page, words.route.model).fill('model-one');
  await fieldOn(page, words.continuation.supplement).fill('Tests first.');
  await page.keyboard.press('Escape');
  await press(page, words.handoffs.continue);
  await eventually(async () =>
    (await fieldOn(page, words.continuation.prompt).inputValue()).endsWith('Tests first.\n'),
  );
  const chosen = [words.route.harness, words.route.model].map((label) => fieldOn(page, label).inputValue());
  assert.deepEqual(await Promise.all(chosen), ['codex', 'model-one']);
});
