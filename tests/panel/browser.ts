import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { type BrowserContextOptions, chromium } from 'playwright-core';
import { createSandbox, findSystemProgram } from '../support/sandbox.ts';

const PATIENCE_MS = 60_000;
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const executablePath = ['chromium', 'chromium-browser', 'google-chrome'].map(findSystemProgram).find(Boolean);

export const NEEDS_BROWSER = { skip: executablePath === undefined && 'there is no chromium on the PATH' };

/** The panel in Chromium. The test fails on a script error, a breach of the policy or a request to another origin. */
export async function openPage(test: TestContext, url: URL, place = '', options: BrowserContextOptions = {}) {
  const faults: string[] = [];
  test.after(() => browser.close());
  const { env } = createSandbox(test);
  test.after(() => assert.deepEqual(faults, []));
  // Debian's launcher is a script that needs the system's own tools.
  const browser = await chromium.launch({
    executablePath,
    args: OFFLINE_FLAGS,
    env: { ...env, PATH: '/usr/bin:/bin' },
  });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ locale: 'en-US', permissions, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => new URL(request.url()).origin !== url.origin && faults.push(request.url()));
  await page.goto(`${url}${place}`);
  return page;
}
