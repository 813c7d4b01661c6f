// A compaction's summary rewords or drops what the user said. This gives it back, word for word.
import { allocateWords } from '../../handoff/brief/allocate.ts';
import { notShown } from '../../handoff/brief/not-shown.ts';
import { type Allocation, Page } from '../../handoff/brief/page.ts';
import { userItems } from '../../handoff/brief/user-items.ts';
import type { Payload } from '../../handoff/payload.ts';
import { readPayload, withView } from '../../handoff/store/view.ts';
import { readCache, writeCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { cutMiddle, sizeOf } from '../../lib/text/budget.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { ownCommand } from '../copy/launcher.ts';

/** From 10,000 on, harnesses cut a hook's context or put a short preview in its place. */
const MAX_BYTES = 9_500;
const MIN_SHRINK_BYTES = 64;
const MAX_LISTED_TURNS = 20;
const CACHE_NAME = 'reminded';
const MAX_SESSIONS_REMEMBERED = 200;

export function rulesAfterCompaction(home: Home, folder: string): string | undefined {
  return renderRules(home, withView(folder, readPayload));
}

/** For a harness that does not announce a compaction: once for each summary that appears in the session. */
export function rulesIfNewlyCompacted(home: Home, folder: string): string | undefined {
  const payload = withView(folder, readPayload);
  if (!payload.summary) return undefined;
  const compaction = `${payload.id}#${payload.summary.seq}`;
  const reminded = readCache<string[]>(home, CACHE_NAME) ?? [];
  if (reminded.includes(compaction)) return undefined;
  writeCache(home, CACHE_NAME, [...reminded, compaction].slice(-MAX_SESSIONS_REMEMBERED));
  return renderRules(home, payload);
}

function renderRules(home: Home, payload: Payload): string | undefined {
  const user = userItems(payload, (section) => section !== 'plan');
  if (user.all.length === 0) return undefined;
  const template = loadTemplate('after-compaction.md', home);
  const show = `${ownCommand('handoff', home)} ${commandLine(['show', oneLine(payload.id)], 'linux')}`;
  const { prompts, otherUserWords } = payload.omitted;
  const cuts = { items: user.all, omitted: { prompts, otherUserWords }, show, maxListed: MAX_LISTED_TURNS };
  const render = (shown: Allocation): string =>
    template({
      userWords: user.all.flatMap((item) => shown.get(item)?.text ?? []).join('\n'),
      notShown: notShown({ ...cuts, shown }),
    });

  for (let room = MAX_BYTES; ; ) {
    const page = new Page(user.all, room);
    allocateWords(page, user);
    const text = render(page.shown);
    const excess = sizeOf(text) - MAX_BYTES;
    if (excess <= 0 || room <= 0) return cutMiddle(text, MAX_BYTES).text;
    room -= Math.max(excess, MIN_SHRINK_BYTES);
  }
}
