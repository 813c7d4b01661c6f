import type { TestContext } from 'node:test';
import { test } from 'node:test';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { english, type Texts } from '../../tools/panel/client/text/en.ts';
import { traditionalChinese } from '../../tools/panel/client/text/zh-hant.ts';
import { NEEDS_BROWSER, openPage } from './browser.ts';
import { eventually } from './stage.ts';

type Open = (url: URL, place?: string, options?: BrowserContextOptions) => Promise<Page>;

export const buttonOn = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
/** Of several with this name, the one in the topmost dialog. */
export const press = (page: Page, name: string) => buttonOn(page, name).last().click();
export const sees = (page: Page, text: string) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const fieldOn = (page: Page, label: string) => page.getByLabel(label, { exact: true }).last();
export const focusReaches = (page: Page, selector: string) =>
  eventually(() => page.evaluate(`document.activeElement.matches(${JSON.stringify(selector)})`));

/** A browser test that runs once for each language, with that language's words. */
export function inBothLanguages(name: string, body: (t: TestContext, words: Texts, open: Open) => Promise<void>) {
  for (const [locale, words] of Object.entries({ 'en-US': english, 'zh-TW': traditionalChinese })) {
    test(`${name} (${locale})`, NEEDS_BROWSER, (t) =>
      body(t, words, (url, place, options) => openPage(t, url, place, { locale, ...options })),
    );
  }
}
