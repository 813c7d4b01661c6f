import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, type TestContext, test } from 'node:test';
import { chromium } from 'playwright-core';
import { runProcessSync } from '../../tools/lib/process/run-sync.ts';
import { sessionNamedIn } from '../../tools/plugins/dsh/opened-session.ts';
import { findSystemProgram, repositoryRoot } from '../support/sandbox.ts';
import { readStoredSessions } from '../support/stored-sessions.ts';
import { startWeb, type Web } from './rig/dsh-web.ts';
import { installFolder } from './rig/install.ts';
import type { Step } from './rig/mock-model.ts';
import { until } from './rig/server.ts';
import { createStage, type Stage, subjects } from './rig/stage.ts';

const PASS = { text: JSON.stringify({ verdict: 'pass', notes: 'All is well.' }) };
const FINDING = { severity: 'major', expected: 'A rate of 19', actual: 'A rate of 91', file: 'tax.js' };
const FAIL = { text: JSON.stringify({ verdict: 'fail', findings: [FINDING] }) };
const browserPath = findSystemProgram('chromium');

const answerFinding: Step = ({ text }) => ({ text: `${/F-[0-9a-f]{8}/.exec(text)}: swapped the digits` });

function managePlugins({ sandbox }: Stage, ...args: string[]) {
  const run = runProcessSync(['dsh', 'plugin', '--profile', 'web', ...args], { surroundings: sandbox.surroundings });
  assert.equal(run.exitCode, 0, run.stdout + run.stderr);
}

function noticeIn(web: Web, sessionId: string, wanted: RegExp) {
  return until(async () => wanted.test(JSON.stringify(await web.events(sessionId, 'command/done'))));
}

