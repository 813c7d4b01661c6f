import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { FINDING } from '../review/desk.ts';
import { NEEDS_BROWSER, openPage } from './browser.ts';
import { buttonOn, press, sees } from './browser-steps.ts';
import { createStage, eventually, MARKUP, SOURCE } from './stage.ts';

test('a review from start to close', NEEDS_BROWSER, async (t) => {
  const { url, fail, append, developer, reviewer } = await createStage(t, { maxRounds: 1 });
  const page = await openPage(t, url);
  await sees(page, 'No reviews yet');
  await press(page, 'New review');
  await page.getByLabel('Goal').fill('Count the items');
  await page.getByLabel('Acceptance criteria').fill('Totals are right');
  await page.getByLabel('Checks').fill('echo all well');
  await press(page, 'Start review');
  await sees(page, 'handoff review claim R-');
  await page.locator('summary', { hasText: 'echo all well' }).click();

  const [finding] = fail(FINDING);
  await sees(page, 'Needs revision');
  await page.getByRole('link', { name: 'cart.js:3' }).click();
  await page.reload();
  const note = page.getByRole('dialog').locator('tr', { hasText: 'The full price' });
  assert.match(await note.locator('xpath=preceding-sibling::tr[1]').innerText(), /item\.price \* item\.count/);
  await page.keyboard.press('Escape');
  await page.locator('summary', { hasText: 'Round 1' }).click();
  await sees(page, 'Report by rev');

  await press(page, 'Send feedback');
  assert.match(await page.getByRole('dialog').innerText(), new RegExp(finding));
  await press(page, 'Dismiss');
  await sees(page, 'Feedback sent');
  assert.ok(await page.getByText('Report by rev').isVisible(), 'an update leaves the round open');

  append('cart.js', '// discount\n');
  await press(page, 'Send revision');
  await page.getByLabel(`Your answer to ${finding}`).fill('Discounted now');
  await press(page, 'Open round 2');
  await sees(page, 'This cannot be done now');
  await page.getByLabel('Force one more round').check();
  await press(page, 'Open round 2');
  await sees(page, 'Addressed');
  assert.equal(developer('status').findings[0].resolution, 'Discounted now');

  reviewer('pass', '--notes', 'Sound.', '--verified', 'AC1=Summed two carts');
  await sees(page, 'Summed two carts');
  await press(page, 'Close');
  await press(page, 'Reopen');
  await press(page, 'Close');
  await buttonOn(page, 'Reopen').waitFor();
  assert.equal(developer('status').link, 'closed');
});

test('a continuation, with a retry before creation and none after it', NEEDS_BROWSER, async (t) => {
  const { url, sandbox, writeSession, sessions, post } = await createStage(t);
  writeSession(['Add a discount.', 'Half done.']);
  const page = await openPage(t, url, `#/handoffs/${SOURCE}`);
  await press(page, 'Continue');
  const prompt = page.getByLabel('The exact prompt');
  assert.equal(await prompt.isEditable(), false);
  assert.equal(await page.getByLabel('Model').inputValue(), 'model-one');
  await page.getByLabel('Supplement').fill('x'.repeat(4_001));
  await sees(page, '4,001 of 4,000');
  await page.getByLabel('Supplement').fill('Tests first.');
  await eventually(async () => (await prompt.inputValue()).endsWith('Tests first.\n'));

  await post('continuation/preview', { sessionId: SOURCE });
  await press(page, 'Create session');
  await press(page, 'New preview');
  await buttonOn(page, 'New preview').waitFor({ state: 'detached' });
  const obstacle = sandbox.write(path.join(sandbox.home, '.codex'), 'not a folder');
  await page.getByLabel('Harness', { exact: true }).selectOption('codex');
  await press(page, 'Create session');
  await sees(page, 'No session was created');
  fs.rmSync(obstacle);
  await press(page, 'Retry');
  await press(page, 'Copy');
  await sees(page, 'Copied');
  const created = sessions().find(({ harness }) => harness === 'codex');
  assert.equal(
    await page.evaluate('navigator.clipboard.readText()'),
    `cd ${sandbox.cwd} && codex resume ${created.id}`,
  );
  await page.getByRole('link', { name: 'View handoff' }).click();
  await sees(page, '1 step earlier');
  await sees(page, 'Tests first.');
  await page.getByRole('link', { name: `#1 of ${SOURCE.slice(0, 13)}` }).click();
  assert.match(await page.locator('.turn.wanted').innerText(), /Add a discount\.$/);

  await press(page, 'Continue');
  await prompt.waitFor();
  fs.renameSync(sandbox.root, `${sandbox.root}.away`);
  fs.writeFileSync(sandbox.root, 'not a folder');
  await press(page, 'Create session');
  await sees(page, 'The session was created, but not captured');
  const shown = await page.getByRole('dialog').innerText();
  assert.ok(shown.includes(sessions().find(({ id }) => id !== SOURCE && id !== created.id).id));
  assert.doesNotMatch(shown, /Retry/);
});

