import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createTrack, QUOTA } from '../handoff/relay/track.ts';
import { buttonOn, fieldOn, inBothLanguages, press, sees } from './browser-steps.ts';
import { createStage, eventually, firstLine, SOURCE } from './stage.ts';

inBothLanguages('a lost answer and Retry make one session, whose command stays', async (t, words, open) => {
  const { url, writeSession, sessions } = await createStage(t);
  writeSession(['Add a discount.', 'Half done.']);
  const page = await open(url, `#/handoffs/${SOURCE}`);
  const loseAnswer = (route) => route.fetch({ timeout: 0 }).then(() => route.abort());
  await page.route('**/api/continuation/start', loseAnswer, { times: 1 });
  await press(page, words.handoffs.continue);
  await fieldOn(page, words.route.effort).selectOption('high');
  await press(page, words.continuation.submit);
  await press(page, words.retry);
  const command = await page.locator('dialog .command code').innerText();
  const [created, ...others] = sessions().filter(({ id }) => id !== SOURCE);
  assert.deepEqual(others, []);
  assert.ok(command.includes(created.id) && command.includes('high'), command);

  await press(page, words.done);
  await page.reload();
  await sees(page, command);
  await page.locator('.chain').getByRole('link').click();
  await page.locator('.resume', { hasText: command }).waitFor();
});

inBothLanguages('a session whose folder is gone goes on in the folder that is chosen', async (t, words, open) => {
  const { url, sandbox, writeLog, sessions } = await createStage(t);
  const [gone, moved] = ['old/billing', 'new/billing'].map((name) => path.join(sandbox.folder, name));
  fs.mkdirSync(moved, { recursive: true });
  writeLog(SOURCE, (log) => [log.user('Add a discount.'), log.say('Half done.')], { cwd: gone });
  writeLog('neighbour', (log) => log.user('Hi'), { cwd: moved });
  const page = await open(url, `#/handoffs/${SOURCE}`);
  await sees(page, words.resume.ways.folderGone);
  await press(page, words.handoffs.continue);
  await sees(page, words.workplace.gone);
  assert.equal(await buttonOn(page, words.continuation.submit).count(), 0);
  await press(page, words.workplace.use);
  await sees(page, words.workplace.missing);
  await fieldOn(page, words.workplace.question).fill(gone);
  await press(page, words.workplace.use);
  await sees(page, `${gone} is not a folder.`);

  await press(page, sandbox.cwd);
  await press(page, words.workplace.use);
  const prompt = page.getByLabel(words.continuation.prompt);
  assert.match(await prompt.inputValue(), /cart\.js/);
  await fieldOn(page, words.continuation.supplement).fill('Tests first.');
  await press(page, words.workplace.change);
  await press(page, moved);
  await press(page, words.workplace.use);
  await eventually(async () => (await prompt.inputValue()).endsWith('Tests first.\n'));
  assert.doesNotMatch(await prompt.inputValue(), /cart\.js/);
  await press(page, words.continuation.submit);
  await buttonOn(page, words.done).waitFor();
  assert.equal(sessions().find(({ title }) => title.startsWith('Continuation')).cwd, moved);
});

inBothLanguages('a harness that cannot be launched gets a message to paste', async (t, words, open) => {
  const { url, sandbox, writeSession, sessions } = await createStage(t);
  writeSession(['Add a discount.', 'Half done.']);
  const page = await open(url, `#/handoffs/${SOURCE}`);
  await press(page, words.handoffs.continue);
  await fieldOn(page, words.route.harness).selectOption('cursor');
  assert.equal(await fieldOn(page, words.route.model).isDisabled(), true);
  await fieldOn(page, words.continuation.supplement).fill('Tests first.');
  const prompt = page.getByLabel(words.continuation.prompt);
  const shown = await eventually(() => prompt.inputValue().then((text) => text.endsWith('Tests first.\n') && text));
  await press(page, words.continuation.submit);

  const dialog = page.getByRole('dialog');
  await dialog.getByText(`Open ${sandbox.cwd} in Cursor`).waitFor();
  await dialog.getByText(words.continuation.pasteHint).waitFor();
  assert.equal(await dialog.getByRole('link').count(), 0);
  await dialog.getByRole('button', { name: words.copy }).click();
  await sees(page, words.copied);
  const message: string = await page.evaluate('navigator.clipboard.readText()');
  const [file] = /\/\S+\.md/.exec(message);
  assert.equal(fs.readFileSync(file, 'utf8'), shown);
  assert.equal(sessions().length, 1);

  await press(page, words.done);
  await page.reload();
  await sees(page, message);
});

inBothLanguages('a chain that branches is drawn whole from any of its handoffs', async (t, words, open) => {
  const { url, sandbox, writeLog } = await createStage(t);
  writeLog('root', (log) => log.user('Add a discount.'));
  const continuations = { left: 'root', deep: 'left', right: 'root' };
  for (const [day, [id, source]] of Object.entries(continuations).entries()) {
    const prompt = sandbox.run('handoff', ['continue', source]).stdout;
    writeLog(id, (log) => [log.user(prompt), log.say('On it.')], { at: `2025-04-0${day + 1}T12:00:00Z` });
    sandbox.run('handoff', ['build', id]);
    sandbox.run('handoff', ['retitle', id, id]);
  }
  const page = await open(url, '#/handoffs/deep');
  await page.locator('.chain').first().waitFor();
  const branches = await page.locator('.branch').all();
  const titles = await Promise.all(branches.map((branch) => branch.locator('.clipped').allInnerTexts()));
  assert.deepEqual(titles, [['left', 'deep'], ['right']]);
  assert.deepEqual(await page.locator('.step .meta > :last-child').allInnerTexts(), [
    words.chain.distance(-2),
    words.chain.distance(-1),
    words.chain.thisOne,
    words.relay.otherBranch,
  ]);
});

inBothLanguages("a relay's legs are drawn, and follow it while it runs", async (t, words, open) => {
  t.after(() => panel.child.kill() && panel.ended);
  const track = createTrack(t, { write: { 'rate.js': '1' }, error: QUOTA }, { say: 'The helper is in.', holds: true });
  const panel = track.start('handoff-panel', ['--port', '0', '--no-open']);
  const relay = await track.heldAt(1, 'a,b');
  const page = await open(new URL(await firstLine(panel)), `#/handoffs/${track.status().legs[0].handoff}`);
  const leg = (index: number, text: string) => page.locator('.legs > li').nth(index).getByText(text).waitFor();
  await leg(0, words.relay.outcomes.quota);
  await leg(0, words.relay.changed(1));
  await leg(1, words.relay.reasons.limit);
  await leg(1, words.relay.atWork);

  track.release();
  await relay.ended;
  await leg(1, words.relay.outcomes.finished);
  await page.getByRole('link', { name: words.relay.leg(2) }).click();
  await page.locator('.legs [aria-current]', { hasText: words.relay.leg(2) }).waitFor();
  assert.equal(await page.locator('.chain').count(), 1);
});