for (const subject of subjects.filter(({ harness }) => harness.name === 'dsh')) {
  const { calls } = subject.recipe;

  /** The bundle installed as a user does it, and a session that has made a change. */
  async function setUp(t: TestContext, settings: Record<string, string> = {}) {
    const stage = await createStage(t, subject, { permissive: true });
    const { binFolder, cwd } = stage.sandbox;
    fs.symlinkSync(path.join(installFolder, 'dsh/node_modules/.bin/pnpm'), path.join(binFolder, 'pnpm'));
    managePlugins(stage, 'add', repositoryRoot);
    for (const setting of Object.entries(settings)) await stage.kit('handoff', ['config', 'set', ...setting]);
    const web = await startWeb(t, stage);
    const implementer = await web.newSession();
    const write = (content: string) => ({ calls: [calls.write(path.join(cwd, 'tax.js'), content)] });
    stage.model.script(write('export const rate = 91;\n'), { text: 'Added.' });
    await web.say(implementer, 'Add the tax rate. Leave the public API alone.');

    const type = async (line: string, sessionId = implementer, host = web) => {
      const result = await host.command(sessionId, line);
      assert.equal(result?.kind, 'success', result?.text);
      return result.text;
    };
    const review = async () => JSON.parse((await stage.kit('handoff-review', ['status', '--json'])).stdout);
    return { stage, web, implementer, write, type, review };
  }

  describe('the dsh bundle', () => {
    test('by hand: a read-only reviewer fails the change, the findings go back, and the revision passes', async (t) => {
      const { stage, web, implementer, write, type, review } = await setUp(t);
      stage.model.script(write('spoiled'), { calls: [calls.shell('touch by-shell')] }, FAIL);

      const reviewer = sessionNamedIn(await type('/handoff-review -- status codes')) ?? '';
      await noticeIn(web, implementer, /Round 1 failed/);
      assert.match(stage.lastRequest().text, /Leave the public API alone.*status codes.*rate = 91/s);
      assert.equal(stage.sandbox.git(['status', '--porcelain']), '?? tax.js');
      assert.match(fs.readFileSync(path.join(stage.sandbox.cwd, 'tax.js'), 'utf8'), /91/);
      assert.equal((await web.events(implementer, 'turn/start')).length, 1, 'The notice woke the implementer.');
      assert.match((await web.command(reviewer, '/handoff-review'))?.text ?? '', /review of a review/);
      assert.match((await web.command(implementer, '/handoff-review revision'))?.text ?? '', /No new changes/);

      stage.model.script(write('export const rate = 19;\n'), answerFinding, PASS);
      await type('/handoff-review feedback', reviewer);
      await until(async () => (await type('/handoff-review status')).includes('revision sends the new changes'));
      assert.equal(sessionNamedIn(await type('/handoff-review revision')), reviewer);
      await noticeIn(web, implementer, /Round 2 passed/);

      const { status, findings } = await review();
      assert.deepEqual([status, findings[0].resolution], ['awaiting_documentation', 'swapped the digits']);
      assert.match((await web.events(reviewer, 'session/title')).at(-1).title, /^Review: Add the tax.*\(round 2\)$/);
      assert.match(await type('/handoff-review close'), /\(closed\)/);
      assert.doesNotMatch(await type('/handoff-review reopen'), /\(closed\)/);
    });

    test('with autoContinue it loops until maxRounds, and a forced round runs to its end', async (t) => {
      const { stage, web, implementer, write, type } = await setUp(t, { autoContinue: 'true', maxRounds: '2' });
      stage.model.script(FAIL, write('export const rate = 90;\n'), answerFinding, FAIL, PASS);

      await type('/handoff-review');
      await noticeIn(web, implementer, /no pass after 2 rounds/);
      assert.equal((await web.events(implementer, 'turn/start')).length, 2);

      stage.sandbox.write('tax.js', 'export const rate = 19;\n');
      assert.equal((await web.command(implementer, '/handoff-review revision'))?.kind, 'error');
      await type('/handoff-review revision --force');
      await noticeIn(web, implementer, /passed in round 3/);

      await web.stop();
      assert.match(
        await type('/handoff-review status', implementer, await startWeb(t, stage)),
        /round 3 \(forced past the limit of 2\)/,
      );
    });

    test('a round that a restart cut off is picked up, in the same session and still read-only', async (t) => {
      const { stage, web, implementer, write, type, review } = await setUp(t);
      stage.model.script({ calls: [calls.shell('sleep 60')] });
      const reviewer = sessionNamedIn(await type('/handoff-review')) ?? '';
      await until(async () => (await web.events(reviewer, 'tool/call')).length > 0);
      await web.stop();

      stage.model.script(write('spoiled'), PASS);
      const restarted = await startWeb(t, stage);
      await noticeIn(restarted, implementer, /Round 1 passed/);

      assert.match(stage.lastRequest().text, /sleep 60.*read-only, so it cannot use "write"/s);
      assert.deepEqual([(await review()).stale, (await restarted.events(reviewer, 'turn/start')).length], [false, 2]);
    });

    test('/handoff-continue opens a titled session with the handoff and the note; removal takes it away', async (t) => {
      const { stage, web, implementer, type } = await setUp(t);

      const next = sessionNamedIn(await type('/handoff-continue Mind the cents.')) ?? '';
      await until(async () => (await web.events(next, 'turn/end')).length > 0);

      assert.match(stage.lastRequest().text, /Leave the public API alone.*## User supplement.*Mind the cents/s);
      await web.stop();
      const sessions = await readStoredSessions('dsh', stage.sandbox.surroundings);
      assert.match(sessions.find(({ id }) => id === next)?.title ?? '', /^Continuation: /);
      managePlugins(stage, 'remove', 'handoff-kit');
      assert.equal(await (await startWeb(t, stage)).command(implementer, '/handoff-continue'), undefined);
    });

    const needsBrowser = { skip: !browserPath && 'chromium is not installed' };
    test("the composer's buttons run the commands and show the new session", needsBrowser, async (t) => {
      const { stage, web } = await setUp(t);
      const browser = await chromium.launch({ executablePath: browserPath });
      t.after(() => browser.close());
      const page = await browser.newPage({ locale: 'en-US' });
      await page.goto(web.url);
      const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
      await click('Continue');
      await page.getByText('A title').first().click();

      stage.model.script({ text: 'Carrying on.' }, FAIL);
      await click('Continue in a new session');
      await page.getByText('Carrying on.').waitFor();
      await click('Review');
      await page.getByText(FINDING.actual).waitFor();
      await page.getByText('Round 1 failed').waitFor();
    });
  });
}