test('a transcript and a finding full of HTML are shown as text', NEEDS_BROWSER, async (t) => {
  const { url, sandbox, writeSession, developer, fail } = await createStage(t);
  writeSession([`${MARKUP} [link](javascript:void(0))`, MARKUP]);
  sandbox.write('<b>.js', `${MARKUP}\n`);
  developer('start', '--goal', MARKUP, '--criterion', MARKUP);
  fail({ severity: 'major', expected: MARKUP, actual: MARKUP, fix: MARKUP, file: '<b>.js', line: 1 });
  const page = await openPage(t, url);
  const showsOnlyText = async (selector: string) => {
    await page.locator(selector, { hasText: MARKUP }).first().waitFor();
    assert.equal(await page.locator('body :is(img, script, b, a:not([href^="#/"]))').count(), 0);
  };

  await showsOnlyText('.finding-body');
  await page.getByRole('link', { name: 'Changed files' }).click();
  await showsOnlyText('.diff .code');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Handoffs' }).click();
  await press(page, 'Capture');
  await showsOnlyText('.brief');
  await page.getByRole('link', { name: '#2', exact: true }).first().click();
  await showsOnlyText('.turn.wanted');
  assert.equal(await page.title(), 'Handoffs · Handoff Kit');
});

test('search and paging by keyboard at 800 px', NEEDS_BROWSER, async (t) => {
  const { url, sandbox, writeSession } = await createStage(t);
  writeSession(
    Array.from({ length: 200 }, (_, index) => (index === 76 ? `needle ${'x'.repeat(500)}` : `hay ${index}`)),
  );
  sandbox.run('handoff', ['build', SOURCE]);
  const page = await openPage(t, url, '#/handoffs', { viewport: { width: 800, height: 600 } });
  await page.getByRole('searchbox').pressSequentially('needle');
  await sees(page, '#77');
  // Past the session's row, to its line.
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  assert.match(await page.locator('.turn:focus').innerText(), /#77.*needle/s);
  assert.equal(await page.locator('.detail').evaluate((detail) => detail.scrollWidth - detail.clientWidth), 0);

  await buttonOn(page, 'Next page').focus();
  for (const next of ['Page 3 of 4', 'Page 4 of 4']) {
    await page.keyboard.press('Enter');
    await sees(page, next);
  }
  await page.reload();
  await sees(page, 'hay 199');
});

test('both languages and themes, the settings, and a server that has gone', NEEDS_BROWSER, async (t) => {
  const { url, get, stop } = await createStage(t);
  const page = await openPage(t, url, '#/reviews/R-00000000', { locale: 'zh-TW' });
  await sees(page, '找不到');
  await page.getByRole('link', { name: '設定' }).click();
  await page.getByLabel('代理工具').selectOption('codex');
  await page.getByLabel('模型').fill('two words');
  await press(page, '儲存');
  await sees(page, '選項不適用');
  await page.getByLabel('模型').fill('model-two');
  await press(page, '儲存');
  await sees(page, '已儲存');
  assert.deepEqual((await get('settings')).reviewer, { harness: 'codex', model: 'model-two' });

  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const light = await background();
  await page.getByLabel('外觀').selectOption('dark');
  await page.getByLabel('語言').selectOption('en');
  await sees(page, 'Extra instructions');
  await page.reload();
  assert.equal(await page.getByLabel('Model').inputValue(), 'model-two');
  assert.equal(await page.locator('html').getAttribute('lang'), 'en');
  assert.notEqual(await background(), light);

  await stop();
  await sees(page, 'The panel is not answering');
});
