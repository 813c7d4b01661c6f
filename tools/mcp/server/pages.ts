import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { keepStart } from '../../lib/text/budget.ts';
import type { Answer } from '../call/request.ts';

/** A brief of the default size fits on one, and no client that we know cuts it. */
export const PAGE_BYTES = 20_000;
export const KEPT_ANSWERS = 16;

export const READ_MORE = {
  name: 'read_more',
  title: 'Read the next page',
  description:
    'Gives the next page of a long answer, by the cursor at the end of the page before. The call itself is not run again.',
  inputSchema: {
    type: 'object',
    properties: { cursor: { type: 'string', description: 'From the last line of the page before' } },
    required: ['cursor'],
    additionalProperties: false,
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
};

/** Keeps the latest long answers, so that their pages belong together and reading on never repeats a write. */
export class Pages {
  readonly #kept = new Map<string, readonly string[]>();

  first(answer: Answer): Answer {
    const pages = splitIntoPages(answer.text);
    if (pages.length <= 1) return answer;
    const key = nodeCrypto().randomUUID().slice(0, 8);
    this.#kept.set(key, pages);
    for (const old of [...this.#kept.keys()].slice(0, -KEPT_ANSWERS)) this.#kept.delete(old);
    return { ...answer, text: pageText(key, pages, 1) };
  }

  next(cursor: unknown): Answer {
    const [, key = '', number] = /^(\w+)-([1-9]\d*)$/.exec(typeof cursor === 'string' ? cursor : '') ?? [];
    const pages = this.#kept.get(key) ?? [];
    if (Number(number) <= pages.length) return { text: pageText(key, pages, Number(number)), isError: false };
    const text = `No page has this cursor. Only the last ${KEPT_ANSWERS} long answers are kept, while the server runs. Call the tool again; after one that changed a review, call review_status or review_brief instead.`;
    return { text, isError: true };
  }
}

function pageText(key: string, pages: readonly string[], number: number): string {
  const place = `Page ${number} of ${pages.length}`;
  const cursor = JSON.stringify({ cursor: `${key}-${number + 1}` });
  const ending =
    number < pages.length ? `${place}. For the next, call read_more with ${cursor}.` : `${place}: the end.`;
  return `${pages[number - 1]}\n[${ending}]`;
}

/** A page ends with a line, unless that would leave it less than half full. */
function splitIntoPages(text: string): string[] {
  const pages: string[] = [];
  for (let start = 0; start < text.length; ) {
    const { text: full } = keepStart(text.slice(start, start + PAGE_BYTES + 1), PAGE_BYTES);
    const lineEnd = full.lastIndexOf('\n') + 1;
    const isLast = start + full.length === text.length;
    const page = isLast || lineEnd < full.length / 2 ? full : full.slice(0, lineEnd);
    pages.push(page);
    start += page.length;
  }
  return pages;
}
